//! All that a Grover run found, in a form small enough to send and quick enough to scrub.

use std::sync::Arc;

use qpuzzle_circuit::Cost;
use qpuzzle_circuit::amplification::Rotation;
use serde::{Deserialize, Serialize};

use super::Likelihood;
use super::own::OwnOracle;
use crate::alternatives;
use crate::oracle::Oracle;
use crate::shots::Tally;

/// With gate noise, each probability is an average over this many histories.
pub const HISTORIES: u32 = 1024;

alternatives! {
    /// How the oracle is wired.
    Wiring {
        Compiled = 0, "compiled", "Compiled from the rules";
        NoUncompute = 1, "no-uncompute", "No uncomputation";
        Paper = 2, "paper", "Published circuit, as printed";
        PaperRepaired = 3, "paper-repaired", "Published circuit, repaired";
        Yours = 4, "yours", "Your oracle";
    }
}

/// The ways in which the circuit differs from the textbook's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Faults {
    pub wiring: Wiring,
    /// The position of the check that is left out.
    pub skipped: Option<usize>,
    pub gate_noise: f64,
    pub readout_error: f64,
}

impl Faults {
    pub const NONE: Self =
        Self { wiring: Wiring::Compiled, skipped: None, gate_noise: 0.0, readout_error: 0.0 };
}

/// How the state was simulated, and what was kept of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Simulation {
    /// A marked and an unmarked amplitude, read off the full state after each iteration.
    FullState(Vec<[f64; 2]>),
    Shortcut,
    /// The search register's probabilities at each step, and as they are read out.
    GateByGate {
        frames: Vec<Vec<f64>>,
        read: Vec<f64>,
    },
}

/// What was done with the oracle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Course {
    /// One search, whose iterations were given or come from a classical count.
    Known,
    /// Searches of random lengths, with one shot each. The report shows the last.
    Tries(Vec<Try>),
    /// Quantum counting, then one search.
    Counted(Counting),
    /// No search: the oracle interferes with the identity, once.
    Duality,
}

/// One round of the randomised schedule: iterate, measure once, check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    /// The iterations were drawn from below this.
    pub bound: u32,
    pub iterations: u32,
    pub state: u64,
    pub is_valid: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counting {
    pub bits: usize,
    pub gate_by_gate: bool,
    /// Each estimate of the number of marked states, rounded, with its shots; ascending.
    pub estimates: Vec<Tally>,
    /// The commonest.
    pub estimate: u64,
}

/// One shot of every circuit in the course, added up. The qubits are those of the widest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    pub circuits: Cost,
    pub oracle_calls: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroverReport {
    pub oracle: Arc<Oracle>,
    pub faults: Faults,
    /// It is there if the user wrote the oracle.
    pub own: Option<OwnOracle>,
    /// The states whose sign the oracle flips, in order. Where the user's oracle does more than
    /// flip signs, they are the solutions.
    pub marked: Vec<u64>,
    /// Whether those came from the oracle's gates, not from the exact search.
    pub is_marked_by_oracle: bool,
    /// The states that pass the puzzle's checker. Only the user's oracle can fail to mark one.
    pub solutions: Vec<u64>,
    /// Where a round marks too many states to list, their number. Both lists are then empty.
    pub unlisted: u64,
    /// Whether this is a round in which only the answers that beat a threshold count as solutions.
    pub has_threshold: bool,
    pub iterations: u32,
    pub course: Course,
    pub simulation: Simulation,
    pub shots: u32,
    /// The commonest first.
    pub counts: Vec<Tally>,
    pub costs: Costs,
    /// What classical backtracking takes to the first solution.
    pub backtracking_moves: u64,
}

/// What a step of the timeline has just done. The number is the iteration, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Superposition,
    Oracle(u32),
    Diffuser(u32),
    Measurement,
}

/// The search register at one step, as the heights of its bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heights<'a> {
    /// The amplitude of each marked state, and of each other one.
    Amplitudes([f64; 2]),
    /// It is entangled or mixed, and has only probabilities.
    Probabilities(&'a [f64]),
}

impl GroverReport {
    pub fn rotation(&self) -> Rotation {
        Rotation { qubits: self.oracle.search_qubits, marked: self.marked_count() }
    }

    pub fn marked_count(&self) -> u64 {
        self.marked.len() as u64 + self.unlisted
    }

    fn solution_count(&self) -> u64 {
        self.solutions.len() as u64 + self.unlisted
    }

    /// The solutions that the oracle does not mark.
    pub fn missed(&self) -> u64 {
        self.own.as_ref().map_or(0, |own| own.missed)
    }

    /// The marked states that are no solutions.
    pub fn wrongly_marked(&self) -> u64 {
        self.marked_count() + self.missed() - self.solution_count()
    }

