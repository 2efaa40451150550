//! Splitting: solving a large model through sub-problems that fit a small chip.

mod pool;
mod qbsolv;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Qubo, Sample};
pub use qbsolv::{Qbsolv, QbsolvParts};

/// Some variables of a model, with all the others held fixed.
#[derive(Clone, Debug)]
pub struct SubProblem {
    /// The whole model's numbers for the free variables, sorted.
    pub variables: Vec<u32>,
    /// The variables that are held at 1.
    pub fixed: Vec<u32>,
    /// Its energies are those of the whole model.
    pub model: Arc<Qubo>,
}

impl SubProblem {
    pub fn new(whole: &Qubo, mut fixed: Vec<u32>, mut variables: Vec<u32>) -> Self {
        tiny_sort::stable::sort(&mut variables);
        fixed.retain(|one| variables.binary_search(one).is_err());
        tiny_sort::stable::sort(&mut fixed);
        Self { model: Arc::new(whole.clamp(&fixed, &variables)), variables, fixed }
    }

    /// The whole model's ones for a sample of this one.
    pub fn merged(&self, sample: &Sample) -> Vec<u32> {
        let chosen = sample.ones.iter().map(|&one| self.variables[one as usize]);
        self.fixed.iter().copied().chain(chosen).collect()
    }

    /// The sample of this model that some ones of the whole model hold.
    pub fn share_of(&self, ones: &[u32]) -> Sample {
        let place = |one| Some(self.variables.binary_search(one).ok()? as u32);
        self.model.sample(ones.iter().filter_map(place).collect())
    }
}

/// Which part of a split first reached a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The splitter's start, or one of its restarts.
    Start,
    /// The splitter's own tabu search of the whole model.
    WholeTabu,
    /// A sample, as it came.
    Sampler,
    /// A sample, once the splitter had dropped its conflicts.
    Repair,
}

/// Chooses sub-problems and merges their answers. Who samples them is not its concern.
pub trait Splitter {
    /// Up to `most` sub-problems that can be sampled side by side. A round of classical work
    /// alone gives none.
    fn propose(&mut self, most: usize) -> Vec<SubProblem>;

    /// Takes a sample for each sub-problem of the last proposal.
    fn accept(&mut self, answers: &[(SubProblem, Sample)]);

    fn is_done(&self) -> bool;

    fn current(&self) -> Sample;

    fn best(&self) -> Sample;

    /// Where [`Self::best`] came from.
    fn origin(&self) -> Origin;
}
