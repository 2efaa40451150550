//! Grover's search on a puzzle: the oracle, its simulation, and the ways to break it.

mod gate_by_gate;
mod job;
mod oracle;
mod paper;
mod plan;
mod report;
mod schedule;
mod story;
mod sudoku_oracle;
mod tiling_oracle;

pub(crate) use job::GroverJob;
pub use oracle::{Block, Oracle, Role, Rule, Wire};
pub(crate) use plan::{GroverPlan, can_take, search_qubits};
pub use plan::{MAX_FULL_QUBITS, MAX_SHORTCUT_QUBITS};
pub use report::{Costs, Engine, GroverReport, Levels, Phase};
pub use schedule::{Counting, Try};
