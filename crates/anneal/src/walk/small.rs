//! The fast path for small whole-number weights: dense 16-bit rows, updated in SIMD.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::scan::LANES;
use crate::{Group, Qubo};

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
        let [smallest, largest] = model.magnitude_range();
        // A looser test would take a huge penalty plus a small cost for the penalty alone.
        let is_multiple = |weight: f64, unit: f64| {
            let units = weight / unit;
            (units - units.round()).abs() < (64.0 * f64::EPSILON * units).min(1e-12)
        };
        let unit = (1..=20).map(|parts| smallest / f64::from(parts)).find(|&unit| {
            smallest == largest || model.magnitudes().all(|weight| is_multiple(weight, unit))
        })?;
        if model.flip_bound() / unit >= f64::from(SMALL_BAN / 2) {
            return None;
        }
        let width = variables.next_multiple_of(LANES);
        // Half a unit before the cast rounds without a call to `round`.
        let in_units = |weight: f64| (weight / unit + 0.5_f64.copysign(weight)) as i16;
        let shares = GroupShares::of(model, width, in_units);
        let mut rows = vec![0; variables * width];
        dispatch!(Level::new(), _simd => for (variable, row) in rows.chunks_exact_mut(width.max(1)).enumerate() {
            for &group in model.groups_of(variable) {
                shares.add(group as usize, row);
            }
            for &(other, weight) in model.neighbours(variable) {
                row[other as usize] += in_units(weight);
            }
            row[variable] = 0;
        });
        Some(Self { unit, rows })
    }
}

/// What each squared sum adds to the row of each of its members.
struct GroupShares<'a> {
    groups: &'a [Group],
    amounts: Vec<i16>,
    /// A large group has a row of its own, since adding that is quicker than visiting its members.
    /// The others' are empty.
    rows: Vec<Vec<i16>>,
}

impl<'a> GroupShares<'a> {
    fn of(model: &'a Qubo, width: usize, in_units: impl Fn(f64) -> i16) -> Self {
        let groups = &model.terms().groups[..];
        let amounts: Vec<i16> = groups.iter().map(|group| in_units(2.0 * group.weight)).collect();
        let row_of = |(group, &amount): (&Group, &i16)| {
            if group.members.len() < width / LANES {
                return Vec::new();
            }
            let mut row = vec![0; width];
            group.members.iter().for_each(|&member| row[member as usize] = amount);
            row
        };
        let rows = groups.iter().zip(&amounts).map(row_of).collect();
        Self { groups, amounts, rows }
    }

    #[inline(always)]
    fn add(&self, group: usize, row: &mut [i16]) {
        if self.rows[group].is_empty() {
            let members = &self.groups[group].members;
            members.iter().for_each(|&member| row[member as usize] += self.amounts[group]);
        }
        row.iter_mut().zip(&self.rows[group]).for_each(|(sum, share)| *sum += share);
    }
}

/// Updates every cost for one flip, and returns the lowest, in a single pass.
#[inline(always)]
pub(super) fn add_row<S: Simd>(
    simd: S,
    costs: &mut [i16],
    signs: &[i16],
    row: &[i16],
    direction: i16,
) -> i16 {
    let lanes = S::i16s::LEN;
    let mut lowest = S::i16s::splat(simd, i16::MAX);
    let terms = signs.chunks_exact(lanes).zip(row.chunks_exact(lanes));
    for (costs, (signs, row)) in costs.chunks_exact_mut(lanes).zip(terms) {
        let change = S::i16s::from_slice(simd, signs) * direction * S::i16s::from_slice(simd, row);
        let old = S::i16s::from_slice(simd, costs);
        let new = old + change;
        new.store_slice(costs);
        lowest = lowest.min(new);
    }
    lowest.reduce_min()
}
