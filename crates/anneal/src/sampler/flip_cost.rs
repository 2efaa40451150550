//! What kind of landscape an objective has, judged by what a flip costs in a random state.

use crate::Terms;

/// Past this many variables, the settings for puzzles stop finding an objective's lowest energy.
pub const LARGEST_SMALL: usize = 256;

/// Whether a model has no squared sums and is large.
pub fn is_large_objective(terms: &Terms) -> bool {
    terms.groups.is_empty() && terms.linear.len() > LARGEST_SMALL
}

/// Whether an objective is best annealed by sweeps. One that is small, or is mostly penalties, has
/// few open flips, and the annealers that list them skip its long waits.
pub fn suits_sweeps(linear: &[f64], pairs: &[(u32, u32, f64)]) -> bool {
    const MOST_BIAS: f64 = 2.0;
    linear.len() > LARGEST_SMALL && {
        let FlipCost { bias, spread } = FlipCost::of_weights(linear, pairs);
        bias <= MOST_BIAS * spread
    }
}

/// What setting a variable costs in a random state, as root mean squares over the variables.
pub(super) struct FlipCost {
    /// Its mean.
    bias: f64,
    /// Its standard deviation.
    spread: f64,
}

impl FlipCost {
    pub fn of(terms: &Terms) -> Self {
        Self::of_weights(&terms.linear, &terms.pairs)
    }

    fn of_weights(linear: &[f64], pairs: &[(u32, u32, f64)]) -> Self {
        let mut means = linear.to_vec();
        let mut variances = 0.0;
        for &(i, j, weight) in pairs {
            means[i as usize] += weight / 2.0;
            means[j as usize] += weight / 2.0;
            variances += weight * weight / 2.0;
        }
        let root_mean = |total: f64| (total / linear.len().max(1) as f64).sqrt();
        let bias = root_mean(means.iter().map(|mean| mean * mean).sum());
        Self { bias, spread: root_mean(variances) }
    }

    pub fn typical(&self) -> f64 {
        let typical = libm::hypot(self.bias, self.spread);
        if typical > 0.0 { typical } else { 1.0 }
    }
}
