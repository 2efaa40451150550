//! Sudoku and tilings: text formats, rules, checkers, exact search and counting.
//!
//! This crate knows no physics.

pub mod sudoku;
pub mod text;
pub mod tiling;

pub use sudoku::Sudoku;
pub use text::TextError;
pub use tiling::Tiling;
