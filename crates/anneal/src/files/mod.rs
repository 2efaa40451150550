//! Writes model files: qbsolv's `.qubo`, dimod's BQM JSON, and a script for Ocean.

mod bqm_json;
mod ocean;
mod qubo_text;
mod writing;

pub use bqm_json::to_bqm_json;
pub use ocean::to_ocean;
pub use qubo_text::to_qubo_text;
pub use writing::{MAX_COUPLERS, TooManyCouplers};
