//! Counts solutions a slice at a time, within a budget. With an objective, only the best count.

use num_bigint::BigUint;

use super::backtracking::searcher;
use super::optimiser::{Optimiser, Ties};
use super::proof::{Proof, quick_proof};
use crate::search::SLICE_STEPS;
use crate::{Problem, Search, Searcher};

/// Handling a solution takes at least as long as this many steps.
pub(crate) const STEPS_PER_SOLUTION: u64 = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Count {
    pub solutions: BigUint,
    pub up_to_symmetry: Option<BigUint>,
    /// If not, the numbers are lower bounds.
    pub finished: bool,
    /// What kept it from finishing.
    pub shortage: Shortage,
    /// Why there is none.
    pub proof: Option<Proof>,
    /// The energy of the counted solutions, if there is an objective.
    pub lowest_energy: Option<f64>,
}

/// What a count can run out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shortage {
    #[default]
    Steps,
    Memory {
        cap_bytes: u64,
    },
    Time,
}

impl Count {
    pub fn has_solutions(&self) -> bool {
        self.solutions != BigUint::ZERO
    }
}

/// A way to count solutions that can pause.
pub trait Census: Send {
    /// Works for a few milliseconds.
    fn advance(&mut self);

    /// The share of its budget that is used. It is given up at 1.
    fn fraction(&self) -> f64;

    /// What it has so far.
    fn count(&self) -> Count;
}

pub struct Counter {
    census: Box<dyn Census>,
    proof: Option<Proof>,
}

impl Counter {
    /// Counts by going through the solutions, as any problem allows.
    pub fn new(problem: &dyn Problem, budget: u64) -> Self {
        let optimiser =
            problem.scoring().and_then(|_| Optimiser::new(&problem.rules(), Ties::Count));
        let census: Box<dyn Census> = match optimiser {
            Some(optimiser) => Box::new(BestListing { optimiser, budget }),
            None => Box::new(Listing::new(searcher(problem), budget)),
        };
        Self::by(census, problem)
    }

    /// Counts in a kind's own way.
    pub fn by(census: Box<dyn Census>, problem: &dyn Problem) -> Self {
        Self { census, proof: quick_proof(problem) }
    }

    /// The share of the budget that is used.
    pub fn fraction(&self) -> f64 {
        self.census.fraction()
    }

    /// Works for a few milliseconds, and gives the count once it is over.
    pub fn advance(&mut self) -> Option<Count> {
        if self.proof.is_none() {
            self.census.advance();
        }
        let count = self.count();
        (count.finished || self.fraction() >= 1.0).then_some(count)
    }

    pub fn finish(mut self) -> Count {
        loop {
            if let Some(count) = self.advance() {
                return count;
            }
        }
    }

    /// What there is to show if the time runs out now.
    pub fn so_far(&self) -> Count {
        Count { shortage: Shortage::Time, ..self.count() }
    }

    fn count(&self) -> Count {
        let mut count = self.census.count();
        count.finished |= self.proof.is_some();
        if count.finished && !count.has_solutions() {
            count.proof = Some(self.proof.clone().unwrap_or(Proof::Exhausted));
        }
        count
    }
}

struct BestListing {
    optimiser: Optimiser,
    budget: u64,
}

impl Census for BestListing {
    fn advance(&mut self) {
        self.optimiser.advance();
    }

    fn fraction(&self) -> f64 {
        self.optimiser.steps() as f64 / self.budget as f64
    }

    /// Until the search is finished, a better filling may turn up, so nothing counts.
    fn count(&self) -> Count {
        if !self.optimiser.is_finished() {
            return Count::default();
        }
        Count {
            solutions: self.optimiser.best().map_or(0, |best| best.ties).into(),
            finished: true,
            lowest_energy: self.optimiser.lowest_energy(),
            ..Count::default()
        }
    }
}

struct Listing {
    searcher: Box<dyn Searcher>,
    budget: u64,
    solutions: u64,
    is_finished: bool,
}

impl Listing {
    fn new(searcher: Box<dyn Searcher>, budget: u64) -> Self {
        Self { searcher, budget, solutions: 0, is_finished: false }
    }

    fn steps(&self) -> u64 {
        self.searcher.steps() + STEPS_PER_SOLUTION * self.solutions
    }
}

impl Census for Listing {
    fn advance(&mut self) {
        let end = self.budget.min(self.steps() + SLICE_STEPS);
        while !self.is_finished && self.steps() < end {
            match self.searcher.next_before(self.searcher.steps() + (end - self.steps())) {
                Search::Paused => return,
                Search::Found(_) => self.solutions += 1,
                Search::Exhausted => self.is_finished = true,
            }
        }
    }

    fn fraction(&self) -> f64 {
        self.steps() as f64 / self.budget as f64
    }

    fn count(&self) -> Count {
        Count { solutions: self.solutions.into(), finished: self.is_finished, ..Count::default() }
    }
}
