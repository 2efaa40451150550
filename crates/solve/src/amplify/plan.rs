//! Builds the oracle for a task, picks its simulator, and refuses what is too large.

use std::sync::Arc;

use qpuzzle_circuit::Gate;
use qpuzzle_puzzle::Search;
use qpuzzle_puzzle::exact::{FULL_BUDGET, searcher};

use super::adopted::Adopted;
use super::parameters::{
    FULL_STATE, ITERATIONS, SCHEDULE, Schedule, Scheme, faults, is_gate_by_gate,
};
use super::wiring::{Wired, wire};
use crate::oracle::{Code, Oracle};
use crate::refusal::Refusal;
use crate::report::grover::Faults;
use crate::task::Task;

/// The most search qubits with every amplitude in memory (128 MB), or with the oracle scanned.
pub const MAX_FULL_QUBITS: usize = 24;
pub const MAX_SHORTCUT_QUBITS: usize = 40;
/// Up to here the full state is instant, so the shortcut is not used.
const INSTANT_QUBITS: usize = 16;
const MAX_FULL_ITERATIONS: u32 = 20_000;
pub(crate) const MAX_MARKED: usize = 100_000;
/// Limits for simulating every qubit, scratch included.
const MAX_GATE_QUBITS: usize = 20;
const MAX_NOISY_QUBITS: usize = 15;
const MAX_GATE_SEARCH_QUBITS: usize = 10;
pub(super) const MAX_GATE_ITERATIONS: u32 = 100;
/// For the user's oracle, where it does more than flip signs.
const MAX_BRANCHING_SEARCH_QUBITS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Simulator {
    FullState,
    Shortcut,
    GateByGate,
    /// The same without noise, for the user's oracle. It holds only the states that are reached.
    Branching,
}

#[derive(Debug)]
pub(super) struct OraclePlan {
    pub task: Task,
    pub scheme: Scheme,
    pub faults: Faults,
    pub oracle: Arc<Oracle>,
    /// The same oracle with its scratch properly uncomputed.
    pub clean_gates: Vec<Gate>,
    pub simulator: Simulator,
    pub known: Known,
    /// It is there if the user wrote the oracle.
    pub adopted: Option<Adopted>,
}

/// What a classical exact search knows. It marks no state unless the oracle is too large to scan.
#[derive(Debug)]
pub(super) struct Known {
    pub solutions: Vec<u64>,
    pub moves_to_first: u64,
}

impl OraclePlan {
    pub fn new(task: Task, scheme: Scheme) -> Result<Self, Refusal> {
        let code = Code::of(&task);
        if code.qubits() > MAX_SHORTCUT_QUBITS {
            return Err(Refusal::TooManySearchQubits {
                qubits: code.qubits(),
                limit: MAX_SHORTCUT_QUBITS,
                is_amplified: scheme != Scheme::Duality,
            });
        }
        let faults = faults(&task);
        let Wired { mut oracle, clean } = wire(&task, code, faults)?;
        if scheme == Scheme::Duality {
            oracle.make_interfering();
        }
        let plan = Self {
            simulator: simulator(&task, scheme, &oracle)?,
            known: Known::of(&task, &oracle.code)?,
            oracle: Arc::new(oracle),
            clean_gates: clean.marking(),
            task,
            scheme,
            faults,
            adopted: None,
        };
        plan.checked()
    }

    pub fn adopting(task: Task, adopted: Adopted) -> Result<Self, Refusal> {
        let schedule = task.get(&SCHEDULE);
        let scheme = Scheme::Search(schedule);
        let faults = faults(&task);
        let qubits = adopted.oracle.search_qubits;
        let needs_every_gate = adopted.signs.is_none() || is_gate_by_gate(&task);
        let simulator = match schedule {
            Schedule::Known if needs_every_gate && faults.gate_noise == 0.0 => {
                let limit = MAX_BRANCHING_SEARCH_QUBITS;
                if qubits > limit {
                    return Err(Refusal::OwnOracleTooWide { qubits, limit });
                }
                Simulator::Branching
            }
            Schedule::Known => simulator(&task, scheme, &adopted.oracle)?,
            Schedule::Bbht if !needs_every_gate => Simulator::Shortcut,
            Schedule::Bbht | Schedule::Counting => return Err(Refusal::OwnOracleNeedsPlainSearch),
        };
        let mut searcher = searcher(&*task.problem);
        searcher.next_before(FULL_BUDGET);
        let plan = Self {
            simulator,
            known: Known { solutions: adopted.solutions.clone(), moves_to_first: searcher.moves() },
            oracle: adopted.oracle.clone(),
            clean_gates: Vec::new(),
            task,
            scheme,
            faults,
            adopted: Some(adopted),
        };
        plan.checked()
    }

