//! Counts solutions a slice at a time, within a budget. With an objective, only the best count.

use serde::{Deserialize, Serialize};

use super::backtracking::searcher;
use super::optimiser::{Optimiser, Ties};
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
    /// The energy of the counted solutions, if there is an objective.
    pub lowest_energy: Option<f64>,
}

pub struct Counter {
    walk: Walk,
    count: Count,
    budget: u64,
}

enum Walk {
    All(Listing),
    Best(Box<Optimiser>),
}

struct Listing {
    searcher: Box<dyn Searcher>,
    steps_on_solutions: u64,
}

impl Counter {
    pub fn new(problem: &dyn Problem, budget: u64) -> Self {
        let proof = quick_proof(problem);
        let mut count = Count { finished: proof.is_some(), proof, ..Count::default() };
        let optimiser =
            problem.scoring().and_then(|_| Optimiser::new(&problem.rules(), Ties::Count));
        let walk = optimiser.map(Box::new).map(Walk::Best).unwrap_or_else(|| {
            let searcher = searcher(problem);
            count.up_to_symmetry = searcher.has_symmetries().then_some(0);
            Walk::All(Listing { searcher, steps_on_solutions: 0 })
        });
        Self { walk, count, budget }
    }

    /// The share of the budget that is used.
    pub fn fraction(&self) -> f64 {
        let steps = match &self.walk {
            Walk::All(listing) => listing.steps(),
            Walk::Best(optimiser) => optimiser.steps(),
        };
        steps as f64 / self.budget as f64
    }

    /// Works for a few milliseconds, and gives the count once it is over.
    pub fn advance(&mut self) -> Option<Count> {
        if !self.count.finished {
            match &mut self.walk {
                Walk::All(listing) => listing.advance(&mut self.count, self.budget),
                Walk::Best(optimiser) => count_best(optimiser, &mut self.count),
            }
        }
        if self.count.finished && self.count.solutions == 0 {
            self.count.proof.get_or_insert(Proof::Exhausted);
        }
        (self.count.finished || self.fraction() >= 1.0).then(|| self.count.clone())
    }

    pub fn finish(mut self) -> Count {
        loop {
            if let Some(count) = self.advance() {
                return count;
            }
        }
    }
}

/// Until the search is finished, a better filling may turn up, so nothing counts.
fn count_best(optimiser: &mut Optimiser, count: &mut Count) {
    optimiser.advance();
    if optimiser.is_finished() {
        count.finished = true;
        count.solutions = optimiser.best().map_or(0, |best| best.ties);
        count.lowest_energy = optimiser.lowest_energy();
    }
}

impl Listing {
    fn steps(&self) -> u64 {
        self.searcher.steps() + self.steps_on_solutions
    }

    fn advance(&mut self, count: &mut Count, budget: u64) {
        let limit = self.searcher.steps() + SLICE_STEPS;
        while !count.finished && self.steps() < budget {
            match self.searcher.next_before(limit) {
                Search::Paused => return,
                Search::Found(solution) => self.add(&solution, count),
                Search::Exhausted => count.finished = true,
            }
        }
    }

    fn add(&mut self, solution: &[Literal], count: &mut Count) {
        count.solutions += 1;
        let mut steps = STEPS_PER_SOLUTION;
        if let Some(classes) = &mut count.up_to_symmetry {
            *classes += u64::from(self.searcher.is_first_of_its_class(solution));
            steps = steps.max(STEPS_PER_PART * solution.len() as u64);
        }
        self.steps_on_solutions += steps;
    }
}
