//! A Grover run in words: what each step did, how it was simulated, and what went wrong.

use super::gate_by_gate::HISTORIES;
use super::{Engine, GroverReport, Levels, Phase};
use crate::words::{count, grouped, large, percent, significant};
use crate::{OracleKind, Schedule};

impl GroverReport {
    /// The reason that follows "Solved" or "Not found".
    pub(super) fn reason(&self) -> String {
        let (valid, shots) = (grouped(self.valid_shots()), count(self.shots, "shot"));
        let success = percent(self.success());
        match self.engine {
            _ if self.oracle.search_qubits == 0 => {
                "the clues leave no choice, so no qubits are needed".into()
            }
            Engine::Duality => format!(
                "{valid} of {shots} passed post-selection and the checker; each had a {success} chance"
            ),
            _ if !self.tries.is_empty() => {
                let (tries, calls) =
                    (count(self.tries.len(), "try"), count(self.costs.oracle_calls, "oracle call"));
                format!(
                    "the random schedule took {tries} and {calls}, without knowing the number of solutions"
                )
            }
            _ => format!(
                "{valid} of {shots} passed the checker; the chance is {success} after {}",
                count(self.iterations, "iteration")
            ),
        }
    }

    pub fn step_name(&self, step: u32) -> String {
        match (self.phase(step), &self.engine) {
            (Phase::Superposition, _) => "Superposition".into(),
            (Phase::Measurement, _) => "Measurement".into(),
            (Phase::Oracle(_), Engine::Duality) => "Oracle on one path".into(),
            (Phase::Diffuser(_), Engine::Duality) => "Interference".into(),
            (Phase::Oracle(k), _) => {
                format!("Oracle {} of {}", grouped(k), grouped(self.iterations))
            }
            (Phase::Diffuser(k), _) => {
                format!("Diffuser {} of {}", grouped(k), grouped(self.iterations))
            }
        }
    }

    /// What has just happened at a step.
    pub fn narration(&self, step: u32) -> String {
        let (levels, phase) = (self.levels(step), self.phase(step));
        let (success, marked) =
            (percent(self.success_of(levels)), count(self.marked.len(), "state"));
        let is_duality = self.engine == Engine::Duality;
        match (phase, levels) {
            (Phase::Superposition, _) => format!(
                "Hadamard gates spread the register evenly over {}, each with amplitude {}. Measuring now would give a solution {success} of the time.",
                count(self.states(), "state"),
                significant((self.states() as f64).sqrt().recip(), 4),
            ),
            (Phase::Measurement, _) => format!(
                "Measuring picks one state at random, by its probability: {} of {} gave a solution, where {success} is expected.",
                grouped(self.valid_shots()),
                count(self.shots, "shot"),
            ),
            (Phase::Oracle(_), _) if is_duality => {
                format!(
                    "A control qubit splits the state along two paths. On this one the oracle flips {marked}; the other is left alone."
                )
            }
            (Phase::Diffuser(_), _) if is_duality => format!(
                "The paths meet. Where the control reads 1, every unmarked state cancels. But the solutions have not grown, so it reads 1 only {} of the time.",
                percent(self.rotation().success(0.0))
            ),
            (Phase::Oracle(_), Levels::Amplitudes(amplitudes)) => format!(
                "The oracle flipped the sign of {marked}. No probability has changed, but the mean has moved to {}.",
                significant(self.mean(amplitudes), 4)
            ),
            (Phase::Diffuser(_), Levels::Amplitudes([marked, other])) => format!(
                "The diffuser reflected every amplitude about the mean: marked states are now at {}, the others at {}. The chance of a solution is {success}.",
                significant(marked, 4),
                significant(other, 4)
            ),
            (Phase::Oracle(_), _) => format!(
                "The oracle ran. Its signs cannot be seen in probabilities; the chance of a solution is {success}."
            ),
            (Phase::Diffuser(_), _) => {
                format!("The diffuser ran. The chance of a solution is {success}.")
            }
        }
    }

    /// How the run was simulated, with any shortcut named.
    pub fn method(&self) -> String {
        let source = if self.is_marked_by_oracle() {
            "The marked states come from running the oracle’s gates on every input."
        } else {
            "The marked states come from a classical exact search: there are too many inputs to run the oracle on."
        };
        let histories = match self.settings.gate_noise {
            0.0 => String::new(),
            _ => format!(
                " Noise is averaged over {} random histories, so each chance is good to about 3 points.",
                grouped(HISTORIES)
            ),
        };
        match self.engine {
            Engine::FullState(_) => {
                format!("Full state: all {} simulated. {source}", count(self.states(), "amplitude"))
            }
            Engine::Shortcut | Engine::Duality => format!(
                "Two-amplitude shortcut: without noise, marked states share one amplitude and the rest another, so two numbers are exact. {source}"
            ),
            Engine::GateByGate { .. } => format!(
                "Gate by gate, all {} qubits. The search qubits are entangled with scratch qubits or disturbed by noise, so they have probabilities but no amplitudes of their own.{histories}",
                self.oracle.wires.len()
            ),
        }
    }

