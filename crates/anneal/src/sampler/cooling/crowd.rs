//! 64 independent states of a model whose couplers all have one size, such as an unweighted graph.
//!
//! A variable's 64 spins are the bytes of one vector. So one addition for each neighbour tells what
//! its flip costs in every state, and no branch depends on a spin.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64};

use super::thresholds::{LENGTH, STARTS, THRESHOLDS, WIDTH};
use super::{Melt, State};
use crate::rows::Rows;
use crate::{Ising, Qubo, Rng};

/// The thresholds are rounded anew when the temperature has changed by this share.
const RETABLE_AT: f64 = 0.005;

/// One variable in every state, as +1 or -1.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Spins([i8; WIDTH]);

/// A variable's place in the model. Its *pull* is its bias, plus the spins of its friends, less those
/// of its foes. A flip costs the spin times the pull, in units.
struct Site {
    variable: usize,
    bias: i8,
}

pub(super) struct Crowd {
    level: Level,
    /// In the order of a sweep: by their number of neighbours, so that the processor can foresee
    /// the length of each loop.
    sites: Vec<Site>,
    /// For each site, the variables that would rather agree with it, and those that would not.
    friends: Rows<u32>,
    foes: Rows<u32>,
    unit: f64,
    constant: f64,
    spins: Vec<Spins>,
    /// In units, for the temperature `tabled_at`.
    thresholds: Vec<i8>,
    tabled_at: f64,
}

impl Crowd {
    /// There is none unless every flip costs a whole number of units that fits in a byte.
    pub fn of(model: &Qubo) -> Option<Self> {
        let size = model.terms().pairs.first()?.2.abs();
        let has_one_size = model.terms().pairs.iter().all(|pair| pair.2.abs() == size);
        if !has_one_size || !model.terms().groups.is_empty() {
            return None;
        }
        let Ising { constant, h, j } = Ising::of(model);
        let coupling = size / 4.0;
        let degree = |variable: usize| model.neighbours(variable).len();
        let site = |(variable, field): (usize, &f64)| {
            let bias = -field / coupling;
            let fits = bias.abs() + (degree(variable) as f64) < f64::from(i8::MAX);
            (fits && bias.fract() == 0.0).then_some(Site { variable, bias: bias as i8 })
        };
        let mut sites: Vec<Site> = h.iter().enumerate().map(site).collect::<Option<_>>()?;
        tiny_sort::stable::sort_by_key(&mut sites, |site| degree(site.variable));

        let mut place_of = vec![0; sites.len()];
        (0..).zip(&sites).for_each(|(place, site)| place_of[site.variable] = place);
        let partners = |are_foes: bool| {
            let pairs = j.iter().filter(|pair| (pair.2 > 0.0) == are_foes);
            let places = pairs.map(|&(a, b, _)| [a, b].map(|end| place_of[end as usize]));
            Rows::filed(sites.len(), places.flat_map(|[a, b]| [(a, b), (b, a)]))
        };
        Some(Self {
            level: Level::new(),
            friends: partners(false),
            foes: partners(true),
            unit: 2.0 * coupling,
            constant,
            spins: vec![Spins([1; WIDTH]); sites.len()],
            sites,
            thresholds: vec![0; LENGTH],
            tabled_at: 0.0,
        })
    }

    fn table_for(&mut self, temperature: f64) {
        let scale = temperature / self.unit;
        for (rounded, threshold) in self.thresholds.iter_mut().zip(THRESHOLDS.iter()) {
            // A whole cost is below a number exactly if it is below the next whole number.
            *rounded = if *threshold > 0.0 { (threshold * scale + 1.0) as i8 } else { 0 };
        }
        self.tabled_at = temperature;
    }

    #[inline(always)]
    fn spins_at<S: Simd>(&self, simd: S, place: usize) -> i8x64<S> {
        i8x64::from_slice(simd, &self.spins[place].0)
    }

    /// What flipping one site would cost in each state, in units.
    #[inline(always)]
    fn costs<S: Simd>(&self, simd: S, place: usize) -> i8x64<S> {
        let mut pull = i8x64::splat(simd, self.sites[place].bias);
        for &friend in &self.friends[place] {
            pull += self.spins_at(simd, friend as usize);
        }
        for &foe in &self.foes[place] {
            pull -= self.spins_at(simd, foe as usize);
        }
        self.spins_at(simd, place).simd_lt(0).select(-pull, pull)
    }