    fn checked(self) -> Result<Self, Refusal> {
        self.check_iterations(self.task.get(&ITERATIONS).unwrap_or(0)).map(|()| self)
    }

    /// Whether the oracle's gates can be run on every input.
    pub fn is_scanned(&self) -> bool {
        self.oracle.search_qubits <= MAX_FULL_QUBITS
    }

    pub fn is_solution(&self, state: u64) -> bool {
        // Under an objective, the user's oracle is held to a threshold as well.
        let is_good_enough =
            self.adopted.is_none() || self.known.solutions.binary_search(&state).is_ok();
        is_good_enough && self.task.problem.is_solution(&self.oracle.code.filling(state))
    }

    pub fn check_iterations(&self, iterations: u32) -> Result<(), Refusal> {
        let limit = match self.simulator {
            Simulator::Shortcut => return Ok(()),
            Simulator::FullState => MAX_FULL_ITERATIONS,
            Simulator::GateByGate | Simulator::Branching => MAX_GATE_ITERATIONS,
        };
        if iterations > limit {
            let is_gate_by_gate = self.simulator != Simulator::FullState;
            return Err(Refusal::TooManyIterations { limit, is_gate_by_gate });
        }
        Ok(())
    }
}

impl Known {
    fn of(task: &Task, code: &Code) -> Result<Self, Refusal> {
        let mut searcher = searcher(&*task.problem);
        let mut solutions = Vec::new();
        let mut moves_to_first = None;
        loop {
            let solution = match searcher.next_before(FULL_BUDGET) {
                Search::Found(solution) => solution,
                Search::Exhausted => break,
                Search::Paused => return Err(Refusal::SolutionsNotListed),
            };
            moves_to_first.get_or_insert(searcher.moves());
            solutions.push(code.state_of(&solution));
            if solutions.len() > MAX_MARKED {
                return Err(Refusal::TooManyMarked { limit: MAX_MARKED });
            }
        }
        tiny_sort::stable::sort(&mut solutions);
        Ok(Self { solutions, moves_to_first: moves_to_first.unwrap_or(searcher.moves()) })
    }
}

fn simulator(task: &Task, scheme: Scheme, oracle: &Oracle) -> Result<Simulator, Refusal> {
    let search_qubits = oracle.search_qubits;
    let faults = faults(task);
    if is_gate_by_gate(task) {
        if scheme != Scheme::Search(Schedule::Known) {
            return Err(Refusal::FaultNeedsKnownCount);
        }
        let qubits = oracle.wires.len();
        let limit = if faults.gate_noise > 0.0 { MAX_NOISY_QUBITS } else { MAX_GATE_QUBITS };
        let search_limit = MAX_GATE_SEARCH_QUBITS;
        if qubits > limit || search_qubits > search_limit {
            return Err(Refusal::TooWideForFaults { qubits, limit, search_qubits, search_limit });
        }
        return Ok(Simulator::GateByGate);
    }
    let wants_full_state = task.get(&FULL_STATE);
    let limit = MAX_FULL_QUBITS;
    if search_qubits > limit && faults.skipped.is_some() {
        return Err(Refusal::TooWideToSkipRule { qubits: search_qubits, limit });
    }
    if search_qubits > limit && wants_full_state {
        return Err(Refusal::TooWideForFullState { qubits: search_qubits, limit });
    }
    let is_instant = search_qubits <= INSTANT_QUBITS
        && task.get(&ITERATIONS).is_none_or(|k| k <= MAX_FULL_ITERATIONS);
    Ok(match scheme {
        Scheme::Duality | Scheme::Search(Schedule::Bbht) => Simulator::Shortcut,
        Scheme::Search(_) if wants_full_state || is_instant => Simulator::FullState,
        Scheme::Search(_) => Simulator::Shortcut,
    })
}
