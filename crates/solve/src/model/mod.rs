//! Rules as a QUBO: the objective, if there is one, plus a penalty that is 0 on solutions alone.

mod build;
mod charge;
mod inspect;
mod legend;
mod limits;
mod linear;
mod parameters;

pub use build::Model;
pub use charge::Charge;
pub use inspect::{Entry, Overview, Share, Source, Tile};
pub use legend::{Bit, Helper, Legend};
pub use linear::{Linear, Multiple, Product};
pub use parameters::{MODEL, Strength, USAGES, WEIGHT_A, WEIGHT_B, tariff};
