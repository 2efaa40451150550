//! A point that moves through a model one flip at a time, knowing what every flip would cost.
//!
//! Small whole-number weights take the fast path: dense 16-bit rows, updated in SIMD. Other
//! weights take the float path through the model's own terms. Both give results that do not
//! depend on the SIMD width.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::Qubo;

/// Rows are padded to a whole number of the widest vectors.
const LANES: usize = 32;
/// Dense rows for more variables than this would pass 50 MB.
const MAX_DENSE_VARIABLES: usize = 5000;
/// Added to the cost of a banned flip, which hides it from the search for the lowest.
const SMALL_BAN: i16 = 1 << 14;

/// A model's couplers as dense rows of small multiples of one unit.
#[derive(Debug)]
pub(crate) struct SmallWeights {
    unit: f64,
    rows: Vec<i16>,
}

impl SmallWeights {
    pub fn of(model: &Qubo) -> Option<Self> {
        let variables = model.variables();
        if variables > MAX_DENSE_VARIABLES {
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

/// For each variable, the energy change of flipping it, and 1 if it is 0 or -1 if it is 1.
#[derive(Clone, Debug)]
enum FlipCosts {
    Small { costs: Vec<i16>, signs: Vec<i16> },
    Float { costs: Vec<f64>, signs: Vec<f64> },
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    model: Arc<Qubo>,
    level: Level,
    costs: FlipCosts,
    /// The energy of one unit of a stored cost.
    unit: f64,
    ban: f64,
    /// The lowest stored cost, as of the last flip.
    lowest: f64,
    energy: f64,
    /// One bit for each variable.
    bits: Vec<u64>,
}

impl Walk {
    /// Starts with every variable at 0.
    pub fn new(model: &Arc<Qubo>) -> Self {
        Self::on_path(model, model.small_weights().map(|weights| weights.unit), Level::new())
    }

    fn on_path(model: &Arc<Qubo>, small_unit: Option<f64>, level: Level) -> Self {
        let variables = model.variables();
        let unit = small_unit.unwrap_or(1.0);
        let mut costs: Vec<f64> = (0..variables).map(|i| model.linear(i) / unit).collect();
        let mut signs = vec![1.0; variables];
        costs.resize(variables.next_multiple_of(LANES), f64::INFINITY);
        signs.resize(costs.len(), 0.0);
        if small_unit.is_some() {
            costs.iter_mut().for_each(|cost| *cost = cost.round());
        }
        let lowest = costs.iter().copied().fold(f64::INFINITY, f64::min);
        let narrow = |values: Vec<f64>| values.into_iter().map(|value| value as i16).collect();
        let (costs, ban) = match small_unit {
            Some(_) => {
                (FlipCosts::Small { costs: narrow(costs), signs: narrow(signs) }, SMALL_BAN.into())
            }
            None => (FlipCosts::Float { costs, signs }, 4.0 * model.flip_bound()),
        };
        let (energy, bits) = (model.constant(), vec![0; variables.div_ceil(64)]);
        Self { model: model.clone(), level, costs, unit, ban, lowest, energy, bits }
    }

    pub fn model(&self) -> &Arc<Qubo> {
        &self.model
    }

    /// Kept up by addition, so it may carry rounding errors.
    pub fn energy(&self) -> f64 {
        self.energy
    }

    pub fn bits(&self) -> &[u64] {
        &self.bits
    }

    #[inline]
    pub fn is_one(&self, variable: usize) -> bool {
        self.bits[variable / 64] >> (variable % 64) & 1 == 1
    }

    /// Flips whatever differs from `ones`, which are sorted.
    pub fn move_to(&mut self, ones: &[u32]) {
        for variable in 0..self.model.variables() {
            if self.is_one(variable) != ones.binary_search(&(variable as u32)).is_ok() {
                self.flip(variable, false);
            }
        }
    }

    /// What flipping a variable that is not banned would add to the energy.
    #[inline]
    pub fn cost(&self, variable: usize) -> f64 {
        self.stored(variable) * self.unit
    }

    #[inline]
    pub fn lowest_cost(&self) -> f64 {
        self.lowest * self.unit
    }

    #[inline]
    fn stored(&self, variable: usize) -> f64 {
        match &self.costs {
            FlipCosts::Small { costs, .. } => costs[variable].into(),
            FlipCosts::Float { costs, .. } => costs[variable],
        }
    }

    /// Lifts a ban. The search for the lowest cost sees that after the next flip.
    #[inline]
    pub fn allow(&mut self, variable: usize) {
        match &mut self.costs {
            FlipCosts::Small { costs, .. } => costs[variable] -= SMALL_BAN,
            FlipCosts::Float { costs, .. } => costs[variable] -= self.ban,
        }
    }

    /// Flips a variable that is not banned, and may ban it from flipping back.
    #[inline]
    pub fn flip(&mut self, variable: usize, ban: bool) {
        self.energy += self.cost(variable);
        self.bits[variable / 64] ^= 1 << (variable % 64);
        self.lowest = match (&mut self.costs, self.model.small_weights()) {
            (FlipCosts::Small { costs, signs }, weights) => {
                let row = &weights.map_or(&[][..], |w| &w.rows)[variable * costs.len()..];
                let rises = signs[variable] > 0;
                costs[variable] = i16::from(ban) * SMALL_BAN - costs[variable];
                signs[variable] = -signs[variable];
                dispatch!(self.level, simd => add_row(simd, costs, signs, row, rises)).into()
            }
            (FlipCosts::Float { costs, signs }, _) => {
                let direction = signs[variable];
                costs[variable] = if ban { self.ban } else { 0.0 } - costs[variable];
                signs[variable] = -direction;
                self.model.each_coupling(variable, |j, w| costs[j] += direction * signs[j] * w);
                dispatch!(self.level, simd => minimum(simd, costs))
            }
        };
    }

    /// The first variable of the lowest cost from `start` on, wrapping round at the end.
    #[inline]
    pub fn cheapest_from(&self, start: usize) -> usize {
        let mut found = start;
        let mut stop_at = |variable| {
            found = variable;
            true
        };
        let _ =
            self.scan(start, self.lowest, &mut stop_at) || self.scan(0, self.lowest, &mut stop_at);
        found
    }

    /// Visits, in order, each variable whose flip costs at most `limit`.
    #[inline]
    pub fn each_within(&self, limit: f64, mut visit: impl FnMut(usize)) {
        self.scan(0, limit / self.unit, &mut |variable| {
            visit(variable);
            false
        });
    }

    #[inline]
    fn scan(&self, start: usize, limit: f64, stop: &mut impl FnMut(usize) -> bool) -> bool {
        match &self.costs {
            FlipCosts::Small { costs, .. } => {
                let limit = (limit as i16).min(SMALL_BAN / 2);
                dispatch!(self.level, simd => scan_small(simd, costs, start, limit, stop))
            }
            FlipCosts::Float { costs, .. } => {
                dispatch!(self.level, simd => scan_floats(simd, costs, start, limit, stop))
            }
        }
    }
}

/// The variables that are set in `bits`, in order.
pub(crate) fn ones_of(bits: &[u64]) -> Vec<u32> {
    let mut ones = Vec::new();
    for (first, mut word) in (0..).step_by(64).zip(bits.iter().copied()) {
        while word != 0 {
            ones.push(first + word.trailing_zeros());
            word &= word - 1;
        }
    }
    ones
}

/// Updates every cost for one flip, and returns the lowest, in a single pass.
#[inline(always)]
fn add_row<S: Simd>(simd: S, costs: &mut [i16], signs: &[i16], row: &[i16], rises: bool) -> i16 {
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

#[inline(always)]
fn minimum<S: Simd>(simd: S, costs: &[f64]) -> f64 {
    let mut lowest = [S::f64s::splat(simd, f64::INFINITY); 4];
    for block in costs.chunks_exact(4 * S::f64s::LEN) {
        for (lowest, vector) in lowest.iter_mut().zip(block.chunks_exact(S::f64s::LEN)) {
            *lowest = lowest.min(S::f64s::from_slice(simd, vector));
        }
    }
    lowest[0].min(lowest[1]).min(lowest[2].min(lowest[3])).reduce_min()
}

#[inline(always)]
fn scan_small<S: Simd>(
    simd: S,
    costs: &[i16],
    start: usize,
    limit: i16,
    stop: &mut impl FnMut(usize) -> bool,
) -> bool {
    scan::<S, S::i16s>(simd, costs, start, limit, stop)
}

#[inline(always)]
fn scan_floats<S: Simd>(
    simd: S,
    costs: &[f64],
    start: usize,
    limit: f64,
    stop: &mut impl FnMut(usize) -> bool,
) -> bool {
    scan::<S, S::f64s>(simd, costs, start, limit, stop)
}

/// Offers `stop` each position from `start` on whose cost is at most `limit`, until it says yes.
#[inline(always)]
fn scan<S: Simd, V: SimdBase<S>>(
    simd: S,
    costs: &[V::Element],
    start: usize,
    limit: V::Element,
    stop: &mut impl FnMut(usize) -> bool,
) -> bool {
    let limit = V::splat(simd, limit);
    let mut first = start - start % LANES;
    let mut wanted = u64::MAX << (start % LANES);
    for block in costs[first..].chunks_exact(LANES) {
        let mut hits = 0;
        for (place, vector) in block.chunks_exact(V::LEN).enumerate() {
            hits |= V::from_slice(simd, vector).simd_le(limit).to_bitmask() << (place * V::LEN);
        }
        hits &= std::mem::replace(&mut wanted, u64::MAX);
        while hits != 0 {
            if stop(first + hits.trailing_zeros() as usize) {
                return true;
            }
            hits &= hits - 1;
        }
        first += LANES;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Group, Rng, Terms};

    #[test]
    fn both_paths_at_every_width_agree_with_the_models_own_energy() {
        let mut rng = Rng::new(1);
        for variables in [1, 7, 32, 75] {
            let mut draw = |range: usize| rng.below(range) as u32;
            let model = Arc::new(Qubo::new(Terms {
                constant: 3.0,
                linear: (0..variables).map(|_| f64::from(draw(9)) - 4.0).collect(),
                pairs: (0..200)
                    .map(|_| (draw(variables), draw(variables), f64::from(draw(5)) - 2.0))
                    .collect(),
                groups: vec![Group {
                    weight: 1.0,
                    target: 2,
                    members: (0..variables as u32).step_by(3).collect(),
                }],
            }));
            let small = Some(model.small_weights().unwrap().unit);
            let mut walks: Vec<Walk> = [Level::new(), Level::baseline()]
                .into_iter()
                .flat_map(|level| [small, None].map(|unit| Walk::on_path(&model, unit, level)))
                .collect();
            for _ in 0..100 {
                let variable = rng.below(variables);
                let start = rng.below(variables);
                for walk in &mut walks {
                    walk.flip(variable, false);
                    let ones = ones_of(walk.bits());
                    let cost = |i: usize| {
                        let mut bits = walk.bits().to_vec();
                        bits[i / 64] ^= 1 << (i % 64);
                        model.energy(&ones_of(&bits)) - model.energy(&ones)
                    };
                    assert_eq!(walk.energy(), model.energy(&ones));
                    let order = (start..variables).chain(0..start);
                    assert_eq!(
                        Some(walk.cheapest_from(start)),
                        order.min_by_key(|&i| cost(i) as i64)
                    );
                }
            }
        }
    }
}
