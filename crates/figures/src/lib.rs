//! Draws puzzles and results as SVG, each with its caption and its data as a table.
//!
//! The page and the command line both ask the [`registry`] for a figure, so both draw alike. An
//! element that can be pointed at carries a [`Pick`].

pub mod circuit;
pub mod kinds;
pub mod picture;
pub mod registry;

mod batch;
mod chip;
mod dynamics;
mod exhibit;
mod figure;
mod grover;
mod node;
mod plot;
mod qaoa;
mod rotation;
mod sampling;
mod table;

pub use figure::{Figure, Pick, Sheet};
pub use node::Node;
pub use registry::{Scene, Selection};
pub use table::Table;
