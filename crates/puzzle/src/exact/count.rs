//! Counts solutions a slice at a time, within a budget.

use serde::{Deserialize, Serialize};

use super::backtracking::searcher;
use super::proof::{Proof, quick_proof};
use crate::search::SLICE_STEPS;
use crate::{Literal, Problem, Search, Searcher};

/// Handling a solution takes at least as long as this many steps.
const STEPS_PER_SOLUTION: u64 = 100;
/// Checking its symmetries takes this many for each of its parts.
const STEPS_PER_PART: u64 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub solutions: u64,
    pub up_to_symmetry: Option<u64>,
    /// If not, the numbers are lower bounds.
    pub finished: bool,
    /// Why there is none.
    pub proof: Option<Proof>,
}

pub struct Counter {
    searcher: Box<dyn Searcher>,
    count: Count,
    budget: u64,
    steps_on_solutions: u64,
}

impl Counter {
    /// Gives nothing for a problem that has no exact search.
    pub fn new(problem: &dyn Problem, budget: u64) -> Option<Self> {
        let searcher = searcher(problem)?;
        let proof = quick_proof(problem);
        let count = Count {
            solutions: 0,
            up_to_symmetry: searcher.has_symmetries().then_some(0),
            finished: proof.is_some(),
            proof,
        };
        Some(Self { searcher, count, budget, steps_on_solutions: 0 })
    }

    /// The share of the budget that is used.
    pub fn fraction(&self) -> f64 {
        (self.searcher.steps() + self.steps_on_solutions) as f64 / self.budget as f64
    }

    /// Works for a few milliseconds, and gives the count once it is over.
    pub fn advance(&mut self) -> Option<Count> {
        let limit = self.searcher.steps() + SLICE_STEPS;
        while !self.count.finished && self.fraction() < 1.0 {
            match self.searcher.next_before(limit) {
                Search::Paused => return None,
                Search::Found(solution) => self.add(&solution),
                Search::Exhausted => {
                    self.count.finished = true;
                    self.count.proof = (self.count.solutions == 0).then_some(Proof::Exhausted);
                }
            }
        }
        Some(self.count.clone())
    }

    pub fn finish(mut self) -> Count {
        loop {
            if let Some(count) = self.advance() {
                return count;
            }
        }
    }

    fn add(&mut self, solution: &[Literal]) {
        self.count.solutions += 1;
        let mut steps = STEPS_PER_SOLUTION;
        if let Some(classes) = &mut self.count.up_to_symmetry {
            *classes += u64::from(self.searcher.is_first_of_its_class(solution));
            steps = steps.max(STEPS_PER_PART * solution.len() as u64);
        }
        self.steps_on_solutions += steps;
    }
}
