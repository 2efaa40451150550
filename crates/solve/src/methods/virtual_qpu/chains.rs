//! Measures what the chain strength does on the virtual chip.

use std::sync::Arc;

use qpuzzle_anneal::Rng;
use qpuzzle_anneal::chip::{Embedding, VirtualChip};
use qpuzzle_anneal::sampler::{Goal, Sampler, Tabu};
use qpuzzle_anneal::split::SubProblem;
use serde::{Deserialize, Serialize};

use super::chip::OnChip;
use crate::model::Model;
use crate::sampling::{MAX_STEPS, SamplePlan};
use crate::{Refusal, Task};

/// The rounds within which the run must come to its last sub-problem.
const ROUNDS: u64 = 200;
const YARDSTICK_FLIPS: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainPoint {
    pub strength: f64,
    /// The share of reads that reach the sub-problem's lowest known energy.
    pub solved: f64,
    pub broken: f64,
}

/// Samples one sub-problem at any chain strength.
pub struct ChainSweep {
    embedding: Embedding,
    sub: SubProblem,
    /// The highest energy that is the lowest known one, but for rounding.
    goal: f64,
}

impl ChainSweep {
    pub const READS: u32 = 40;

    /// Takes the sub-problem with which a settled task of the virtual chip ends.
    pub fn new(mut task: Task) -> Result<Self, Refusal> {
        task.settings.put(MAX_STEPS.to(Some(ROUNDS)));
        let model = Model::of(&task)?;
        let chip = OnChip::new(&task, &model)?;
        let embedding = chip.embedding.clone();
        let plan = Arc::new(SamplePlan::new(task, model, Box::new(chip)));
        let mut stack = plan.stack(Rng::new(plan.task.seed))?;
        stack.advance(u64::MAX);
        let last = stack.sampler().snapshot();
        let sub = SubProblem::new(&plan.model.qubo, last.fixed, last.window);
        // The yardstick only: the chip's reads are never improved by it.
        let yardstick =
            Goal { model: sub.model.clone(), floor: plan.model.floor, flips: YARDSTICK_FLIPS };
        let mut tabu = Tabu::new(yardstick, Rng::new(0));
        tabu.advance(u64::MAX);
        Ok(Self { embedding, sub, goal: tabu.best().energy + plan.task.rules().rounding() })
    }

    pub fn at(&self, strength: f64, seed: u64) -> ChainPoint {
        let rng = Rng::new(seed);
        let mut chip =
            VirtualChip::new(&self.embedding, &self.sub.model, strength, Self::READS, rng);
        chip.advance(u64::MAX);
        let solved = chip.energies().iter().filter(|&&energy| energy <= self.goal).count();
        let broken = chip.snapshot().breaks.map_or(0.0, |breaks| breaks.share);
        ChainPoint { strength, solved: solved as f64 / f64::from(Self::READS), broken }
    }
}
