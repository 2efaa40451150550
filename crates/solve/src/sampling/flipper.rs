//! The classical samplers that flip one bit at a time.

use std::sync::Arc;

use qpuzzle_anneal::sampler::{Goal, Sampler, Sweeps, is_large_objective, suits_sweeps};
use qpuzzle_anneal::{Qubo, Rng};

use super::plan::SubSolver;
use super::split::MAX_STEPS;
use crate::model::Model;
use crate::task::Task;
use crate::usage::Usage;

/// The default flips times the variables: some seconds of work at any size.
const FLIP_EFFORT: u64 = 150_000_000_000;
/// The same for a large objective, whose search never ends early: for tabu, and for sweeps in
/// their own measure.
const LARGE_EFFORT: u64 = 20_000_000_000;
const SWEEP_EFFORT: u64 = 800_000_000;
const LARGE_FLIPS_PER_VARIABLE: u64 = 10_000;
const SUBPROBLEM_FLIPS_PER_VARIABLE: u64 = 60;

pub(crate) const FLIPPER_USAGES: &[Usage] = &[Usage::of(&MAX_STEPS)];

type Start = fn(Goal, Rng) -> Box<dyn Sampler>;

pub(crate) struct Flipper {
    on_whole: Start,
    on_part: Start,
    step_name: &'static str,
    /// Whether the whole model's sampler keeps the cost of every flip.
    walks: bool,
    /// The user's budget.
    max_steps: Option<u64>,
    usual_steps: u64,
}

impl Flipper {
    /// `cost` is the time of one of its flips, in flips of the tabu search.
    pub fn new(task: &Task, model: &Model, cost: u64, start: Start) -> Self {
        let variables = model.qubo.variables() as u64;
        let most = FLIP_EFFORT / (variables + 1000) / cost;
        // A puzzle stops at energy 0, so it can have a long budget. An objective uses all of its.
        let usual_steps = match model.floor {
            Some(_) => most,
            None => (most / 20).min(2000 * (variables + 10)),
        };
        let max_steps = task.get(&MAX_STEPS);
        Self {
            on_whole: start,
            on_part: start,
            step_name: "flip",
            walks: true,
            max_steps,
            usual_steps,
        }
    }

    /// Has a large objective searched by `start`, with a budget to match.
    pub fn if_large(self, model: &Model, start: Start) -> Self {
        let flips = LARGE_EFFORT / (model.qubo.flip_effort() + 1000);
        let is_large = is_large_objective(model.qubo.terms());
        if is_large { self.instead(model, start, flips) } else { self }
    }

    /// Has an objective annealed by `start`, if sweeps suit it.
    pub fn if_sweeps_suit(self, model: &Model, start: Start) -> Self {
        let flips = SWEEP_EFFORT / Sweeps::flip_effort(&model.qubo);
        if suits_sweeps_of(model) {
            Self { walks: false, ..self.instead(model, start, flips) }
        } else {
            self
        }
    }

    /// Has an objective that comes with rules searched by `start`.
    pub fn if_ruled(self, model: &Model, on_whole: Start) -> Self {
        if model.has_ruled_objective() { Self { on_whole, ..self } } else { self }
    }

    /// Has the whole model cooled by `on_whole`, whose steps are sweeps.
    pub fn by_sweeps(self, step_name: &'static str, on_whole: Start, sweeps: u64) -> Self {
        Self { on_whole, step_name, walks: false, max_steps: None, usual_steps: sweeps, ..self }
    }

    fn instead(self, model: &Model, on_whole: Start, flips: u64) -> Self {
        if model.floor.is_some() {
            return self;
        }
        let usual_steps = flips.min(LARGE_FLIPS_PER_VARIABLE * model.qubo.variables() as u64);
        Self { on_whole, usual_steps, ..self }
    }
}

pub(crate) fn suits_sweeps_of(model: &Model) -> bool {
    let terms = model.qubo.terms();
    model.floor.is_none() && terms.groups.is_empty() && suits_sweeps(&terms.linear, &terms.pairs)
}

impl SubSolver for Flipper {
    fn step_name(&self) -> &'static str {
        self.step_name
    }

    fn warm_up(&self, model: &Model) {
        if self.walks {
            model.qubo.warm_up();
        }
    }

    fn on_whole(&self, model: &Model, rng: Rng) -> Box<dyn Sampler> {
        let steps = self.max_steps.unwrap_or(self.usual_steps);
        (self.on_whole)(Goal { model: model.qubo.clone(), target: model.target, steps }, rng)
    }

    fn on_part(&self, part: Arc<Qubo>, target: Option<f64>, rng: Rng) -> Box<dyn Sampler> {
        let steps = SUBPROBLEM_FLIPS_PER_VARIABLE * part.variables() as u64;
        (self.on_part)(Goal { model: part, target, steps }, rng)
    }
}
