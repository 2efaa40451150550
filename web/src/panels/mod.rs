//! The cards that set a run up: its puzzle, its solver and its settings.

mod control;
mod dwave;
mod exports;
mod generator;
mod imports;
mod puzzle;
mod solver;
mod tailored;
mod text;

pub use control::control_for;
pub use dwave::DwavePanel;
pub use imports::use_imports;
pub use puzzle::PuzzlePanel;
pub use solver::{SolverChoice, SolverPanel};
pub use text::TextPanel;