    /// Whether the run has nothing to explain: no fault, and the usual iterations.
    pub fn is_textbook(&self) -> bool {
        let is_usual = self.settings.schedule == Schedule::Known && self.engine != Engine::Duality;
        is_usual && self.iterations == self.recommended.max(1) && self.remarks().len() == 1
    }

    /// Why the run came out as it did: its choice of iterations, and each fault.
    pub fn remarks(&self) -> Vec<String> {
        let ideal = percent(self.formula(self.iterations.into()));
        let versus = format!("{} where a faultless circuit gives {ideal}", percent(self.success()));
        let mut remarks = Vec::new();
        remarks.extend(match self.settings.oracle {
            OracleKind::NoUncompute => Some(format!(
                "Without uncomputation the scratch qubits remember which rules each state broke. States with different memories cannot interfere: {versus}."
            )),
            OracleKind::Paper => Some(format!(
                "The paper undoes its comparators by running them again, but they are not their own inverse. Its scratch qubits stay entangled: {versus}."
            )),
            OracleKind::PaperRepaired => Some("Running the paper’s comparators backwards clears the scratch qubits.".into()),
            OracleKind::Compiled => None,
        });
        remarks.extend(self.settings.skip_rule.and_then(|number| self.oracle.rules.get(number as usize - 1)).map(|rule| {
            match self.marked.len() - self.solutions.len() {
                0 => format!("Leaving out “{}” changes nothing here: the other rules imply it.", rule.name),
                extra => format!("Without “{}” the oracle also marks {}, and amplifies them alike: {versus}.", rule.name, count(extra, "wrong state")),
            }
        }));
        if self.settings.gate_noise > 0.0 {
            let gates = count(self.costs.circuit.gates, "gate");
            remarks.push(format!("Each of the {gates} can scramble the qubits that it touches, and the errors pile up: {versus}."));
        }
        if self.settings.readout_error > 0.0 {
            let intact =
                libm::pow(1.0 - self.settings.readout_error, self.oracle.search_qubits as f64);
            remarks.push(format!(
                "Only {} of shots have every bit read correctly: {versus}.",
                percent(intact)
            ));
        }
        remarks.extend(self.iterations_remark());
        remarks
    }

    fn iterations_remark(&self) -> Option<String> {
        let (k, peak, solutions) = (self.iterations, self.recommended, self.solutions.len() as u64);
        Some(match (&self.counting, self.settings.schedule) {
            _ if self.oracle.search_qubits == 0 => return None,
            _ if self.marked.is_empty() => "The oracle marks no state, so iterating changes nothing: all outcomes stay equally likely.".into(),
            _ if self.engine == Engine::Duality => format!(
                "Each try costs one oracle call and succeeds with probability M/N, like a random guess: {} calls on average, where Grover’s search needs {}. There is no speed-up.",
                large(self.states() as f64 / self.marked.len() as f64),
                grouped(peak)
            ),
            (Some(counting), _) => format!(
                "Quantum counting with {} qubits ({}) most often estimated {}, which gives k = {}.",
                counting.bits,
                if counting.gate_by_gate { "simulated gate by gate" } else { "by the two-amplitude shortcut" },
                count(counting.estimate, "solution"),
                grouped(k)
            ),
            (_, Schedule::Bbht) => "Each try draws k from a widening range and measures once (sampled by the two-amplitude shortcut). The timeline shows the last try.".into(),
            _ if 2 * solutions == self.states() => "Half the states are solutions, so each iteration turns the state by a quarter circle: the chance is 50% at every k, and k = 0 is the default.".into(),
            _ if 2 * solutions > self.states() => "Most states are solutions already, so k = 0 is the default.".into(),
            _ if k > peak => format!(
                "The first peak is at k = {} ({}), which is recommended. Every iteration turns the state by the same angle, so after that it turns past the solutions and the chance falls, then rises again.",
                grouped(peak),
                percent(self.formula(peak.into()))
            ),
            _ => format!("The first peak is at k = {}. That uses a classical count of {}, which a real search would not have.", grouped(peak), count(solutions, "solution")),
        })
    }
}

impl GroverReport {
    /// The cost panel: what is counted, and how much of it.
    pub fn cost_lines(&self) -> Vec<(&'static str, String)> {
        let (circuit, states) = (self.costs.circuit, self.states() as f64);
        let search = self.oracle.search_qubits;
        vec![
            ("Qubits", format!("{} ({search} for the search)", circuit.qubits)),
            ("Gates", grouped(circuit.gates)),
            ("Toffolis, once wide gates are broken down", grouped(circuit.toffolis)),
            ("Depth", grouped(circuit.depth)),
            ("Oracle calls", grouped(self.costs.oracle_calls)),
            (
                "Brute force: checks, on average",
                large(states.min((states + 1.0) / (self.solutions.len() as f64 + 1.0))),
            ),
            ("Backtracking: steps to the first solution", grouped(self.costs.backtracking_steps)),
        ]
    }
}
