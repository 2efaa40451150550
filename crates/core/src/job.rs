//! Plans, which are built once for a run, and jobs, which do its work a slice at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::dynamics::{DynamicsPlan, DynamicsReport};
use crate::grover::{GroverPlan, GroverReport};
use crate::qubo::{Replay, SamplePlan, SampleReport};
use crate::{Answer, Error, Offer, Run, Solver, exact, grover, qubo};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Solved,
    /// The solver gave up; a solution may exist.
    NotFound,
    /// There is a proof that no solution exists.
    Impossible,
}

impl Status {
    /// The word that starts a verdict.
    pub fn label(self) -> &'static str {
        match self {
            Self::Solved => "Solved",
            Self::NotFound => "Not found",
            Self::Impossible => "Impossible",
        }
    }

    /// The name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NotFound => "not_found",
            Self::Impossible => "impossible",
        }
    }
}

/// What a job came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    pub status: Status,
    /// Why, as a clause without a full stop.
    pub reason: String,
    /// Present only if the puzzle's checker accepted it.
    pub answer: Option<Answer>,
    #[doc(hidden)]
    pub offer: Option<Offer>,
    #[doc(hidden)]
    pub detail: Detail,
}

/// What a solver has to show beyond its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    None,
    Exact { steps: u64 },
    Grover(GroverReport),
    Sampled(SampleReport),
    Dynamics(DynamicsReport),
}

impl Outcome {
    /// Solved if there is an answer, else not found.
    pub(crate) fn new(answer: Option<Answer>, reason: impl Into<String>, detail: Detail) -> Self {
        let status = if answer.is_some() { Status::Solved } else { Status::NotFound };
        Self { status, reason: reason.into(), answer, offer: None, detail }
    }

    pub(crate) fn impossible(reason: impl Into<String>, detail: Detail) -> Self {
        Self { status: Status::Impossible, ..Self::new(None, reason, detail) }
    }

    #[doc(hidden)]
    pub fn grover(&self) -> Option<&GroverReport> {
        if let Detail::Grover(report) = &self.detail { Some(report) } else { None }
    }

    #[doc(hidden)]
    pub fn dynamics(&self) -> Option<&DynamicsReport> {
        if let Detail::Dynamics(report) = &self.detail { Some(report) } else { None }
    }

    #[doc(hidden)]
    pub fn replay(&self) -> Option<&Replay> {
        if let Detail::Sampled(report) = &self.detail { report.replay.as_ref() } else { None }
    }

