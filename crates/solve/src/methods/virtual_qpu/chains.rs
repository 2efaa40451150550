//! Measures what the chain strength does on the virtual chip.

use std::sync::Arc;

use qpuzzle_anneal::Rng;
use qpuzzle_anneal::chip::{Breaks, Embedding, Tuning, VirtualChip};
use qpuzzle_anneal::sampler::{Goal, Sampler, Snapshot, Tabu};
use qpuzzle_anneal::split::SubProblem;
use serde::{Deserialize, Serialize};

use super::chip::OnChip;
use crate::model::{Legend, Model};
use crate::report::sampling::ChipLayout;
use crate::sampling::{NO_WHOLE_TABU, SamplePlan};
use crate::{Refusal, Task};

/// The rounds among which the largest sub-problem is taken.
const ROUNDS: u64 = 10;
const YARDSTICK_FLIPS: u64 = 100_000;

/// The sub-problem that a sweep samples, and where it lies on the chip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Specimen {
    pub variables: Vec<u32>,
    pub legend: Arc<Legend>,
    pub layout: ChipLayout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainPoint {
    pub strength: f64,
    /// The share of reads that reach the sub-problem's lowest known energy.
    pub solved: f64,
    pub breaks: Breaks,
}

/// Samples one sub-problem at any chain strength.
pub struct ChainSweep {
    pub specimen: Specimen,
    embedding: Embedding,
    noise: f64,
    sub: SubProblem,
    /// The highest energy that is the lowest known one, but for rounding.
    goal: f64,
}

impl ChainSweep {
    pub const READS: u32 = 40;

    /// Takes one of the first sub-problems of a settled task of the virtual chip. It is the
    /// largest, since the chains of a small one hardly ever break.
    pub fn new(mut task: Task) -> Result<Self, Refusal> {
        // Or qbsolv might finish the puzzle before it has any sub-problem.
        task.settings.put(NO_WHOLE_TABU.to(true));
        let model = Model::of(&task)?;
        let chip = OnChip::new(&task, &model)?;
        let embedding = chip.embedding.clone();
        let layout = chip.layout();
        let noise = chip.tuning.noise;
        let plan = Arc::new(SamplePlan::new(task, model, Box::new(chip)));
        let mut stack = plan.stack(plan.task.seed, false)?;
        let mut largest = Snapshot::default();
        while stack.standing().steps < ROUNDS && !stack.standing().done {
            stack.advance(1)?;
            let latest = stack.snapshot();
            if latest.window.len() >= largest.window.len() {
                largest = latest;
            }
        }
        let sub = SubProblem::new(&plan.model.qubo, largest.fixed, largest.window);
        // The yardstick only: the chip's reads are never improved by it.
        let yardstick =
            Goal { model: sub.model.clone(), target: plan.model.target, steps: YARDSTICK_FLIPS };
        let mut tabu = Tabu::new(yardstick, Rng::new(0));
        tabu.advance(u64::MAX);
        let goal = tabu.best().energy + plan.task.rules().rounding();
        let legend = plan.model.legend.clone();
        let specimen = Specimen { variables: sub.variables.clone(), legend, layout };
        Ok(Self { specimen, embedding, noise, sub, goal })
    }

    pub fn at(&self, strength: f64, seed: u64) -> ChainPoint {
        let tuning = Tuning { chain_strength: strength, noise: self.noise, reads: Self::READS };
        let mut chip = VirtualChip::new(&self.embedding, &self.sub.model, tuning, Rng::new(seed));
        chip.advance(u64::MAX);
        let solved = chip.energies().iter().filter(|&&energy| energy <= self.goal).count();
        let breaks = chip.snapshot().breaks.unwrap_or_default();
        ChainPoint { strength, solved: solved as f64 / f64::from(Self::READS), breaks }
    }
}
