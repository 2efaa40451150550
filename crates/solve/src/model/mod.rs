//! Rules as a QUBO in which the solutions, and nothing else, have energy 0.

mod build;
mod inspect;
mod legend;
mod parameters;

pub use build::Model;
pub use inspect::{Entry, Overview, Share, Source, Tile};
pub use legend::{Bit, Legend};
pub use parameters::{MODEL, Strength, USAGES, WEIGHT_A, WEIGHT_B, tariff};
