//! Draws puzzles and results as SVG, each with its caption and its data as a table.
//!
//! The page and the command line both ask the [`registry`] for a figure, so both draw alike. An
//! element that can be pointed at carries a [`Pick`].

pub mod chip;
pub mod circuit;
pub mod guess;
pub mod kinds;
pub mod matrix;
pub mod picture;
pub mod registry;
pub mod workshop;

mod amplitudes;
mod batch;
mod columns;
mod dynamics;
mod edges;
mod effort;
mod exhibit;
mod figure;
mod gates;
mod gauge;
mod grover;
mod lettering;
mod node;
mod patch;
mod plane;
mod plot;
mod portrait;
mod qaoa;
mod rounds;
mod sampling;
mod scene;
mod standalone;
mod success;
mod table;
mod tiles;
mod trace;

pub use figure::{Figure, Pick, Sheet};
pub use gauge::Gauge;
pub use node::Node;
pub use portrait::{Portrait, Showing};
pub use registry::Caption;
pub use scene::{Scene, Search, Selection, Shot};
pub use table::Table;
