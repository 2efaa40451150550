//! Metropolis moves without rejections, and the schedule that both annealers follow.
//!
//! When cold, all but one proposal in thousands would be refused. Drawing the next accepted flip
//! directly, in proportion to its rate, visits the same states and skips the waiting.

use std::sync::LazyLock;

use crate::walk::Walk;
use crate::{Qubo, Rng};

/// Flips that are e^CUTOFF times rarer than the likeliest are left out.
const CUTOFF: f64 = 9.0;
const TABLE_STEPS_PER_UNIT: f64 = 64.0;
const TABLE_SIZE: usize = 2048;
/// exp(-x), tabulated. It is filled at its first use, since as a constant it would add 16 KB to
/// the page's download.
static DECAY: LazyLock<[f64; TABLE_SIZE]> = LazyLock::new(|| {
    let mut table = [1.0; TABLE_SIZE];
    for i in 1..TABLE_SIZE {
        table[i] = table[i - 1] * 0.984_496_437_005_408_5; // exp(-1/64)
    }
    table
});

/// A quick exponential. A sampler holds one, so as not to ask each time whether the table is filled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decay(&'static [f64; TABLE_SIZE]);

impl Default for Decay {
    fn default() -> Self {
        Self(&DECAY)
    }
}

impl Decay {
    /// exp(-exponent), or 1 for a downhill move's negative exponent.
    #[inline]
    pub fn at(self, exponent: f64) -> f64 {
        self.0[((exponent * TABLE_STEPS_PER_UNIT) as i32).clamp(0, TABLE_SIZE as i32 - 1) as usize]
    }
}

/// The flips that are open to one walk, with running totals of their rates.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    totals: Vec<(usize, f64)>,
    /// The rates are relative to exp(-barrier).
    pub barrier: f64,
    decay: Decay,
}

impl Moves {
    /// Lists the flips at inverse temperature `beta`. `extra` adds at most ±`slack` to an exponent.
    #[inline]
    pub fn list(&mut self, walk: &Walk, beta: f64, slack: f64, extra: impl Fn(usize) -> f64) {
        let lowest = beta * walk.lowest_cost();
        self.barrier = (lowest - slack).max(0.0);
        self.totals.clear();
        let decay = self.decay;
        let mut total = 0.0;
        walk.each_within(((lowest + slack).max(0.0) + CUTOFF) / beta, |variable| {
            let exponent = beta * walk.cost(variable) + extra(variable) - self.barrier;
            total += decay.at(exponent);
            self.totals.push((variable, total));
        });
    }

    pub fn total(&self) -> f64 {
        self.totals.last().map_or(0.0, |&(_, total)| total)
    }

    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Option<usize> {
        let point = rng.uniform() * self.total();
        let place = self.totals.partition_point(|&(_, total)| total <= point);
        self.totals.get(place).map(|&(variable, _)| variable)
    }
}

/// The hottest and coldest inverse temperature for a model.
///
/// Puzzles melt and freeze within a narrow range, set by what one broken constraint costs. For
/// other models the range runs from a typical flip's cost down to the smaller weights.
pub(super) fn beta_range(model: &Qubo) -> [f64; 2] {
    if let Some(penalty) = model.penalty() {
        return [2.0 / penalty, 4.0 / penalty];
    }
    let magnitudes = sorted_magnitudes(model);
    let Some(small) = small_among(&magnitudes) else { return [1.0, 1.0] };
    let squares: f64 = magnitudes.iter().map(|weight| weight * weight).sum();
    let hot = 1.0 / (squares / model.variables() as f64).sqrt();
    [hot, (8.0 / small).clamp(4.0 * hot, 100.0 * hot)]
}

/// The size that a tenth of the weights are below.
pub(super) fn small_weight(model: &Qubo) -> Option<f64> {
    small_among(&sorted_magnitudes(model))
}

fn small_among(sorted: &[f64]) -> Option<f64> {
    sorted.get(sorted.len() / 10).copied()
}

fn sorted_magnitudes(model: &Qubo) -> Vec<f64> {
    let mut magnitudes: Vec<f64> = model.magnitudes().collect();
    tiny_sort::stable::sort_by(&mut magnitudes, f64::total_cmp);
    magnitudes
}

/// Anneals of growing length, one after another, so that easy models end early.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    length: u64,
    done: u64,
}

impl Schedule {
    pub fn new(first_length: u64) -> Self {
        Self { length: first_length.max(1), done: 0 }
    }

    /// How far the present anneal has come, from 0 to 1.
    #[inline]
    pub fn position(&self) -> f64 {
        self.done as f64 / self.length as f64
    }

    /// Counts a flip, and returns whether a new anneal begins. It gets no more than `flips_left`.
    #[inline]
    pub fn tick(&mut self, flips_left: u64) -> bool {
        self.done += 1;
        let is_over = self.done >= self.length && flips_left > 0;
        if is_over {
            *self = Self::new((self.length + self.length / 2).min(flips_left));
        }
        is_over
    }
}
