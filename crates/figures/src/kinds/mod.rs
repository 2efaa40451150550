//! The registry of drawings: one for each kind of puzzle.

mod bits;
mod drawing;
pub mod graph;
mod ledger;
mod logic;
mod marked;
mod model;
mod named;
mod pencil;
mod seating;
mod sudoku;
pub mod tiling;

use qpuzzle_core::Puzzle;

pub use drawing::{Drawing, Part, Price, Vocabulary};
pub use ledger::{Ledger, LedgerRow};
pub use named::NamedBits;

/// The compiler cannot list the kinds from outside the core, so a test looks for a missing one.
pub fn drawing_of(puzzle: &Puzzle) -> Option<&dyn Drawing> {
    match puzzle {
        Puzzle::Graph(graph) => Some(&**graph),
        Puzzle::Logic(logic) => Some(&**logic),
        Puzzle::Marked(marked) => Some(marked),
        Puzzle::Model(file) => Some(&**file),
        Puzzle::Sudoku(grid) => Some(grid),
        Puzzle::Tiling(tiling) => Some(tiling),
        _ => None,
    }
}