    /// The oracle whose checks stand for the rules.
    pub fn rules(&self) -> &Oracle {
        self.own.as_ref().map_or(&self.oracle, |own| &own.rules)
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

    /// The first peak of the oracle that ran, whichever states it marks. If it marks none, it is
    /// that of a faultless one.
    pub fn recommended(&self) -> u32 {
        let rotation = if self.marked_count() == 0 { self.faultless() } else { self.rotation() };
        rotation.first_peak() as u32
    }

    /// The search that an oracle with every rule would make.
    pub fn faultless(&self) -> Rotation {
        Rotation { marked: self.solution_count(), ..self.rotation() }
    }

    pub fn uses_shortcut(&self) -> bool {
        self.simulation == Simulation::Shortcut
    }

    /// A puzzle that its clues have already settled leaves nothing to search.
    pub fn has_searched(&self) -> bool {
        self.oracle.search_qubits > 0
    }

    pub fn is_duality(&self) -> bool {
        self.course == Course::Duality
    }

    pub fn tries(&self) -> &[Try] {
        if let Course::Tries(tries) = &self.course { tries } else { &[] }
    }

    pub fn counting(&self) -> Option<&Counting> {
        if let Course::Counted(counting) = &self.course { Some(counting) } else { None }
    }

    /// The qubits that counting adds to the search circuit, if there is such a circuit.
    pub fn counting_qubits(&self) -> Option<usize> {
        self.counting().filter(|_| self.oracle.search_qubits > 0).map(|counting| counting.bits)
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
        self.iterations.max(Self::curve_end(self.recommended()))
    }

    /// The state after `k` whole iterations, if the simulation went that far.
    fn after(&self, k: u32) -> Option<Heights<'_>> {
        Some(match &self.simulation {
            Simulation::FullState(heights) => Heights::Amplitudes(*heights.get(k as usize)?),
            Simulation::GateByGate { frames, .. } => {
                Heights::Probabilities(frames.get(2 * k as usize)?)
            }
            // The branch with the control at 1 holds (ψ - Oψ) / 2.
            Simulation::Shortcut if self.is_duality() && k > 0 => {
                Heights::Amplitudes([self.rotation().amplitudes(0)[0], 0.0])
            }
            Simulation::Shortcut => Heights::Amplitudes(self.rotation().amplitudes(k)),
        })
    }

    pub fn heights(&self, step: u32) -> Heights<'_> {
        let step = step.min(self.last_step());
        match (&self.simulation, self.phase(step), self.after(step / 2)) {
            (Simulation::GateByGate { read, .. }, Phase::Measurement, _) => {
                Heights::Probabilities(read)
            }
            (Simulation::GateByGate { frames, .. }, ..) => {
                Heights::Probabilities(&frames[step as usize])
            }
            (_, Phase::Oracle(_), Some(Heights::Amplitudes([marked, other]))) => {
                Heights::Amplitudes([-marked, other])
            }
            (.., heights) => heights.unwrap_or(Heights::Amplitudes([0.0; 2])),
        }
    }

    /// The mean of all amplitudes.
    pub fn mean(&self, [marked, other]: [f64; 2]) -> f64 {
        other + (marked - other) * self.marked_count() as f64 / self.states() as f64
    }

    /// A state's amplitude, or its probability where there are no amplitudes.
    pub fn value(&self, heights: Heights<'_>, state: u64) -> f64 {
        match heights {
            Heights::Amplitudes(amplitudes) => amplitudes[usize::from(!self.is_marked(state))],
            Heights::Probabilities(probabilities) => probabilities[state as usize],
        }
    }

    /// How likely each value of each variable is at a step.
    pub fn likelihoods(&self, step: u32) -> Vec<Likelihood> {
        let code = &self.oracle.code;
        match self.heights(step) {
            Heights::Amplitudes([marked, other]) => {
                let more = marked * marked - other * other;
                code.likelihoods(other * other, &mut self.marked.iter().map(|&state| (state, more)))
            }
            Heights::Probabilities(all) => {
                code.likelihoods(0.0, &mut (0..).zip(all.iter().copied()))
            }
        }
    }

    pub fn success_of(&self, heights: Heights<'_>) -> f64 {
        match heights {
            Heights::Amplitudes([marked, other]) => {
                let found = self.solution_count() - self.missed();
                marked * marked * found as f64 + other * other * self.missed() as f64
            }
            Heights::Probabilities(all) => {
                self.solutions.iter().fold(0.0, |sum, &state| sum + all[state as usize])
            }
        }
        .min(1.0)
    }

    /// The simulated chance of a solution after `k` iterations, with any readout error.
    pub fn success_after(&self, k: u32) -> Option<f64> {
        Some(match self.after(k)? {
            Heights::Probabilities(exact) => {
                let mut read = exact.to_vec();
                qpuzzle_circuit::noise::misread(&mut read, self.faults.readout_error);
                self.success_of(Heights::Probabilities(&read))
            }
            heights => self.success_of(heights),
        })
    }

    /// What this oracle gives after `k` iterations with no noise and clean scratch qubits:
    /// sin²((2k+1)θ), times the share of the marked states that are solutions. The user's oracle
    /// is held against a correct one instead.
    pub fn formula(&self, k: f64) -> f64 {
        if self.own.is_some() {
            return self.faultless().success(k);
        }
        let share = self.solution_count() as f64 / self.marked_count().max(1) as f64;
        share * self.rotation().success(k)
    }

    /// The chance that a uniform guess is a solution.
    pub fn guess(&self) -> f64 {
        self.solution_count() as f64 / self.states() as f64
    }

    /// Two standard errors of a simulated chance of this size.
    pub(super) fn margin_at(&self, chance: f64) -> f64 {
        let variance = chance * (1.0 - chance) / f64::from(HISTORIES);
        if self.faults.gate_noise > 0.0 { 2.0 * variance.sqrt() } else { 0.0 }
    }

    /// The chance that one shot is a solution.
    pub fn success(&self) -> f64 {
        self.success_of(self.heights(self.last_step()))
    }

    pub fn valid_shots(&self) -> u32 {
        let valid = self.counts.iter().filter(|tally| self.is_solution(tally.outcome));
        valid.map(|tally| tally.shots).sum()
    }
}
