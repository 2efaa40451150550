//! Random thresholds for Metropolis's rule, at temperature 1.
//!
//! A flip of cost c is to be taken with chance exp(-c/T). That is the chance that c is below T
//! times a number from the exponential distribution.

use std::sync::LazyLock;

use crate::Rng;

/// How many offers get their thresholds from one draw.
pub(super) const WIDTH: usize = 64;
/// The places at which a window may start. A flip that is rarer than one in this many is refused.
pub(super) const STARTS: usize = 1 << 12;
pub(super) const LENGTH: usize = STARTS + WIDTH;

/// So many thresholds are 0, which refuses even a flip that costs nothing. If all those were taken,
/// the fixed order of a sweep would only drive them round in circles.
const ZEROS: usize = STARTS / 16;

/// Evenly spaced quantiles, shuffled. It is filled at its first use, to keep it out of the page's
/// download.
pub(super) static THRESHOLDS: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let quantile = |place: usize| -libm::log((place as f64 + 0.5) / STARTS as f64);
    let mut table: Vec<f64> = (0..STARTS - ZEROS).map(quantile).collect();
    table.resize(STARTS, 0.0);
    Rng::new(0).shuffle(&mut table);
    // With the beginning repeated, each offer of a window meets every quantile equally often.
    table.extend_from_within(..WIDTH);
    table
});
