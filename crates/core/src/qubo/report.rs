//! What a sampler found, and the checker's verdict on it.

use std::sync::Arc;

use qpuzzle_anneal::Sample;
use qpuzzle_anneal::sampler::Snapshot;
use serde::{Deserialize, Serialize};

use super::{ChipLayout, Model, Variables};
use crate::hardware::Receipt;
use crate::words::energy;
use crate::{Answer, Detail, ModelKind, Offer, Outcome, Puzzle, Run, Setting};

/// A moment of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub step: u64,
    pub best_energy: f64,
    pub state: Snapshot,
}

/// A run as recorded for playing back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub variables: Arc<Variables>,
    /// Evenly spaced, and never empty. The last shows the best state.
    pub frames: Vec<Frame>,
    /// What one step is: a flip, a read, a round or a job.
    pub step_name: String,
    pub chip: Option<ChipLayout>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SampleReport {
    pub variable_count: usize,
    /// The lowest energy met, valid or not.
    pub best: Answer,
    pub energy: f64,
    pub steps: u64,
    pub subproblems: Option<u64>,
    pub replay: Option<Replay>,
    /// What D-Wave did, if it was asked.
    pub receipt: Option<Receipt>,
}

impl SampleReport {
    pub(crate) fn of(model: &Model, best: &Sample) -> Self {
        Self {
            variable_count: model.qubo.variables(),
            best: model.variables.answer(&best.ones),
            energy: best.energy,
            steps: 0,
            subproblems: None,
            replay: None,
            receipt: None,
        }
    }

    /// Has the puzzle's checker look at the best state, and words the result.
    pub(crate) fn judged(self, run: &Run, effort: &str) -> Outcome {
        let answer = Some(self.best.clone()).filter(|answer| run.puzzle.accepts(answer));
        let reason = if answer.is_some() && !matches!(run.puzzle, Puzzle::Model(_)) {
            format!("energy {} after {effort}", energy(self.energy))
        } else {
            format!("the lowest energy in {effort} was {}", energy(self.energy))
        };
        let could_be_stronger =
            run.puzzle.as_tiling().is_some() && run.settings.model == ModelKind::Paper;
        let offer = (answer.is_none() && could_be_stronger)
            .then(|| Offer::new("Try the strong model", [Setting::Model(ModelKind::Strong)]));
        Outcome { offer, ..Outcome::new(answer, reason, Detail::Sampled(self)) }
    }
}
