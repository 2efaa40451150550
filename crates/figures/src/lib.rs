//! Draws puzzles and results as SVG, each with its data as a table.
//!
//! The page shows these trees and the command line writes them to files, so both draw alike. An
//! element that can be pointed at carries a [`Pick`].

pub mod chip;
pub mod circuit;
pub mod dynamics;
mod figure;
pub mod grover;
mod node;
pub mod picture;
mod plot;
pub mod sampling;
mod table;

pub use figure::{Figure, Pick, Sheet, named};
pub use node::Node;
pub use table::Table;
