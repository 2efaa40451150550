//! A run's layers: a sampler on the whole model, or a splitter over whatever answers its parts.

use std::sync::Arc;

use qpuzzle_anneal::sampler::{Sampler, Snapshot, Standing};
use qpuzzle_anneal::split::{Origin, Splitter, SubProblem};
use qpuzzle_anneal::{Qubo, Rng, Sample};

use super::part::{PartWork, Reply};
use crate::refusal::Refusal;
use crate::report::sampling::{Glimpse, Spent};

pub(crate) enum Stack {
    Whole(Box<dyn Sampler>),
    Split(Box<Split>),
}

impl Stack {
    /// Takes up to `steps` steps, but works for no longer than a few milliseconds. So it may finish
    /// none of a split's steps.
    pub fn advance(&mut self, steps: u64) -> Result<(), Refusal> {
        match self {
            Self::Whole(sampler) => sampler.advance(steps.min(sampler.standing().slice)),
            Self::Split(split) => split.advance()?,
        }
        Ok(())
    }

    pub fn standing(&self) -> Standing {
        match self {
            Self::Whole(sampler) => sampler.standing(),
            Self::Split(split) => split.standing(),
        }
    }

    pub fn best(&self) -> Sample {
        match self {
            Self::Whole(sampler) => sampler.best(),
            Self::Split(split) => split.splitter.best(),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        match self {
            Self::Whole(sampler) => sampler.snapshot(),
            Self::Split(split) => split.snapshot(),
        }
    }

    /// Where the best state came from.
    pub(super) fn origin(&self) -> Origin {
        match self {
            Self::Whole(sampler) if sampler.standing().steps == 0 => Origin::Start,
            Self::Whole(_) => Origin::Sampler,
            Self::Split(split) => split.splitter.origin(),
        }
    }

    pub(super) fn split(&self) -> Option<&Split> {
        if let Self::Split(split) = self { Some(split) } else { None }
    }
}

pub(super) type StartPart = Box<dyn Fn(&SubProblem, Rng) -> Result<Box<dyn PartWork>, Refusal>>;

/// One step is one sub-problem, or one round of the splitter's own work.
pub(crate) struct Split {
    whole: Arc<Qubo>,
    splitter: Box<dyn Splitter>,
    start_part: StartPart,
    rng: Rng,
    steps: u64,
    budget: u64,
    open: Option<OpenPart>,
    /// What the last sub-problem left to show.
    last: Snapshot,
    /// How it came to its sample, if the last step had one that was measured.
    pub(super) measurement: Option<Measurement>,
    pub(super) spent: Spent,
}

struct OpenPart {
    sub: SubProblem,
    work: Box<dyn PartWork>,
}

pub(super) struct Measurement {
    /// The splitter's state before it.
    pub before: Sample,
    pub glimpses: Vec<Glimpse>,
    /// The whole model's state as it was measured, before any conflict was dropped.
    pub sample: Sample,
}

impl Split {
    pub(super) fn new(
        whole: Arc<Qubo>,
        splitter: Box<dyn Splitter>,
        start_part: StartPart,
        budget: u64,
        rng: Rng,
    ) -> Self {
        let (open, last, measurement, spent) = Default::default();
        Self { whole, splitter, start_part, rng, steps: 0, budget, open, last, measurement, spent }
    }

    fn advance(&mut self) -> Result<(), Refusal> {
        if self.standing().done {
            return Ok(());
        }
        let Some(mut part) =
            self.open.take().map_or_else(|| self.open_next(), |it| Ok(Some(it)))?
        else {
            self.measurement = None;
            self.splitter.accept(&[]);
            self.steps += 1;
            return Ok(());
        };
        match part.work.advance()? {
            Some(reply) => self.accept(part.sub, reply),
            None => self.open = Some(part),
        }
        Ok(())
    }

    /// There is none after a round of the splitter's own work.
    fn open_next(&mut self) -> Result<Option<OpenPart>, Refusal> {
        let Some(sub) = self.splitter.propose(1).pop() else { return Ok(None) };
        let work = (self.start_part)(&sub, self.rng.fork())?;
        Ok(Some(OpenPart { sub, work }))
    }

    fn accept(&mut self, sub: SubProblem, reply: Reply) {
        let Reply { sample, breaks, spent, glimpses } = reply;
        self.spent = self.spent.plus(spent);
        self.measurement = (!glimpses.is_empty()).then(|| Measurement {
            before: self.splitter.current(),
            glimpses,
            sample: self.whole.sample(sub.merged(&sample)),
        });
        self.last = Snapshot {
            window: sub.variables.clone(),
            fixed: sub.fixed.clone(),
            breaks,
            subproblems: self.last.subproblems + 1,
            ..Snapshot::default()
        };
        self.splitter.accept(&[(sub, sample)]);
        self.steps += 1;
    }

    fn standing(&self) -> Standing {
        let done = self.steps >= self.budget || self.splitter.is_done();
        Standing { steps: self.steps, budget: self.budget, slice: 1, done }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { current: self.splitter.current(), ..self.last.clone() }
    }

    pub(super) fn subproblems(&self) -> u64 {
        self.last.subproblems
    }
}
