//! One state of any model. A flip touches only the neighbours of its variable.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::thresholds::{STARTS, THRESHOLDS, WIDTH};
use super::{Melt, State};
use crate::sampler::replica::Replica;
use crate::{Qubo, Rng};

pub(super) struct Loner {
    model: Arc<Qubo>,
    level: Level,
    replica: Replica,
    /// For each variable, whether it has a partner further on in its block.
    bears_on_block: Vec<bool>,
}

impl Loner {
    pub fn new(model: Arc<Qubo>) -> Self {
        let has_groups = !model.terms().groups.is_empty();
        let mut bears_on_block = vec![has_groups; model.variables()];
        for &(first, second, _) in &model.terms().pairs {
            bears_on_block[first as usize] |= first / WIDTH as u32 == second / WIDTH as u32;
        }
        Self { replica: Replica::empty(&model), model, level: Level::new(), bears_on_block }
    }

    /// Offers a flip to each variable from `first` on, one for each threshold.
    #[inline(always)]
    fn offer_block<S: Simd>(&mut self, simd: S, first: usize, thresholds: &[f64], heat: f64) {
        let mut open = self.open_flips(simd, first, thresholds, heat);
        while open != 0 {
            let place = open.trailing_zeros() as usize;
            let variable = first + place;
            self.replica.flip(variable, &self.model);
            open &= open - 1;
            if self.bears_on_block[variable] {
                // The flip has changed what some of the later offers cost.
                open = self.open_flips(simd, first, thresholds, heat) & (u64::MAX - 1) << place;
            }
        }
    }

    /// A bit for each variable of a block whose flip costs less than its threshold.
    #[inline(always)]
    fn open_flips<S: Simd>(&self, simd: S, first: usize, thresholds: &[f64], heat: f64) -> u64 {
        let fields = &self.replica.fields[first..][..WIDTH];
        let signs = &self.replica.signs[first..][..WIDTH];
        let thresholds = &thresholds[..WIDTH];
        let mut open = 0;
        for place in (0..WIDTH).step_by(S::f64s::LEN) {
            let part = place..place + S::f64s::LEN;
            let costs = S::f64s::from_slice(simd, &fields[part.clone()])
                * S::f64s::from_slice(simd, &signs[part.clone()]);
            let bars = S::f64s::from_slice(simd, &thresholds[part]) * heat;
            open |= costs.simd_lt(bars).to_bitmask() << place;
        }
        open
    }
}

impl Melt for Loner {
    fn restart(&mut self, rng: &mut Rng) {
        // The answers of a model of constraints are sparse.
        self.replica = match self.model.penalty() {
            Some(_) => Replica::empty(&self.model),
            None => Replica::random(&self.model, rng),
        };
    }

    fn sweep(&mut self, temperature: f64, rng: &mut Rng) {
        let table = &THRESHOLDS[..];
        dispatch!(self.level, simd => {
            for first in (0..self.model.variables()).step_by(WIDTH) {
                self.offer_block(simd, first, &table[rng.below(STARTS)..], temperature);
            }
        });
    }

    fn lowest(&self) -> State {
        State { energy: self.replica.energy, bits: self.replica.bits.clone() }
    }

    fn knows_its_energy(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sampler::examples::{mixed_model, ones_after_flip};
    use crate::walk::ones_of;

    #[test]
    fn a_sweep_at_every_width_is_one_offer_after_another() {
        for level in [Level::new(), Level::baseline()] {
            let model = Arc::new(mixed_model(150, &mut Rng::new(1)));
            let mut loner = Loner { level, ..Loner::new(model.clone()) };
            let mut ones = Vec::new();
            for seed in 0..5 {
                loner.sweep(3.0, &mut Rng::new(seed));

                let mut rng = Rng::new(seed);
                let mut start = 0;
                for variable in 0..model.variables() {
                    if variable % WIDTH == 0 {
                        start = rng.below(STARTS);
                    }
                    let flipped = ones_after_flip(&ones, variable);
                    let cost = model.energy(&flipped) - model.energy(&ones);
                    if cost < 3.0 * THRESHOLDS[start + variable % WIDTH] {
                        ones = flipped;
                    }
                }
                assert_eq!(ones_of(&loner.lowest().bits), ones);
                assert_eq!(loner.lowest().energy, model.energy(&ones));
            }
        }
    }
}
