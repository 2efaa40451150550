//! The classical samplers that flip one bit at a time.

use std::sync::Arc;

use qpuzzle_anneal::sampler::{Goal, Sampler};
use qpuzzle_anneal::{Qubo, Rng};

use super::plan::SubSolver;
use super::split::{MAX_STEPS, splitting};
use crate::model::Model;
use crate::report::sampling::Splitting;
use crate::task::Task;
use crate::usage::Usage;

/// The default flips times the variables: some seconds of work at any size.
const FLIP_EFFORT: u64 = 150_000_000_000;
const SUBPROBLEM_FLIPS_PER_VARIABLE: u64 = 60;

pub(crate) const FLIPPER_USAGES: &[Usage] = &[Usage::of(&MAX_STEPS)];

type Start = fn(Goal, Rng) -> Box<dyn Sampler>;

pub(crate) struct Flipper {
    start: Start,
    flips: u64,
}

impl Flipper {
    /// `cost` is the time of one of its flips, in flips of the tabu search.
    pub fn new(task: &Task, model: &Model, cost: u64, start: Start) -> Self {
        if splitting(task) != Splitting::Region {
            model.qubo.warm_up();
        }
        let variables = model.qubo.variables() as u64;
        let most = FLIP_EFFORT / (variables + 1000) / cost;
        // A puzzle stops at energy 0, so it can have a long budget. An objective uses all of its.
        let usual = match model.floor {
            Some(_) => most,
            None => (most / 20).min(2000 * (variables + 10)),
        };
        Self { start, flips: task.get(&MAX_STEPS).unwrap_or(usual) }
    }
}

impl SubSolver for Flipper {
    fn step_name(&self) -> &'static str {
        "flip"
    }

    fn on_whole(&self, model: &Model, rng: Rng) -> Box<dyn Sampler> {
        (self.start)(Goal { model: model.qubo.clone(), floor: model.floor, flips: self.flips }, rng)
    }

    fn on_part(&self, part: Arc<Qubo>, floor: Option<f64>, rng: Rng) -> Box<dyn Sampler> {
        let flips = SUBPROBLEM_FLIPS_PER_VARIABLE * part.variables() as u64;
        (self.start)(Goal { model: part, floor, flips }, rng)
    }
}
