//! Puzzles as QUBOs, and the jobs that sample them.

mod chip;
mod inspect;
mod job;
mod model;
mod plan;
mod region;
mod report;

pub(crate) use chip::chains_for;
pub use chip::{ChainPoint, ChainSweep, ChipLayout};
pub use inspect::{Entry, Overview, Tile};
pub(crate) use job::SampleJob;
pub(crate) use model::variable_count;
pub use model::{Model, Variables};
pub(crate) use plan::{SamplePlan, splitter};
pub use report::{Frame, Replay, SampleReport};
