//! Refuses work that would take too long, as soon as its pace shows that. No clock is read, so the
//! same circuits are refused on every device.

use crate::unchecked::Unchecked;

/// In the simulators' units, which are about a nanosecond each.
const MAX_WORK: f64 = 6e10;
/// Less work than this says little about the rest.
const LEAST_SAMPLE: u64 = 200_000_000;

/// `share` is the part of the whole that the work so far has done.
pub(super) fn check(work: u64, share: f64) -> Result<(), Unchecked> {
    let would_overrun = work > LEAST_SAMPLE && work as f64 > MAX_WORK * share;
    if would_overrun { Err(Unchecked::TooMuchWork) } else { Ok(()) }
}
