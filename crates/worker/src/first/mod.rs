//! The requests that the page's own module answers: those that a run makes as soon as it is opened.
//! Whatever they call is part of the first download.

mod model;
mod solving;
mod sweep;

pub use model::{DescribeModel, ReadEntry, ReadTile};
pub use solving::Solve;
pub use sweep::PerformSweep;

use solving::LightSolve;
use sweep::LightSweep;

use crate::request::{Module, registry};

registry! { Module::First =>
    LightSolve,
    LightSweep,
    DescribeModel,
    ReadTile,
    ReadEntry,
}
