//! The temperatures of one cooling, fitted to the model.

use crate::Qubo;
use crate::sampler::flip_cost::FlipCost;

/// The temperature falls in a straight line from `hot` towards `warm`, where a model's answer takes
/// shape. Near the end it bends down to `cold`, at which even the small weights freeze.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    hot: f64,
    warm: f64,
    cold: f64,
}

impl Ramp {
    pub fn of(model: &Qubo) -> Self {
        if let Some(penalty) = model.penalty() {
            return Self { hot: penalty / 2.0, warm: penalty / 4.0, cold: penalty / 8.0 };
        }
        // A spin glass starts to freeze at just under half of what a flip typically costs.
        let hot = 0.43 * FlipCost::of(model.terms()).typical();
        let warm = hot / 10.0;
        let cold = small_weight(model).map_or(warm, |small| warm.min(small / 8.0));
        Self { hot, warm, cold }
    }

    /// `position` runs from 0 to 1.
    pub fn at(self, position: f64) -> f64 {
        let straight = self.hot + (self.warm - self.hot) * position;
        straight * libm::pow(self.cold / self.warm, position * position * position)
    }
}

/// The size that about a tenth of the weights are below, judged by a few hundred of them.
fn small_weight(model: &Qubo) -> Option<f64> {
    const SAMPLE: usize = 256;
    let stride = 1 + (model.variables() + model.terms().pairs.len()) / SAMPLE;
    let mut sizes: Vec<f64> = model.magnitudes().step_by(stride).collect();
    tiny_sort::stable::sort_by(&mut sizes, f64::total_cmp);
    sizes.get(sizes.len() / 10).copied()
}
