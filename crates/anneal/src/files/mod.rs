//! Writes model files: qbsolv's `.qubo`, dimod's BQM JSON, and a script for Ocean.
//!
//! Each file is a value that is displayed, so it can be measured without being held.

mod bqm_json;
mod meaning;
mod ocean;
mod qubo_text;
mod writing;

pub use bqm_json::BqmJson;
pub use meaning::Meaning;
pub use ocean::OceanScript;
pub use qubo_text::QuboText;
pub use writing::{MAX_COUPLERS, TooManyCouplers};
