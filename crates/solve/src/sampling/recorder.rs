//! Keeps evenly spaced moments of a run for its replay, however long the run turns out to be.

use qpuzzle_anneal::sampler::Snapshot;

use super::stack::Measurement;
use crate::report::sampling::{Frame, Phase};

const MAX_MOMENTS: usize = 240;

pub(super) struct Recorder {
    moments: Vec<Moment>,
    /// The steps between moments. It doubles whenever there are too many.
    stride: u64,
}

/// The frames that lead up to the end of one step.
struct Moment {
    step: u64,
    frames: Vec<Frame>,
}

impl Recorder {
    pub fn new(start: Frame) -> Self {
        Self { moments: vec![Moment { step: 0, frames: vec![start] }], stride: 1 }
    }

    pub fn steps_to_next(&self, step: u64) -> u64 {
        self.stride - step % self.stride
    }

    pub fn wants(&self, step: u64) -> bool {
        step.is_multiple_of(self.stride) && !self.has(step)
    }

    fn has(&self, step: u64) -> bool {
        self.moments.last().is_some_and(|moment| moment.step == step)
    }

    /// The run's last moment is kept whatever the stride.
    pub fn keep(&mut self, step: u64, frames: Vec<Frame>, is_last: bool) {
        self.moments.push(Moment { step, frames });
        if self.moments.len() > MAX_MOMENTS && !is_last {
            self.stride *= 2;
            self.moments.retain(|moment| moment.step.is_multiple_of(self.stride));
        }
    }

    pub fn frames_up_to(&self, result: Frame) -> Vec<Frame> {
        let frames = self.moments.iter().flat_map(|moment| moment.frames.iter().cloned());
        frames.chain([result]).collect()
    }
}

/// The frames of a sub-problem that was measured: its pieces are lifted, the quantum state evolves,
/// and a sample lands. `best_before` is the lowest energy until then.
pub(super) fn frames_of(measurement: &Measurement, best_before: f64, after: Frame) -> Vec<Frame> {
    let Measurement { before, glimpses, sample } = measurement;
    let earlier = |phase| Frame {
        step: after.step - 1,
        best_energy: best_before.min(before.energy),
        state: Snapshot { current: before.clone(), ..after.state.clone() },
        phase: Some(phase),
    };
    let mut frames = vec![earlier(Phase::Lifted)];
    frames.extend(glimpses.iter().cloned().map(Phase::Evolving).map(earlier));
    frames.push(Frame { phase: Some(Phase::Measured(sample.clone())), ..after });
    frames
}
