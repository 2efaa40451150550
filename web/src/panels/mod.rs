//! The left side of the page: the puzzle and the solver's settings.

mod board_editor;
mod dwave;
mod generator;
mod hand;
mod play;
mod puzzle;
mod solver;
mod sudoku;

pub use puzzle::{PuzzlePanel, use_imports};
pub use solver::{SolverChoice, SolverPanel, WEIGHTS};
