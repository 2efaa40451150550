//! What a measurement of a wave would give, summed up in one pass.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::{Diagonal, LANES, Lanes, ROW, Wave};

const LIKELIEST: usize = 8;
/// A state with no more probability than this is never among the likeliest.
const NEGLIGIBLE: f64 = 1e-15;
/// This factor keeps rounding from reshuffling states that are equally likely.
const CLEARLY_MORE: f64 = 1.0 + 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Census {
    pub mean_energy: f64,
    /// For each qubit, the probability that it is 1.
    pub marginals: Vec<f64>,
    /// The likeliest first.
    pub likeliest: Vec<Chance>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub state: usize,
    pub probability: f64,
}

/// The probabilities of one row.
struct RowSums {
    total: f64,
    energy: f64,
    highest: f64,
}

impl Census {
    pub fn of(wave: &Wave, cost: &Diagonal) -> Self {
        let mut census = Self { mean_energy: 0.0, marginals: Vec::new(), likeliest: Vec::new() };
        // The sums over columns give the low bits' marginals, and those over rows the high bits'.
        let mut columns = [0.0; ROW];
        let mut rows = Vec::new();
        let mut bar = NEGLIGIBLE;
        cost.each_row(&mut |first, energies| {
            let sums = dispatch!(Level::new(), simd => {
                sum_row(simd, &wave.re[first..], &wave.im[first..], energies, &mut columns)
            });
            rows.push(sums.total);
            census.mean_energy += sums.energy;
            if sums.highest > bar {
                let states = first..first + energies.len();
                for (state, probability) in (first..).zip(wave.probabilities_of(states)) {
                    if probability > bar {
                        bar = census.rank(Chance { state, probability });
                    }
                }
            }
        });
        census.add_marginals(&mut rows);
        census.add_marginals(&mut columns[..ROW.min(wave.states)]);
        census
    }

    /// Puts a state among the likeliest, and returns what the next must beat.
    fn rank(&mut self, new: Chance) -> f64 {
        let bar = |other: &Chance| other.probability * CLEARLY_MORE;
        let place = self.likeliest.partition_point(|other| new.probability <= bar(other));
        self.likeliest.insert(place, new);
        self.likeliest.truncate(LIKELIEST);
        self.likeliest.get(LIKELIEST - 1).map_or(NEGLIGIBLE, bar)
    }

    /// Folds a distribution in half for each of its bits, from the highest down.
    #[inline(never)]
    fn add_marginals(&mut self, mut probabilities: &mut [f64]) {
        while probabilities.len() > 1 {
            let (zeros, ones) = probabilities.split_at_mut(probabilities.len() / 2);
            let mut marginal = 0.0;
            for (zero, one) in zeros.iter_mut().zip(ones) {
                marginal += *one;
                *zero += *one;
            }
            self.marginals.push(marginal);
            probabilities = zeros;
        }
    }
}

/// Also adds each probability to its column.
#[inline(always)]
fn sum_row<S: Simd>(
    simd: S,
    re: &[f64],
    im: &[f64],
    energies: &[f64],
    columns: &mut [f64; ROW],
) -> RowSums {
    let mut short = [0.0; LANES];
    let energies: &[Lanes] = match energies.as_chunks() {
        ([], few) => {
            short[..few.len()].copy_from_slice(few);
            std::slice::from_ref(&short)
        }
        (whole, _) => whole,
    };
    let mut total = f64x8::splat(simd, 0.0);
    let mut energy = total;
    let mut highest = total;
    let amplitudes = re.as_chunks().0.iter().zip(im.as_chunks().0);
    for ((energies, column), (re, im)) in
        energies.iter().zip(columns.as_chunks_mut().0).zip(amplitudes)
    {
        let re = f64x8::load_array_ref(simd, re);
        let im = f64x8::load_array_ref(simd, im);
        let probabilities = re * re + im * im;
        total += probabilities;
        energy += probabilities * f64x8::load_array_ref(simd, energies);
        highest = highest.max(probabilities);
        (f64x8::load_array_ref(simd, column) + probabilities).store_array(column);
    }
    RowSums {
        total: total.iter().sum(),
        energy: energy.iter().sum(),
        highest: highest.reduce_max(),
    }
}
