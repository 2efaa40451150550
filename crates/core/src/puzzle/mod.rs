//! The registry of kinds of puzzle.

#[macro_use]
mod dispatch;

use std::sync::Arc;

use qpuzzle_puzzle::marked::Marked;
use qpuzzle_puzzle::tiling::Placement;
use qpuzzle_puzzle::{ModelFile, Sudoku, Tiling};

// A text goes to the first kind that takes it for its own. The number is what a link stores, and is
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
    0: Sudoku(Sudoku) is Sudoku => Grid(Sudoku);
}

impl std::str::FromStr for Puzzle {
    type Err = crate::error::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(qpuzzle_puzzle::text::only(Self::parse_all(text)?)?)
    }
}
