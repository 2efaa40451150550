//! The left side of the page: the puzzle and the solver's settings.

mod board_editor;
mod dwave;
mod generator;
mod hand;
mod play;
mod puzzle;
mod solver;
mod sudoku;
mod text;

pub use dwave::DwavePanel;
pub use puzzle::PuzzlePanel;
pub use solver::{SolverChoice, SolverPanel, WEIGHTS};
pub use text::{TextPanel, use_imports};
