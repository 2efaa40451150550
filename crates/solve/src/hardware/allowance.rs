//! What a run may spend, and what a job costs.

use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::sampling::READS;
use crate::task::Task;

/// Sub-problems sent in one request.
pub const BATCH: usize = 10;
pub(crate) const USUAL_READS: u32 = 100;

/// What the user allows a run to spend. It is never part of a link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    /// By name; the best on offer if none.
    pub solver: Option<String>,
    pub max_jobs: u32,
    pub max_qpu_seconds: f64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { solver: None, max_jobs: 150, max_qpu_seconds: 6.0 }
    }
}

pub fn reads(task: &Task) -> u32 {
    task.get(&READS).unwrap_or(USUAL_READS)
}

/// An upper estimate of one job's QPU time: programming, then anneal, readout and delay a read.
pub fn job_seconds(reads: u32) -> f64 {
    0.016 + f64::from(reads) * 200e-6
}

impl Allowance {
    pub fn check(&self) -> Result<(), Refusal> {
        let has_jobs = (1..=10_000).contains(&self.max_jobs);
        let has_time = (0.001..=3600.0).contains(&self.max_qpu_seconds);
        if has_jobs && has_time { Ok(()) } else { Err(Refusal::BadCaps) }
    }

    /// How many more jobs fit under both caps, once so many jobs and seconds are spent.
    pub fn jobs_left(&self, reads: u32, jobs: usize, qpu_seconds: f64) -> usize {
        let by_time = (self.max_qpu_seconds - qpu_seconds) / job_seconds(reads);
        (self.max_jobs as usize).saturating_sub(jobs).min(by_time as usize)
    }
}