    /// The energy of each state.
    fn energies(&self) -> [f64; WIDTH] {
        // The costs of all flips count each coupler twice, and each bias once.
        let mut totals = [0_i32; WIDTH];
        dispatch!(self.level, simd => {
            for (place, site) in self.sites.iter().enumerate() {
                let costs = self.costs(simd, place).to_array();
                for ((total, cost), spin) in totals.iter_mut().zip(costs).zip(self.spins[place].0) {
                    *total += i32::from(cost) + i32::from(site.bias) * i32::from(spin);
                }
            }
        });
        totals.map(|total| self.constant - self.unit * f64::from(total) / 4.0)
    }

    fn bits_of(&self, state: usize) -> Vec<u64> {
        let mut bits = vec![0; self.sites.len().div_ceil(64)];
        for (Site { variable, .. }, spins) in self.sites.iter().zip(&self.spins) {
            bits[variable / 64] |= u64::from(spins.0[state] > 0) << (variable % 64);
        }
        bits
    }
}

impl Melt for Crowd {
    fn restart(&mut self, rng: &mut Rng) {
        for spins in &mut self.spins {
            let coins = rng.coins();
            spins.0 = std::array::from_fn(|state| if coins >> state & 1 == 1 { 1 } else { -1 });
        }
    }

    fn sweep(&mut self, temperature: f64, rng: &mut Rng) {
        if (temperature - self.tabled_at).abs() > RETABLE_AT * temperature {
            self.table_for(temperature);
        }
        dispatch!(self.level, simd => {
            for place in 0..self.sites.len() {
                let bars = i8x64::from_slice(simd, &self.thresholds[rng.below(STARTS)..][..WIDTH]);
                let spins = self.spins_at(simd, place);
                let flips = self.costs(simd, place).simd_lt(bars);
                flips.select(-spins, spins).store_slice(&mut self.spins[place].0);
            }
        });
    }

    fn lowest(&self) -> State {
        let energies = self.energies();
        let lowest = (0..WIDTH).min_by(|&a, &b| energies[a].total_cmp(&energies[b])).unwrap_or(0);
        State { energy: energies[lowest], bits: self.bits_of(lowest) }
    }

    fn knows_its_energy(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sampler::examples::ones_after_flip;
    use crate::walk::ones_of;

    /// A ring with chords, couplings of both signs, and fields.
    fn glass(field_unit: f64) -> Qubo {
        let mut rng = Rng::new(2);
        let h = (0..40).map(|_| field_unit * (rng.below(5) as f64 - 2.0)).collect();
        let ring = (0..40).map(|spin| [spin, (spin + 1) % 40]);
        let ends = ring.chain((0..10).map(|spin| [spin, 3 * spin + 7]));
        let j = ends.map(|[a, b]| (a, b, if rng.coin() { 0.5 } else { -0.5 })).collect();
        Ising { constant: 3.0, h, j }.to_qubo()
    }

    #[test]
    fn each_state_at_every_width_moves_as_it_would_alone() {
        let model = glass(0.5);
        for level in [Level::new(), Level::baseline()] {
            let mut crowd = Crowd { level, ..Crowd::of(&model).unwrap() };
            crowd.restart(&mut Rng::new(1));
            let before: Vec<_> = (0..WIDTH).map(|state| ones_of(&crowd.bits_of(state))).collect();
            crowd.sweep(1.3, &mut Rng::new(3));

            for (state, mut ones) in before.into_iter().enumerate() {
                let mut rng = Rng::new(3);
                for site in &crowd.sites {
                    let flipped = ones_after_flip(&ones, site.variable);
                    let cost = model.energy(&flipped) - model.energy(&ones);
                    if cost < 1.3 * THRESHOLDS[rng.below(STARTS) + state] {
                        ones = flipped;
                    }
                }
                assert_eq!(ones_of(&crowd.bits_of(state)), ones);
                assert_eq!(crowd.energies()[state], model.energy(&ones));
            }
        }
    }

    #[test]
    fn costs_that_are_not_whole_or_would_overflow_a_byte_get_no_crowd() {
        assert!(Crowd::of(&glass(0.2)).is_none());
        let star = |rays| {
            let j = (1..=rays).map(|ray| (0, ray, 1.0)).collect();
            Ising { constant: 0.0, h: vec![0.0; rays as usize + 1], j }.to_qubo()
        };
        assert!(Crowd::of(&star(126)).is_some());
        assert!(Crowd::of(&star(128)).is_none());
    }
}
