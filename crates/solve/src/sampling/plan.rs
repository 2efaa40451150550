//! What the jobs of a sampled task share, and how each stacks its layers.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use qpuzzle_anneal::sampler::Sampler;
use qpuzzle_anneal::split::SubProblem;
use qpuzzle_anneal::{Qubo, Rng};

use super::guesses::Guesses;
use super::part::{PartWork, SamplerAtWork};
use super::split::{is_split, splitter, subproblem_budget};
use super::stack::{Split, Stack, StartPart};
use crate::model::Model;
use crate::refusal::Refusal;
use crate::report::sampling::ChipLayout;
use crate::task::Task;

/// All that a method must supply to sample a QUBO, whole or split, with a replay and its figures.
pub(crate) trait SubSolver: Send + Sync + RefUnwindSafe {
    /// What one step of its sampler is called.
    fn step_name(&self) -> &'static str;

    /// Starts on a sub-problem. It may stop at `target`, which is the whole model's.
    fn on_part(&self, part: Arc<Qubo>, target: Option<f64>, rng: Rng) -> Box<dyn Sampler>;

    fn on_whole(&self, model: &Model, rng: Rng) -> Box<dyn Sampler> {
        self.on_part(model.qubo.clone(), model.target, rng)
    }

    /// Builds what the first job would otherwise build, so that it counts as building.
    fn warm_up(&self, _model: &Model) {}

    /// Whether each step of its sampler is a shot, to be counted beside a quantum method's.
    fn takes_shots(&self) -> bool {
        false
    }

    fn chip(&self) -> Option<ChipLayout> {
        None
    }
}

/// A method that is no sampler, and is given each sub-problem as a task of its own.
pub(super) trait Delegate: Send + Sync + RefUnwindSafe {
    fn start(&self, sub: &SubProblem, rng: Rng, record: bool)
    -> Result<Box<dyn PartWork>, Refusal>;
}

pub(super) enum Solver {
    Sampler(Box<dyn SubSolver>),
    Delegate(Box<dyn Delegate>),
}

pub(crate) struct SamplePlan {
    pub task: Task,
    pub model: Model,
    pub(super) solver: Solver,
}

impl SamplePlan {
    pub fn new(task: Task, model: Model, solver: Box<dyn SubSolver>) -> Self {
        Self { task, model, solver: Solver::Sampler(solver) }
    }

    pub(super) fn sampler(&self) -> Option<&dyn SubSolver> {
        if let Solver::Sampler(solver) = &self.solver { Some(&**solver) } else { None }
    }

    pub fn stack(self: &Arc<Self>, seed: u64, record: bool) -> Result<Stack, Refusal> {
        if let Some(sampler) = self.sampler().filter(|_| !is_split(&self.task)) {
            return Ok(Stack::Whole(sampler.on_whole(&self.model, Streams::of(seed).solver)));
        }
        let plan = self.clone();
        let start_part = move |sub: &SubProblem, rng| match &plan.solver {
            Solver::Delegate(delegate) => delegate.start(sub, rng, record),
            Solver::Sampler(solver) => {
                let sampler = solver.on_part(sub.model.clone(), plan.model.target, rng);
                Ok(at_work(sampler, sub, solver.takes_shots()))
            }
        };
        self.split(seed, Box::new(start_part))
    }

    /// The same splitter from the same start, with so many uniform guesses at each sub-problem.
    pub(super) fn control(&self, seed: u64, shots: u32) -> Result<Stack, Refusal> {
        let target = self.model.target;
        let start_part = move |sub: &SubProblem, rng| {
            let guesses = Guesses::uniform(sub.model.clone(), target, shots, rng);
            Ok(at_work(Box::new(guesses), sub, true))
        };
        self.split(seed, Box::new(start_part))
    }

    fn split(&self, seed: u64, start_part: StartPart) -> Result<Stack, Refusal> {
        // Where shots are counted and compared, only a shot may end the run.
        let may_end_on_repair = self.sampler().is_some_and(|sampler| !sampler.takes_shots());
        let streams = Streams::of(seed);
        let splitter = splitter(&self.task, &self.model, may_end_on_repair, streams.splitter)?;
        let budget = subproblem_budget(&self.task, &self.model);
        let whole = self.model.qubo.clone();
        Ok(Stack::Split(Box::new(Split::new(whole, splitter, start_part, budget, streams.solver))))
    }
}

/// Each layer has random numbers of its own, so a splitter starts alike under every sub-solver.
struct Streams {
    splitter: Rng,
    solver: Rng,
}

impl Streams {
    fn of(seed: u64) -> Self {
        let mut solver = Rng::new(seed);
        Self { splitter: solver.fork(), solver }
    }
}

fn at_work(sampler: Box<dyn Sampler>, sub: &SubProblem, takes_shots: bool) -> Box<dyn PartWork> {
    Box::new(SamplerAtWork { sampler, variables: sub.variables.len(), takes_shots })
}