    /// The status and the reason as one sentence.
    pub fn verdict(&self) -> String {
        format!("{}: {}.", self.status.label(), self.reason)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// From 0 to 1. A search may end long before 1.
    pub fraction: f64,
    pub activity: String,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum Step {
    Working(Progress),
    Done(Box<Outcome>),
}

impl Step {
    pub(crate) fn working(fraction: f64, activity: impl Into<String>) -> Self {
        Self::Working(Progress { fraction, activity: activity.into() })
    }

    pub(crate) fn done(outcome: Outcome) -> Self {
        Self::Done(Box::new(outcome))
    }
}

/// One solver's share of a [`Job`].
pub(crate) trait Work {
    fn advance(&mut self) -> Result<Step, Error>;

    fn skip_proof(&mut self) {}

    fn give_up(&mut self) -> Outcome {
        Outcome::new(None, "the time limit ran out", Detail::None)
    }
}

/// A job that is over before it starts.
impl Work for Outcome {
    fn advance(&mut self) -> Result<Step, Error> {
        Ok(Step::done(self.clone()))
    }

    fn give_up(&mut self) -> Outcome {
        self.clone()
    }
}

/// One seeded attempt at a run. To pause or stop it, stop calling [`Job::advance`].
pub struct Job(Box<dyn Work>);

impl Job {
    /// Works for a few milliseconds.
    pub fn advance(&mut self) -> Result<Step, Error> {
        self.0.advance()
    }

    /// Leaves out the exact search that would follow a sampler's failure. A batch needs it once at most.
    #[doc(hidden)]
    pub fn skip_proof(&mut self) {
        self.0.skip_proof();
    }

    /// Works until the job is done.
    pub fn finish(mut self) -> Result<Outcome, Error> {
        loop {
            if let Step::Done(outcome) = self.advance()? {
                return Ok(*outcome);
            }
        }
    }

    /// Ends the job early, with the best that it has.
    pub fn give_up(mut self) -> Outcome {
        self.0.give_up()
    }
}

/// A run's circuit or model, built once and shared by all its jobs.
///
/// ```
/// use qpuzzle_core::{Plan, Run, Status, Step};
///
/// let plan = Plan::new(&Run::new("board: 5x8\npieces: tetrominoes x2".parse()?))?;
/// let mut job = plan.start(7)?;
/// let outcome = loop {
///     match job.advance()? {
///         Step::Done(outcome) => break outcome,
///         Step::Working(progress) => println!("{}", progress.activity),
///         _ => {}
///     }
/// };
/// assert_eq!(outcome.status, Status::Solved);
/// # Ok::<(), qpuzzle_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Plan(Kind);

#[derive(Clone)]
enum Kind {
    Impossible(String),
    Exact(Arc<exact::ExactJob>),
    Grover(Arc<GroverPlan>),
    Sampling(Arc<SamplePlan>),
    Dynamics(Arc<DynamicsPlan>),
}

impl Plan {
    /// Refuses a run that is past a limit, before anything large is allocated.
    pub fn new(run: &Run) -> Result<Self, Error> {
        run.check()?;
        let kind = match (exact::quick_proof(&run.puzzle), run.solver()) {
            (Some(reason), Solver::Grover | Solver::Duality)
                if !exact::is_well_posed(&run.puzzle) =>
            {
                Kind::Impossible(reason)
            }
            (_, Solver::Grover | Solver::Duality) => Kind::Grover(Arc::new(GroverPlan::new(run)?)),
            (Some(reason), _) => Kind::Impossible(reason),
            (None, Solver::Exact) => Kind::Exact(Arc::new(exact::ExactJob::new(&run.puzzle)?)),
            (None, Solver::Adiabatic | Solver::Qaoa) => {
                Kind::Dynamics(Arc::new(DynamicsPlan::new(run)?))
            }
            (None, Solver::Dwave | Solver::DwaveHybrid) => {
                let error = Error::new(
                    "D-Wave’s solvers need a token and a connection, so they do not run as a local job.",
                );
                return Err(error.offering(
                    "Use the virtual chip",
                    [crate::Setting::Solver(Some(Solver::VirtualQpu))],
                ));
            }
            (None, _) => Kind::Sampling(Arc::new(SamplePlan::new(run)?)),
        };
        Ok(Self(kind))
    }

    /// Starts a job that keeps only its result.
    pub fn start(&self, seed: u64) -> Result<Job, Error> {
        self.begin(seed, false)
    }

    /// Starts a job with the same result that also keeps what the figures need.
    #[doc(hidden)]
    pub fn start_recorded(&self, seed: u64) -> Result<Job, Error> {
        self.begin(seed, true)
    }

    fn begin(&self, seed: u64, record: bool) -> Result<Job, Error> {
        Ok(Job(match &self.0 {
            Kind::Impossible(reason) => Box::new(Outcome::impossible(reason, Detail::None)),
            Kind::Exact(unstarted) => Box::new(exact::ExactJob::clone(unstarted)),
            Kind::Grover(plan) => Box::new(grover::GroverJob::new(plan.clone(), seed, record)?),
            Kind::Sampling(plan) => Box::new(qubo::SampleJob::new(plan.clone(), seed, record)?),
            Kind::Dynamics(plan) => plan.start(seed, record)?,
        }))
    }
}
