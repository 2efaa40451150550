//! Runs on D-Wave's machines. The shell sends each request of a [`Session`] and adds the token.

mod protocol;
mod receipt;

use qpuzzle_dwave::Client;
pub use qpuzzle_dwave::{
    Listing, Next, REGIONS, Reply, Request, Session, TOKEN_HEADER, endpoint_of,
};
pub use receipt::{JobRecord, Receipt, Saved};
use serde::{Deserialize, Serialize};

use crate::words::{count, duration};
use crate::{Error, Outcome, Run, Solver, SplitKind};

/// Sub-problems sent in one request.
const BATCH: usize = 10;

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

/// An upper estimate of one job's QPU time: programming, then anneal, readout and delay a read.
fn job_seconds(reads: u32) -> f64 {
    0.016 + f64::from(reads) * 200e-6
}

impl Allowance {
    pub fn check(&self) -> Result<(), Error> {
        if (1..=10_000).contains(&self.max_jobs) && (0.001..=3600.0).contains(&self.max_qpu_seconds)
        {
            return Ok(());
        }
        Err(Error::new(
            "The caps must be 1 to 10,000 jobs, and 0.001 to 3,600 seconds of QPU time.",
        ))
    }

    /// How many more jobs fit under both caps.
    fn jobs_left(&self, reads: u32, jobs: usize, qpu_seconds: f64) -> usize {
        let by_time = (self.max_qpu_seconds - qpu_seconds) / job_seconds(reads);
        (self.max_jobs as usize).saturating_sub(jobs).min(by_time as usize)
    }

    /// What a run would send and cost, to be shown before anything is sent.
    pub fn estimate(&self, run: &Run) -> String {
        let (reads, most) = (run.reads(), self.jobs_left(run.reads(), 0, 0.0));
        let (each, total) =
            (duration(job_seconds(reads)), duration(job_seconds(reads) * most as f64));
        match (run.solver(), run.split()) {
            (Solver::DwaveHybrid, _) => {
                "1 job for the hybrid solver’s shortest run: 3 s up to 1,024 variables, \
                which counts as about 0.15 s of QPU time."
                    .into()
            }
            _ if most == 0 => {
                format!("No job fits under the caps: one takes about {each} of QPU time.")
            }
            (_, SplitKind::None) => {
                format!("1 job of {}: about {each} of QPU time.", count(reads, "read"))
            }
            (_, split) => format!(
                "Up to {} of {}, {} to a request, stopping at the first solution: about {each} of QPU time each, {total} at most.",
                count(most, "job"),
                count(reads, "read"),
                if split == SplitKind::Region { BATCH } else { 1 },
            ),
        }
    }
}

/// Lists the solvers that a token can use. It submits nothing.
pub fn list_solvers() -> Session<Result<Vec<Listing>, Error>> {
    Session::new(|port| async { Client::new(port, 0).list_solvers().await.map_err(Error::new) })
}

/// Solves a run on D-Wave. `nonce` must be fresh: it labels the jobs.
///
/// Once a job has been paid for, a failure ends in an outcome whose receipt names it.
pub fn solve(run: Run, allowance: Allowance, nonce: u64) -> Session<Result<Outcome, Error>> {
    Session::new(move |port| protocol::solve(Client::new(port, nonce), run, allowance))
}
