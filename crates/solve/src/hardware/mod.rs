//! Runs on D-Wave's machines, as a conversation with no I/O of its own.

mod allowance;
mod outcome;
mod protocol;

pub(crate) use allowance::USUAL_READS;
pub use allowance::{Allowance, BATCH, job_seconds, reads};
pub use outcome::{belongs_to, finding_of};
pub use protocol::solve;
