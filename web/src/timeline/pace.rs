//! How fast a run is played.

use qpuzzle_core::Outcome;

const FASTEST_STEP_MS: u32 = 33;
/// A search with more steps skips those of its oracle, whose flicker would hide the growth.
const MAX_STEPS_WITH_ORACLE: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Tempo {
    /// After Solve, whose user is waiting for the result.
    Brisk,
    /// After Play, for a room to follow.
    Leisurely,
}

pub struct Pace {
    pub stride: u32,
    pub wait_ms: u32,
}

impl Pace {
    pub fn of(tempo: Tempo, outcome: &Outcome, last: u32) -> Self {
        let is_search = outcome.grover().is_some();
        let (whole_ms, slowest_step_ms) = match tempo {
            Tempo::Leisurely => (10_000, 1300),
            Tempo::Brisk if is_search || outcome.rounds().is_some() => (4000, 570),
            Tempo::Brisk if outcome.dynamics().is_some() => (2500, 400),
            Tempo::Brisk => (1500, 200),
        };
        let mut stride = last.div_ceil(whole_ms / FASTEST_STEP_MS).max(1);
        if is_search && last > MAX_STEPS_WITH_ORACLE {
            stride = stride.next_multiple_of(2);
        }
        let wait_ms = whole_ms / last.div_ceil(stride).max(1);
        Self { stride, wait_ms: wait_ms.min(slowest_step_ms) }
    }
}
