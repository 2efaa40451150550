//! The bookkeeping that all single-flip samplers share.

use super::{Goal, Standing};
use crate::Sample;
use crate::walk::{Walk, ones_of};

/// The rounding in an energy that is summed afresh, as a share of its size or of the largest weight.
const FRESH_ROUNDING: f64 = 64.0 * f64::EPSILON;

/// Where a search stands.
pub(super) trait Position {
    fn energy(&self) -> f64;

    /// One bit for each variable.
    fn bits(&self) -> &[u64];
}

impl Position for Walk {
    #[inline]
    fn energy(&self) -> f64 {
        Self::energy(self)
    }

    fn bits(&self) -> &[u64] {
        Self::bits(self)
    }
}

/// A walk keeps its energy up by addition, so a small gain may be rounding that has built up. Yet
/// where each weight is a huge penalty plus a small cost, all the gains that matter are that small.
/// So a small gain is checked against the model itself.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub goal: Goal,
    pub steps: u64,
    best_energy: f64,
    best_bits: Vec<u64>,
    /// No rounding builds up to a gain of this size.
    clear_gain: f64,
    largest_weight: f64,
    /// Only an energy below this is worth a look.
    bar: f64,
}

impl Record {
    pub fn new(goal: Goal, start: &impl Position) -> Self {
        let [smallest_weight, largest_weight] = goal.model.magnitude_range();
        let mut record = Self {
            clear_gain: 1e-7 * smallest_weight,
            largest_weight,
            goal,
            steps: 0,
            best_energy: start.energy(),
            best_bits: start.bits().to_vec(),
            bar: 0.0,
        };
        record.bar = record.just_below(start.energy());
        record
    }

    /// Counts a step, and returns whether it led to a new best.
    #[inline]
    pub fn note(&mut self, walk: &impl Position) -> bool {
        self.steps += 1;
        walk.energy() < self.bar && self.keep_if_lower(walk)
    }

    fn keep_if_lower(&mut self, walk: &impl Position) -> bool {
        let is_clear = walk.energy() < self.best_energy - self.clear_gain;
        let is_lower = is_clear || self.is_lower_afresh(walk);
        if is_lower {
            self.best_energy = walk.energy();
            self.best_bits.copy_from_slice(walk.bits());
        }
        self.bar = self.just_below(walk.energy()).max(self.best_energy - self.clear_gain);
        is_lower
    }

    #[cold]
    fn is_lower_afresh(&self, walk: &impl Position) -> bool {
        let energy_of = |bits| self.goal.model.energy(&ones_of(bits));
        walk.bits() != self.best_bits
            && energy_of(walk.bits()) < self.just_below(energy_of(&self.best_bits))
    }

    /// The highest energy that is below this one by more than rounding.
    fn just_below(&self, energy: f64) -> f64 {
        let rounding = FRESH_ROUNDING * energy.abs().max(self.largest_weight);
        energy - rounding.min(self.clear_gain)
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.steps >= self.goal.steps
            || self.best_bits.is_empty()
            || self.goal.target.is_some_and(|target| self.best_energy <= target + self.clear_gain)
    }

    pub fn standing(&self, slice: u64) -> Standing {
        Standing { steps: self.steps, budget: self.goal.steps, slice, done: self.is_done() }
    }

    /// For a sampler whose step takes as long as `cost` flips of a walk.
    pub fn standing_of_walk(&self, cost: u64) -> Standing {
        let effort = cost * (self.goal.model.flip_effort() + 200);
        self.standing((8_000_000 / effort).max(1))
    }

    pub fn best_bits(&self) -> &[u64] {
        &self.best_bits
    }

    pub fn best(&self) -> Sample {
        self.goal.model.sample(ones_of(&self.best_bits))
    }
}
