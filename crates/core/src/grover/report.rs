//! All that a Grover run found, in a form small enough to send and quick enough to scrub.

use std::sync::Arc;

use qpuzzle_circuit::Cost;
use qpuzzle_circuit::amplification::Rotation;
use serde::{Deserialize, Serialize};

use super::{Counting, MAX_FULL_QUBITS, Oracle, Try};
use crate::Settings;

/// How the state was simulated, and what was kept of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Engine {
    /// A marked and an unmarked amplitude, read off the full state after each iteration.
    FullState(Vec<[f64; 2]>),
    Shortcut,
    /// The search register's probabilities at each step, and as they are read out.
    GateByGate {
        frames: Vec<Vec<f64>>,
        read: Vec<f64>,
    },
    Duality,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    pub circuit: Cost,
    pub oracle_calls: u64,
    /// To the first solution.
    pub backtracking_steps: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroverReport {
    pub oracle: Arc<Oracle>,
    pub settings: Settings,
    /// The states whose sign the oracle flips, in order.
    pub marked: Vec<u64>,
    /// Those of them that pass the puzzle's checker.
    pub solutions: Vec<u64>,
    pub iterations: u32,
    /// The first peak, from a classical count of the solutions.
    pub recommended: u32,
    pub engine: Engine,
    pub shots: u32,
    /// Each outcome and how often it came, the commonest first.
    pub counts: Vec<(u64, u32)>,
    pub costs: Costs,
    pub tries: Vec<Try>,
    pub counting: Option<Counting>,
}

/// What a step of the timeline has just done. The number is the iteration, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Superposition,
    Oracle(u32),
    Diffuser(u32),
    Measurement,
}

/// The search register at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Levels<'a> {
    /// The amplitude of each marked state, and of each other one.
    Amplitudes([f64; 2]),
    /// It is entangled or mixed, and has only probabilities.
    Probabilities(&'a [f64]),
}

impl GroverReport {
    pub fn rotation(&self) -> Rotation {
        Rotation { qubits: self.oracle.search_qubits, marked: self.marked.len() as u64 }
    }

    pub fn states(&self) -> u64 {
        1 << self.oracle.search_qubits
    }

    pub fn is_marked(&self, state: u64) -> bool {
        self.marked.binary_search(&state).is_ok()
    }

    pub fn is_solution(&self, state: u64) -> bool {
        self.solutions.binary_search(&state).is_ok()
    }

    /// Whether the marked states came from the oracle's gates, not from the exact search.
    pub fn is_marked_by_oracle(&self) -> bool {
        self.oracle.search_qubits <= MAX_FULL_QUBITS
    }

    pub fn uses_shortcut(&self) -> bool {
        matches!(self.engine, Engine::Shortcut | Engine::Duality)
    }

    /// The measurement. Step 0 is the superposition, and each iteration has two steps.
    pub fn last_step(&self) -> u32 {
        2 * self.iterations + 1
    }

    pub fn phase(&self, step: u32) -> Phase {
        match step {
            _ if step >= self.last_step() => Phase::Measurement,
            0 => Phase::Superposition,
            _ if step % 2 == 1 => Phase::Oracle(step.div_ceil(2)),
            _ => Phase::Diffuser(step / 2),
        }
    }

    /// The iteration at which the curve of success has passed its second peak.
    pub fn curve_end(recommended: u32) -> u32 {
        (3 * recommended + recommended / 2 + 1).max(6)
    }

    /// The last iteration worth plotting.
    pub fn horizon(&self) -> u32 {
        self.iterations.max(Self::curve_end(self.recommended))
    }

    /// The state after `k` whole iterations, if the simulation went that far.
    fn after(&self, k: u32) -> Option<Levels<'_>> {
        Some(match &self.engine {
            Engine::FullState(levels) => Levels::Amplitudes(*levels.get(k as usize)?),
            Engine::GateByGate { frames, .. } => Levels::Probabilities(frames.get(2 * k as usize)?),
            // The branch with the control at 1 holds (ψ - Oψ) / 2.
            Engine::Duality if k > 0 => Levels::Amplitudes([self.rotation().amplitudes(0)[0], 0.0]),
            Engine::Duality | Engine::Shortcut => Levels::Amplitudes(self.rotation().amplitudes(k)),
        })
    }

    pub fn levels(&self, step: u32) -> Levels<'_> {
        let step = step.min(self.last_step());
        match (&self.engine, self.phase(step), self.after(step / 2)) {
            (Engine::GateByGate { read, .. }, Phase::Measurement, _) => Levels::Probabilities(read),
            (Engine::GateByGate { frames, .. }, ..) => {
                Levels::Probabilities(&frames[step as usize])
            }
            (_, Phase::Oracle(_), Some(Levels::Amplitudes([marked, other]))) => {
                Levels::Amplitudes([-marked, other])
            }
            (.., levels) => levels.unwrap_or(Levels::Amplitudes([0.0; 2])),
        }
    }

    /// The mean of all amplitudes.
    pub fn mean(&self, [marked, other]: [f64; 2]) -> f64 {
        other + (marked - other) * self.marked.len() as f64 / self.states() as f64
    }

    /// A state's amplitude, or its probability where there are no amplitudes.
    pub fn value(&self, levels: Levels<'_>, state: u64) -> f64 {
        match levels {
            Levels::Amplitudes(amplitudes) => amplitudes[usize::from(!self.is_marked(state))],
            Levels::Probabilities(probabilities) => probabilities[state as usize],
        }
    }

    pub fn success_of(&self, levels: Levels<'_>) -> f64 {
        match levels {
            Levels::Amplitudes([marked, _]) => marked * marked * self.solutions.len() as f64,
            Levels::Probabilities(all) => {
                self.solutions.iter().fold(0.0, |sum, &state| sum + all[state as usize])
            }
        }
        .min(1.0)
    }

    /// The simulated chance of a solution after `k` iterations, with any readout error.
    pub fn success_after(&self, k: u32) -> Option<f64> {
        Some(match self.after(k)? {
            Levels::Probabilities(exact) => {
                let mut read = exact.to_vec();
                qpuzzle_circuit::noise::misread(&mut read, self.settings.readout_error);
                self.success_of(Levels::Probabilities(&read))
            }
            levels => self.success_of(levels),
        })
    }

    /// What a faultless search would do after `k` iterations: sin²((2k+1)θ).
    pub fn formula(&self, k: f64) -> f64 {
        Rotation { marked: self.solutions.len() as u64, ..self.rotation() }.success(k)
    }

    /// The chance that one shot is a solution.
    pub fn success(&self) -> f64 {
        self.success_of(self.levels(self.last_step()))
    }

    pub fn valid_shots(&self) -> u32 {
        self.counts
            .iter()
            .filter(|(state, _)| self.is_solution(*state))
            .map(|(_, count)| count)
            .sum()
    }
}
