//! What a sampler found, on this device or on D-Wave.

use std::sync::Arc;

use qpuzzle_anneal::Sample;
use qpuzzle_anneal::chip::Topology;
use qpuzzle_anneal::sampler::Snapshot;
use qpuzzle_puzzle::Choice;
use serde::{Deserialize, Serialize};

use super::receipt::Receipt;
use crate::alternatives;
use crate::model::Legend;

alternatives! {
    /// How a QUBO is cut into sub-problems.
    Splitting {
        None = 0, "none", "None: the whole model";
        Qbsolv = 1, "qbsolv", "qbsolv";
        Region = 2, "region", "Region around a gap";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SampleReport {
    pub variable_count: usize,
    /// None if the run ended before it had any sample.
    pub lowest: Option<Lowest>,
    /// Whether the problem has an objective, so that a lower energy may always exist.
    pub has_objective: bool,
    pub steps: u64,
    /// What one step is: a flip, a sweep, a read, a round or a job.
    pub step_name: String,
    pub subproblems: Option<u64>,
    /// What a split took, if its sub-problems were answered by shots.
    pub spent: Option<Spent>,
    /// How guessing fared in the place of a quantum sub-solver.
    pub control: Option<Control>,
    pub replay: Option<Replay>,
    /// What D-Wave did, if it was asked.
    pub receipt: Option<Receipt>,
}

impl SampleReport {
    /// Whether it ended through a fault or an interruption, and not for want of a better model.
    pub fn was_cut_short(&self) -> bool {
        self.receipt.as_ref().is_some_and(|it| it.failure.is_some() || it.is_unfinished)
    }
}

/// The totals over some sub-problems.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spent {
    /// The sub-problems that took any shot. One with nothing to choose takes none.
    pub measured: u64,
    pub shots: u64,
    pub oracle_calls: u64,
    /// The variables of the largest one.
    pub widest: usize,
}

impl Spent {
    pub(crate) fn on_one(variables: usize, shots: u64, oracle_calls: u64) -> Self {
        Self { measured: u64::from(shots > 0), shots, oracle_calls, widest: variables }
    }

    pub fn plus(self, more: Self) -> Self {
        Self {
            measured: self.measured + more.measured,
            shots: self.shots + more.shots,
            oracle_calls: self.oracle_calls + more.oracle_calls,
            widest: self.widest.max(more.widest),
        }
    }
}

/// Some runs with the same splitter, whose shots are uniform guesses. Together they have the
/// quantum run's budget of sub-problems, and the first has its start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// For each sub-problem: the quantum run's mean, rounded up.
    pub shots_each: u32,
    /// Over all the runs, solved or not.
    pub subproblems: u64,
    /// None, if there is an objective.
    pub solutions: u64,
    pub lowest_energy: f64,
    /// Whether a time limit ended them.
    pub was_cut_short: bool,
}

impl Control {
    pub fn plus(self, more: Self) -> Self {
        Self {
            shots_each: self.shots_each.max(more.shots_each),
            subproblems: self.subproblems + more.subproblems,
            solutions: self.solutions + more.solutions,
            lowest_energy: self.lowest_energy.min(more.lowest_energy),
            was_cut_short: self.was_cut_short || more.was_cut_short,
        }
    }

    /// Runs that failed count towards the sub-problems.
    pub fn subproblems_per_solution(&self) -> Option<f64> {
        (self.solutions > 0).then(|| self.subproblems as f64 / self.solutions as f64)
    }
}

/// The lowest state that was met, valid or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lowest {
    pub filling: Vec<Choice>,
    pub energy: f64,
}

/// A run as recorded for playing back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub legend: Arc<Legend>,
    /// Evenly spaced, and never empty. The last shows the best state.
    pub frames: Vec<Frame>,
    pub chip: Option<ChipLayout>,
}

/// A moment of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub step: u64,
    pub best_energy: f64,
    pub state: Snapshot,
    /// Where a quantum sub-solver is with the sub-problem of `state`.
    pub phase: Option<Phase>,
}

/// Until the measurement, a frame has the step and the energies from before its sub-problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// The splitter has freed some variables.
    Lifted,
    Evolving(Glimpse),
    /// The whole model's state as it was measured, before the splitter dropped any conflict.
    Measured(Sample),
}

/// A sub-problem's quantum state, before it is measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glimpse {
    pub stage: Stage,
    /// For each of its variables, the chance that a measurement would set it.
    pub chances: Vec<f64>,
}

/// How far a quantum method has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Anneal {
        s: f64,
    },
    Layers(u32),
    /// From 1.
    Round(u32),
}

/// Where a run's chains lie.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChipLayout {
    pub topology: Topology,
    pub chains: Vec<Vec<u32>>,
}

impl Frame {
    pub(crate) fn with_energies(mut self, convert: impl Fn(f64) -> f64) -> Self {
        self.best_energy = convert(self.best_energy);
        let measured = match &mut self.phase {
            Some(Phase::Measured(sample)) => Some(sample),
            _ => None,
        };
        let others = self.state.replicas.iter_mut().chain(measured);
        for sample in others.chain([&mut self.state.current]) {
            sample.energy = convert(sample.energy);
        }
        self
    }

    /// What has just been measured, or else the search's own state.
    pub fn shown(&self) -> &Sample {
        if let Some(Phase::Measured(sample)) = &self.phase { sample } else { &self.state.current }
    }

    /// Whether it shows a sub-problem that has not been measured yet.
    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Some(Phase::Lifted | Phase::Evolving(_)))
    }
}
