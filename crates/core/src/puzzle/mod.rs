//! The registry of kinds of puzzle.

#[macro_use]
mod dispatch;

use std::sync::Arc;

use qpuzzle_puzzle::graph::Graph;
use qpuzzle_puzzle::logic::Logic;
use qpuzzle_puzzle::marked::Marked;
use qpuzzle_puzzle::tiling::Placement;
use qpuzzle_puzzle::{ModelFile, Sudoku, Tiling};

// A text goes to the first kind that is sure of it. The number is what a link stores, and is
// never changed or used again.
kinds! {
    /// A QUBO from a `.qubo` or BQM JSON file.
    2: Model(Arc<ModelFile>) is ModelFile =>
        /// The variables of a model that are 1.
        Ones(Vec<u32>);
    1: Tiling(Tiling) is Tiling =>
        /// Sorted, with the pins among them.
        Pieces(Vec<Placement>);
    /// Bit strings to find.
    3: Marked(Marked) is Marked =>
        /// A string of `0` and `1`, with the first qubit on the left.
        Bits(String);
    /// Named bits with rules, and perhaps an objective.
    4: Logic(Arc<Logic>) is Logic =>
        /// The value of each variable, in the order of the qubits.
        Assignment(Vec<bool>);
    /// A graph to colour or to cut.
    5: Graph(Arc<Graph>) is Graph =>
        /// For each node in order, its colour from 1 (0 for none), or its side of a cut, 0 or 1.
        Nodes(Vec<u8>);
    0: Sudoku(Sudoku) is Sudoku => Grid(Sudoku);
}
