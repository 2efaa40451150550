//! Plans, which are built once for a run, and jobs, which do its work a slice at a time.

use std::sync::Arc;

use qpuzzle_solve::{
    Advance, Finding, Heavy, Method, Nature, Prepared, Refusal, Task, Work, methods,
};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::outcome::Outcome;
use crate::run::Run;
use crate::score::Scorer;
use crate::wording::activity;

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

/// One seeded attempt at a run. To pause or stop it, stop calling [`Job::advance`].
pub struct Job {
    plan: Plan,
    work: Box<dyn Work>,
}

impl Job {
    /// Works for a few milliseconds.
    pub fn advance(&mut self) -> Result<Step, Error> {
        Ok(match self.work.advance()? {
            Advance::Working { fraction, activity } => {
                Step::Working(Progress { fraction, activity: activity::describe(activity) })
            }
            Advance::Done(finding) => Step::Done(Box::new(self.plan.outcome(*finding))),
        })
    }

    /// Leaves out what a batch needs only once, such as the exact search that follows a failure.
    #[doc(hidden)]
    pub fn join_batch(&mut self) {
        self.work.join_batch();
    }

    /// Works until the job is done.
    pub fn finish(mut self) -> Result<Outcome, Error> {
        loop {
            if let Advance::Done(finding) = self.work.advance()? {
                return Ok(self.plan.outcome(*finding));
            }
        }
    }

    /// Ends the job early, with the best that it has.
    pub fn give_up(mut self) -> Outcome {
        self.plan.outcome(self.work.give_up())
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
pub struct Plan {
    run: Arc<Run>,
    nature: Nature,
    prepared: Arc<dyn Prepared>,
    scorer: Option<Arc<Scorer>>,
}

impl Plan {
    /// Refuses a run that is past a limit, before anything large is allocated.
    pub fn new(run: &Run) -> Result<Self, Error> {
        run.check()?;
        Self::of_checked(run).map_err(|refusal| run.refused(refusal))
    }

    /// The same for a run that is not [heavy](Run::is_heavy). It links none of the heavy code.
    #[doc(hidden)]
    pub fn light(run: &Run) -> Result<Self, Error> {
        run.check()?;
        Self::built(run, |_, _| None).map_err(|refusal| run.refused(refusal))
    }

    pub(crate) fn of_checked(run: &Run) -> Result<Self, Refusal> {
        Self::built(run, methods::heavy)
    }

    fn built(run: &Run, heavy: fn(&Method, &Task) -> Option<Heavy>) -> Result<Self, Refusal> {
        let task = run.task();
        let method = run.method_for(&task);
        let prepared = method.prepare(method.settled(task.clone()), heavy(method, &task))?;
        let scorer = Scorer::of(&task).map(Arc::new);
        Ok(Self { run: Arc::new(run.clone()), nature: method.nature, prepared, scorer })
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

    /// Does one run of a batch to its end.
    #[doc(hidden)]
    pub fn attempt(&self, seed: u64) -> Result<Outcome, Error> {
        let mut job = self.start(seed)?;
        job.join_batch();
        job.finish()
    }

    fn begin(&self, seed: u64, record: bool) -> Result<Job, Error> {
        Ok(Job { work: self.prepared.clone().start(seed, record)?, plan: self.clone() })
    }

    fn outcome(&self, finding: Finding) -> Outcome {
        Outcome::scored(finding, &self.run, self.nature, self.scorer.as_deref())
    }
}

impl Run {
    fn refused(&self, refusal: Refusal) -> Error {
        Error::from(refusal).or_in_patches(self.method(), &self.task())
    }

    /// Whether it needs code that the page's first download leaves out.
    #[doc(hidden)]
    pub fn is_heavy(&self) -> bool {
        let task = self.task();
        methods::is_heavy(self.method_for(&task), &task)
    }

    /// Runs to the end on this thread. To show progress or stop early, use a [`Plan`].
    pub fn solve(&self) -> Result<Outcome, Error> {
        Plan::new(self)?.start_recorded(self.seed())?.finish()
    }
}
