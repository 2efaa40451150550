//! The fast path for small whole-number weights: dense 16-bit rows, updated in SIMD.

use fearless_simd::prelude::*;

use super::scan::LANES;
use crate::Qubo;

/// Dense rows for more variables than this would pass 50 MB.
const MAX_DENSE_VARIABLES: usize = 5000;
/// Added to the cost of a banned flip, which hides it from the search for the lowest.
pub(super) const SMALL_BAN: i16 = 1 << 14;

/// A model's couplers as dense rows of small multiples of one unit.
#[derive(Debug)]
pub(crate) struct SmallWeights {
    pub(super) unit: f64,
    pub(super) rows: Vec<i16>,
}

impl SmallWeights {
    pub fn of(model: &Qubo) -> Option<Self> {
        let variables = model.variables();
        if variables > MAX_DENSE_VARIABLES || model.is_sparse() {
            return None;
        }
        let smallest = model.magnitudes().reduce(f64::min).unwrap_or(1.0);
        // A looser test would take a huge penalty plus a small cost for the penalty alone.
        let is_multiple = |weight: f64, unit: f64| {
            let units = weight / unit;
            (units - units.round()).abs() < (64.0 * f64::EPSILON * units).min(1e-12)
        };
        let unit = (1..=20)
            .map(|parts| smallest / f64::from(parts))
            .find(|&unit| model.magnitudes().all(|weight| is_multiple(weight, unit)))?;
        if model.flip_bound() / unit >= f64::from(SMALL_BAN / 2) {
            return None;
        }
        let width = variables.next_multiple_of(LANES);
        let mut rows = vec![0; variables * width];
        for variable in 0..variables {
            let row = &mut rows[variable * width..][..width];
            // Half a unit before the cast rounds without a call to `round`.
            model.each_coupling(variable, |j, w| row[j] += (w / unit + 0.5_f64.copysign(w)) as i16);
        }
        Some(Self { unit, rows })
    }
}

/// Updates every cost for one flip, and returns the lowest, in a single pass.
#[inline(always)]
pub(super) fn add_row<S: Simd>(simd: S, costs: &mut [i16], signs: &[i16], row: &[i16], rises: bool) -> i16 {
    let lanes = S::i16s::LEN;
    let mut lowest = S::i16s::splat(simd, i16::MAX);
    let terms = signs.chunks_exact(lanes).zip(row.chunks_exact(lanes));
    for (costs, (signs, row)) in costs.chunks_exact_mut(lanes).zip(terms) {
        let change = S::i16s::from_slice(simd, signs) * S::i16s::from_slice(simd, row);
        let old = S::i16s::from_slice(simd, costs);
        let new = if rises { old + change } else { old - change };
        new.store_slice(costs);
        lowest = lowest.min(new);
    }
    lowest.reduce_min()
}

