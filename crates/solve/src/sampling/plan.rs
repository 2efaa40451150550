//! Stacks a task's layers: a sampler, under a splitter or not.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use qpuzzle_anneal::sampler::Sampler;
use qpuzzle_anneal::split::{Origin, Split};
use qpuzzle_anneal::{Qubo, Rng};

use super::split::{MAX_STEPS, splitter};
use crate::model::Model;
use crate::refusal::Refusal;
use crate::report::sampling::ChipLayout;
use crate::task::Task;

const SUBPROBLEM_BUDGET: u64 = 3000;

/// All that a method must supply to sample a QUBO, whole or split, with a replay and its figures.
pub(crate) trait SubSolver: Send + Sync + RefUnwindSafe {
    /// What one step of its sampler is called.
    fn step_name(&self) -> &'static str;

    /// Starts on a sub-problem. It may stop at `floor`, the whole model's lowest energy.
    fn on_part(&self, part: Arc<Qubo>, floor: Option<f64>, rng: Rng) -> Box<dyn Sampler>;

    fn on_whole(&self, model: &Model, rng: Rng) -> Box<dyn Sampler> {
        self.on_part(model.qubo.clone(), model.floor, rng)
    }

    fn chip(&self) -> Option<ChipLayout> {
        None
    }
}

pub(crate) struct SamplePlan {
    pub task: Task,
    pub model: Model,
    pub solver: Box<dyn SubSolver>,
}

pub(crate) enum Stack {
    Whole(Box<dyn Sampler>),
    Split(Box<Split>),
}

impl SamplePlan {
    pub fn new(task: Task, model: Model, solver: Box<dyn SubSolver>) -> Self {
        Self { task, model, solver }
    }

    pub fn stack(self: &Arc<Self>, mut rng: Rng) -> Result<Stack, Refusal> {
        let Some(splitter) = splitter(&self.task, &self.model, rng.fork())? else {
            return Ok(Stack::Whole(self.solver.on_whole(&self.model, rng)));
        };
        let plan = self.clone();
        let inner = move |part, rng| plan.solver.on_part(part, plan.model.floor, rng);
        let rounds = self.task.get(&MAX_STEPS).unwrap_or(SUBPROBLEM_BUDGET);
        Ok(Stack::Split(Box::new(Split::new(splitter, Box::new(inner), rounds, rng))))
    }
}

impl Stack {
    pub fn sampler(&self) -> &dyn Sampler {
        match self {
            Self::Whole(sampler) => &**sampler,
            Self::Split(split) => &**split,
        }
    }

    pub fn advance(&mut self, steps: u64) {
        match self {
            Self::Whole(sampler) => sampler.advance(steps),
            Self::Split(split) => split.advance(steps),
        }
    }

    /// Where the best state came from.
    pub(super) fn origin(&self) -> Origin {
        match self {
            Self::Whole(sampler) if sampler.standing().steps == 0 => Origin::Start,
            Self::Whole(_) => Origin::Sampler,
            Self::Split(split) => split.origin(),
        }
    }
}
