//! The cards that set a run up: its puzzle, its solver and its settings.

mod dwave;
mod exports;
mod generator;
mod imports;
mod puzzle;
mod setting;
mod solver;
mod text;

pub use dwave::DwavePanel;
pub use imports::use_imports;
pub use puzzle::PuzzlePanel;
pub use setting::sliding;
pub use solver::{SolverChoice, SolverPanel, WEIGHTS};
pub use text::TextPanel;
