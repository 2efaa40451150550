//! How fast a run is played.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::report::sampling::{Frame, Phase};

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

/// The step to go on to, and when.
pub struct Pace {
    pub next: u32,
    pub wait_ms: u32,
}

impl Pace {
    pub fn of(tempo: Tempo, outcome: &Outcome, step: u32, last: u32) -> Self {
        let frames = outcome.replay().map_or(&[][..], |replay| &replay.frames);
        if let Some(last_lift) = frames.iter().rposition(|it| it.phase == Some(Phase::Lifted)) {
            return Self::of_patches(tempo, frames, step as usize, last_lift);
        }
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
        Self {
            next: (step / stride * stride + stride).min(last),
            wait_ms: wait_ms.min(slowest_step_ms),
        }
    }

    /// A patch cannot be followed at speed. So Play shows every one slowly, while Solve hurries
    /// through the measurements and shows only the last patch in full.
    fn of_patches(tempo: Tempo, frames: &[Frame], step: usize, last_lift: usize) -> Self {
        const HURRIED_STEPS: usize = 16;
        if tempo == Tempo::Brisk && step < last_lift {
            let from = step + last_lift.div_ceil(HURRIED_STEPS);
            let next = (from..last_lift).find(|&next| !frames[next].is_under_way());
            return Self { next: next.unwrap_or(last_lift) as u32, wait_ms: FASTEST_STEP_MS };
        }
        let is_evolving = matches!(frames[step].phase, Some(Phase::Evolving(_)));
        let wait_ms = match (tempo, is_evolving) {
            (Tempo::Brisk, true) => 70,
            (Tempo::Brisk, false) | (Tempo::Leisurely, true) => 170,
            (Tempo::Leisurely, false) => 650,
        };
        Self { next: step as u32 + 1, wait_ms }
    }
}
