//! Splitting by region: lift the choices around a gap, and let the sampler fill what is freed.
//!
//! Nothing here searches for a solution. It only picks what to lift and keeps the books.

use std::sync::Arc;

use qpuzzle_anneal::split::{Origin, Splitter, SubProblem};
use qpuzzle_anneal::{Qubo, Rng, Sample};
use qpuzzle_puzzle::{Neighbourhood, Problem, Variable};

use crate::model::{Legend, Model};

/// With fewer choices lifted, nothing could change.
const MIN_LIFTED: usize = 2;
/// In a sub-problem of up to so many variables, one lift too many would leave a large share of them
/// unused. So other lifts are tried first, of which so many may fail.
pub const SMALL_SUB_SIZE: usize = 24;
const SPARE_LIFTS: usize = 3;
/// The spread of the luck that is added to a choice's contacts with the gap.
const LUCK: f64 = 2.0;

pub(super) struct Region {
    qubo: Arc<Qubo>,
    problem: Arc<dyn Problem>,
    legend: Arc<Legend>,
    size: usize,
    /// The energy that only solutions reach.
    target: f64,
    /// Whether a solution counts that is only there once a sample's conflicts are dropped.
    may_end_on_repair: bool,
    rng: Rng,
    /// Choices with no conflict among them.
    laid: Vec<u32>,
    laid_origin: Origin,
    best: Sample,
    best_origin: Origin,
}

impl Region {
    /// The problem must have a neighbourhood.
    pub fn new(
        problem: Arc<dyn Problem>,
        model: &Model,
        size: usize,
        may_end_on_repair: bool,
        rng: Rng,
    ) -> Self {
        let mut region = Self {
            qubo: model.qubo.clone(),
            problem,
            legend: model.legend.clone(),
            size,
            target: model.target.unwrap_or(0.0),
            may_end_on_repair,
            rng,
            laid: Vec::new(),
            laid_origin: Origin::Start,
            best: model.qubo.sample(Vec::new()),
            best_origin: Origin::Start,
        };
        // The start is random: choices dropped wherever they happen to fit.
        region.laid = region.without_conflicts((0..model.legend.count() as u32).collect());
        if region.is_unearned(&region.laid) {
            region.laid.pop();
        }
        region
    }

    /// Whether laying these choices would end the run on something that no sample gave.
    fn is_unearned(&self, laid: &[u32]) -> bool {
        let is_solution = || self.qubo.sample(laid.to_vec()).energy <= self.target;
        !self.may_end_on_repair && !self.is_done() && is_solution()
    }

    fn ask<T>(&self, question: impl Fn(&dyn Neighbourhood, &[Variable]) -> Vec<T>) -> Vec<T> {
        let answer = |near| question(near, &self.legend.variables);
        self.problem.neighbourhood().map(answer).unwrap_or_default()
    }

    /// Lays `wanted` in random order, skipping what no longer fits.
    fn without_conflicts(&mut self, mut wanted: Vec<u32>) -> Vec<u32> {
        self.rng.shuffle(&mut wanted);
        self.ask(|near, variables| near.without_conflicts(variables, &wanted))
    }

    fn candidates(&self, kept: &[u32]) -> Vec<u32> {
        self.ask(|near, variables| near.candidates(variables, kept))
    }

    /// The place in `kept` of what to lift next: most likely something that borders much of the
    /// gap.
    fn next_to_lift(&mut self, kept: &[u32]) -> Option<usize> {
        let contacts = self.ask(|near, variables| near.contacts(variables, kept));
        let bordering = contacts.into_iter().enumerate().filter(|(_, contacts)| *contacts > 0);
        let scores =
            bordering.map(|(place, count)| (place, count as f64 + LUCK * self.rng.normal()));
        scores.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(place, _)| place)
    }

    /// Lifts choices for as long as the candidates stay within the size.
    fn next_subproblem(&mut self) -> SubProblem {
        let mut kept = self.laid.clone();
        let mut candidates = self.candidates(&kept);
        let mut spare_lifts = if self.size <= SMALL_SUB_SIZE { SPARE_LIFTS } else { 0 };
        while let Some(place) = self.next_to_lift(&kept) {
            let mut fewer = kept.clone();
            fewer.remove(place);
            let more = self.candidates(&fewer);
            if more.len() > self.size && kept.len() + MIN_LIFTED <= self.laid.len() {
                let Some(left) = spare_lifts.checked_sub(1) else { break };
                spare_lifts = left;
                continue;
            }
            kept = fewer;
            candidates = more;
        }
        self.rng.shuffle(&mut candidates);
        candidates.truncate(self.size);
        SubProblem::new(&self.qubo, kept, candidates)
    }
}

impl Splitter for Region {
    fn propose(&mut self, most: usize) -> Vec<SubProblem> {
        (0..most).map(|_| self.next_subproblem()).collect()
    }

    fn accept(&mut self, answers: &[(SubProblem, Sample)]) {
        let mut fullest: Option<Vec<u32>> = None;
        for (sub, sample) in answers {
            let merged = self.qubo.sample(sub.merged(sample));
            let laid = self.without_conflicts(merged.ones.clone());
            if merged.energy < self.best.energy {
                self.best = merged;
                // With nothing to choose, the sampler only handed back what lay there.
                let was_sampled = !sub.variables.is_empty();
                self.best_origin = if was_sampled { Origin::Sampler } else { self.laid_origin };
            }
            if fullest.as_ref().is_none_or(|fullest| laid.len() > fullest.len()) {
                fullest = Some(laid);
            }
        }
        let is_kept = |laid: &Vec<u32>| laid.len() >= self.laid.len() && !self.is_unearned(laid);
        if let Some(laid) = fullest.filter(is_kept) {
            self.laid = laid;
            // A sample that needed nothing dropped is already the best, or no better than it.
            self.laid_origin = Origin::Repair;
        }
    }

    fn is_done(&self) -> bool {
        self.best.energy <= self.target
    }

    fn current(&self) -> Sample {
        self.qubo.sample(self.laid.clone())
    }

    fn best(&self) -> Sample {
        self.best.clone()
    }

    fn origin(&self) -> Origin {
        self.best_origin
    }
}
