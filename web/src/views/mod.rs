//! What the stage can show, the tabs that choose among it, and the verdict on the run.

mod amplitudes;
mod chip;
mod circuit;
mod companions;
mod compare;
mod cost;
mod course;
mod dwave;
mod experiment;
mod figures;
mod heat_map;
mod latest;
mod matrix;
mod notes;
mod oracle;
mod qubo;
mod scoreboard;
mod status;
mod sweeping;
mod tabs;
mod tries;
mod trouble;
mod verdict;
mod waiting;
mod workshop;

pub use companions::Companions;
pub use tabs::{OpenView, Tabs};
pub use verdict::Verdict;
