//! A method at work: built once, started for each seed, and advanced a slice at a time.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::finding::{Finder, Finding, Sequel};
use crate::refusal::Refusal;
use crate::report::Detail;

/// A task's circuit or model, which all its jobs share.
pub trait Prepared: Send + Sync + RefUnwindSafe {
    /// With `record`, the job has the same result and also keeps what the figures need.
    fn start(self: Arc<Self>, seed: u64, record: bool) -> Result<Box<dyn Work>, Refusal>;
}

/// One seeded attempt.
pub trait Work {
    /// Works for a few milliseconds.
    fn advance(&mut self) -> Result<Advance, Refusal>;

    /// Leaves out what a batch needs only once: the exact search that follows a failure, and the
    /// further runs of a control.
    fn join_batch(&mut self) {}

    /// Ends early, with the best that there is.
    fn give_up(&mut self) -> Finding {
        Finding::new(None, Finder::Method, Detail::None).followed_by(Sequel::TimeRanOut)
    }
}

#[derive(Debug)]
pub enum Advance {
    /// `fraction` runs from 0 to 1, though a search may end long before 1.
    Working {
        fraction: f64,
        activity: Activity,
    },
    Done(Box<Finding>),
}

impl Advance {
    pub fn working(fraction: f64, activity: Activity) -> Self {
        Self::Working { fraction, activity }
    }

    pub fn done(finding: Finding) -> Self {
        Self::Done(Box::new(finding))
    }
}

/// What a job is busy with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    ScanningOracle,
    Iterating { done: usize, total: usize },
    SimulatingGates,
    Round { number: usize },
    Backtracking { moves: u64 },
    Sampling { lowest_energy: f64 },
    RunningControl,
    SeekingProof,
    Annealing { s: f64, steps: u64 },
    HalvingTimeStep,
    Tuning { layers: usize, mean_energy: f64 },
}

/// A finding that is known at the outset is a job that is over before it starts.
impl Prepared for Finding {
    fn start(self: Arc<Self>, _seed: u64, _record: bool) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(Self::clone(&self)))
    }
}

impl Work for Finding {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        Ok(Advance::done(self.clone()))
    }

    fn give_up(&mut self) -> Finding {
        self.clone()
    }
}
