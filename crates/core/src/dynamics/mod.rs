//! Real quantum dynamics on a puzzle's QUBO: adiabatic evolution and QAOA, simulated exactly.

mod anneal;
mod landscape;
mod levels;
mod plan;
mod qaoa;
mod qaoa_circuit;
mod report;

pub use landscape::Landscape;
pub use levels::{LevelScan, Levels, MAX_SPECTRUM_VARIABLES};
pub(crate) use plan::DynamicsPlan;
pub use plan::MAX_VARIABLES;
pub use report::{Depth, DynamicsReport, Method, Moment, Qaoa, Visit};
