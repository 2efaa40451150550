//! Classical samplers: each looks for a low energy of any [`Qubo`], a few steps at a time.

mod annealing;
mod bans;
mod cooling;
#[cfg(test)]
pub(crate) mod examples;
mod flip_cost;
mod iterated_tabu;
mod quantum_monte_carlo;
mod record;
mod replica;
mod sweeps;
mod tabu;
mod thermal;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::chip::Breaks;
use crate::walk::{Walk, ones_of};
use crate::{Qubo, Rng, Sample};
pub use annealing::Annealing;
pub use cooling::Cooling;
pub use flip_cost::{LARGEST_SMALL, is_large_objective, suits_sweeps};
pub use iterated_tabu::IteratedTabu;
pub use quantum_monte_carlo::QuantumMonteCarlo;
use record::Record;
pub use sweeps::Sweeps;
pub use tabu::Tabu;

/// A search for low energies. The result depends on the seed alone, not on how work is sliced.
pub trait Sampler {
    /// Takes up to `steps` more steps; none once it is done.
    fn advance(&mut self, steps: u64);

    fn standing(&self) -> Standing;

    /// The lowest energy met so far.
    fn best(&self) -> Sample;

    /// Where the search stands now.
    fn snapshot(&self) -> Snapshot;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub steps: u64,
    /// The steps after which it gives up.
    pub budget: u64,
    /// About how many steps take a millisecond.
    pub slice: u64,
    pub done: bool,
}

impl Standing {
    /// The share of the budget that is used.
    pub fn fraction(&self) -> f64 {
        self.steps as f64 / self.budget.max(1) as f64
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub current: Sample,
    pub temperature: Option<f64>,
    pub transverse_field: Option<f64>,
    pub replicas: Vec<Sample>,
    /// The variables of the last sub-problem, when splitting.
    pub window: Vec<u32>,
    /// The variables that it held at 1.
    pub fixed: Vec<u32>,
    /// How the chains held, on a chip.
    pub breaks: Option<Breaks>,
    /// How many sub-problems have been sampled.
    pub subproblems: u64,
}

/// A model to sample, and when to stop.
#[derive(Clone, Debug)]
pub struct Goal {
    pub model: Arc<Qubo>,
    /// An energy that only the lowest states reach, if one is known.
    pub target: Option<f64>,
    pub steps: u64,
}

fn sample_at(walk: &Walk) -> Sample {
    walk.model().sample(ones_of(walk.bits()))
}

/// A place to start: nothing chosen for a model of constraints, whose answers are sparse, and
/// random bits for any other.
fn fresh_walk(model: &Arc<Qubo>, rng: &mut Rng) -> Walk {
    let mut walk = Walk::new(model);
    if model.penalty().is_none() {
        walk.move_to(&(0..model.variables() as u32).filter(|_| rng.coin()).collect::<Vec<_>>());
    }
    walk
}
