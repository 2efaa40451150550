//! A point that moves through a model one flip at a time, knowing what every flip would cost.
//!
//! Small whole-number weights take a fast path through dense rows. Other weights take the float
//! path through the model's own terms, and so does a sparse model, whose flips then touch only
//! their neighbours. No result depends on the SIMD width.

mod lows;
mod scan;
mod small;

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use crate::Qubo;
use lows::Lows;
use scan::LANES;
pub(crate) use small::SmallWeights;
use small::{SMALL_BAN, add_row};

/// For each variable, the energy change of flipping it, and 1 if it is 0 or -1 if it is 1.
#[derive(Clone, Debug)]
enum FlipCosts {
    /// The lowest is kept here too, since a float would be converted twice in each step.
    Small {
        costs: Vec<i16>,
        signs: Vec<i16>,
        lowest: i16,
    },
    Float {
        costs: Vec<f64>,
        signs: Vec<f64>,
        lows: Option<Lows>,
    },
}

#[derive(Clone, Copy)]
enum Path {
    Small { unit: f64 },
    Float,
    Sparse,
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
        let path = match model.small_weights() {
            Some(weights) => Path::Small { unit: weights.unit },
            None if model.is_sparse() => Path::Sparse,
            None => Path::Float,
        };
        Self::on_path(model, path, Level::new())
    }

    fn on_path(model: &Arc<Qubo>, path: Path, level: Level) -> Self {
        let small_unit = if let Path::Small { unit } = path { Some(unit) } else { None };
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
            Some(_) => (
                FlipCosts::Small {
                    costs: narrow(costs),
                    signs: narrow(signs),
                    lowest: lowest as i16,
                },
                SMALL_BAN.into(),
            ),
            None => {
                let mut lows = matches!(path, Path::Sparse).then(|| Lows::new(&costs));
                if let Some(lows) = &mut lows {
                    dispatch!(level, simd => lows.refresh(simd, &costs));
                }
                (FlipCosts::Float { costs, signs, lows }, 4.0 * model.flip_bound())
            }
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
            FlipCosts::Float { costs, lows, .. } => {
                costs[variable] -= self.ban;
                lows.iter_mut().for_each(|lows| lows.note_change(variable));
            }
        }
    }

    /// A sampler that chooses its SIMD code once for many steps can then call the `_with` methods.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Flips a variable that is not banned, and may ban it from flipping back.
    pub fn flip(&mut self, variable: usize, ban: bool) {
        dispatch!(self.level, simd => self.flip_with(simd, variable, ban));
    }

    #[inline(always)]
    pub fn flip_with<S: Simd>(&mut self, simd: S, variable: usize, ban: bool) {
        self.energy += self.cost(variable);
        self.bits[variable / 64] ^= 1 << (variable % 64);
        let FlipCosts::Small { costs, signs, lowest } = &mut self.costs else {
            return self.flip_floats(variable, ban);
        };
        let rows = self.model.small_weights().map_or(&[][..], |weights| &weights.rows);
        let row = &rows[variable * costs.len()..];
        let direction = signs[variable];
        costs[variable] = i16::from(ban) * SMALL_BAN - costs[variable];
        signs[variable] = -direction;
        *lowest = add_row(simd, costs, signs, row, direction);
        self.lowest = (*lowest).into();
    }

    fn flip_floats(&mut self, variable: usize, ban: bool) {
        let FlipCosts::Float { costs, signs, lows } = &mut self.costs else { return };
        let direction = signs[variable];
        costs[variable] = if ban { self.ban } else { 0.0 } - costs[variable];
        signs[variable] = -direction;
        self.model.each_coupling(variable, |j, w| costs[j] += direction * signs[j] * w);
        self.lowest = match lows {
            None => dispatch!(self.level, simd => scan::minimum(simd, costs)),
            Some(lows) => {
                lows.note_change(variable);
                self.model.each_coupling(variable, |j, _| lows.note_change(j));
                dispatch!(self.level, simd => lows.refresh(simd, costs))
            }
        };
    }

    /// The first variable of the lowest cost from `start` on, wrapping round at the end.
    pub fn cheapest_from(&self, start: usize) -> usize {
        dispatch!(self.level, simd => self.cheapest_with(simd, start))
    }

    #[inline(always)]
    pub fn cheapest_with<S: Simd>(&self, simd: S, start: usize) -> usize {
        let mut found = start;
        for from in [start, 0] {
            let mut stop_at = |variable| {
                found = variable;
                true
            };
            let is_found = match &self.costs {
                FlipCosts::Small { costs, lowest, .. } => {
                    scan::small(simd, costs, from, (*lowest).min(SMALL_BAN / 2), &mut stop_at)
                }
                FlipCosts::Float { .. } => self.scan(simd, from, self.lowest, &mut stop_at),
            };
            if is_found {
                break;
            }
        }
        found
    }

    /// Visits, in order, each variable whose flip costs at most `limit`.
    #[inline]
    pub fn each_within(&self, limit: f64, mut visit: impl FnMut(usize)) {
        let mut go_on = |variable| {
            visit(variable);
            false
        };
        dispatch!(self.level, simd => self.scan(simd, 0, limit / self.unit, &mut go_on));
    }

    #[inline(always)]
    fn scan<S: Simd>(
        &self,
        simd: S,
        start: usize,
        limit: f64,
        stop: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        match &self.costs {
            FlipCosts::Small { costs, .. } => {
                scan::small(simd, costs, start, (limit as i16).min(SMALL_BAN / 2), stop)
            }
            FlipCosts::Float { costs, lows: None, .. } => {
                scan::floats(simd, costs, start, limit, stop)
            }
            FlipCosts::Float { costs, lows: Some(lows), .. } => {
                lows.scan(simd, costs, start, limit, stop)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::sampler::examples::mixed_model;

    #[test]
    fn every_path_at_every_width_agrees_with_the_models_own_energy() {
        let mut rng = Rng::new(1);
        for variables in [1, 7, 32, 75] {
            let model = Arc::new(mixed_model(variables, &mut rng));
            let small = Path::Small { unit: model.small_weights().unwrap().unit };
            let paths = [small, Path::Float, Path::Sparse];
            let mut walks: Vec<Walk> = [Level::new(), Level::baseline()]
                .into_iter()
                .flat_map(|level| paths.map(|path| Walk::on_path(&model, path, level)))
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
                    let mut cheap = Vec::new();
                    walk.each_within(1.0, |variable| cheap.push(variable));
                    assert!(cheap.into_iter().eq((0..variables).filter(|&i| cost(i) <= 1.0)));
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
