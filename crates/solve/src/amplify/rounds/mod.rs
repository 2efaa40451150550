//! The best answer by Dürr and Høyer's "A quantum algorithm for finding the minimum": searches for
//! an answer that beats the best so far, until a budget of oracle calls is spent.

mod job;
mod ranking;
mod table;

use std::sync::{Arc, Mutex, OnceLock};

use qpuzzle_circuit::Program;
use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_puzzle::{Objective, Scoring};

use super::parameters::{Scheme, faults};
use super::plan::MAX_FULL_QUBITS;
use super::program;
use crate::oracle::{Code, Comparator, compile};
use crate::refusal::Refusal;
use crate::report::grover::Faults;
use crate::report::rounds::{Blueprint, Ties};
use crate::task::Task;
use crate::work::{Advance, Prepared, Work};
use job::RoundsJob;
pub(crate) use ranking::Ranking;
use table::{PartialTable, Table};

struct RoundsPlan {
    task: Task,
    objective: Arc<Objective>,
    scoring: Scoring,
    blueprint: Arc<Blueprint>,
    /// The jobs of a batch fill one table in turns, since it may take 128 MB.
    partial_table: Mutex<Option<PartialTable>>,
    table: OnceLock<Table>,
}

impl RoundsPlan {
    fn new(scheme: Scheme, task: Task) -> Result<Arc<Self>, Refusal> {
        if scheme == Scheme::Duality {
            return Err(Refusal::OnlyGroverOptimises);
        }
        let rules = task.rules();
        let qubits = rules.variables.len();
        if qubits > MAX_FULL_QUBITS {
            let limit = MAX_FULL_QUBITS;
            return Err(Refusal::TooManySearchQubits { qubits, limit, is_amplified: true });
        }
        if faults(&task) != Faults::NONE {
            return Err(Refusal::FaultWithObjective);
        }
        let stated = rules.objective.clone().zip(task.problem.scoring());
        let (objective, scoring) = stated.ok_or(Refusal::BrokenCircuit)?;
        let blueprint = Arc::new(Blueprint {
            comparator: Comparator::new(&objective)?,
            rules: compile(&*task.problem, Code::of(&task), &rules.rules),
            name: scoring.name.into(),
            sense: scoring.sense,
        });
        let (partial_table, table) = Default::default();
        Ok(Arc::new(Self { task, objective, scoring, blueprint, partial_table, table }))
    }

    /// Fills a slice of the table, and returns the share that is done.
    fn tabulate(&self) -> Result<f64, Refusal> {
        let mut slot = self.partial_table.lock().map_err(|_| Refusal::BrokenCircuit)?;
        // Another job may have finished it while this one waited.
        if self.table.get().is_some() {
            return Ok(1.0);
        }
        let mut partial = slot.take().map_or_else(|| PartialTable::new(&self.blueprint), Ok)?;
        let share = partial.advance(&self.blueprint.comparator)?;
        if share < 1.0 {
            *slot = Some(partial);
        } else {
            self.table.get_or_init(|| partial.finish());
        }
        Ok(share)
    }

    fn qubits(&self) -> usize {
        self.blueprint.rules.search_qubits
    }

    /// The paper's 22.5·√N + 1.4·log₂²N: twice its bound on the mean time to the minimum.
    fn budget(&self) -> u64 {
        let qubits = self.qubits() as f64;
        (22.5 * libm::exp2(qubits / 2.0) + 1.4 * qubits * qubits) as u64
    }

    /// A state's objective, in the user's own terms and sign.
    fn value_of(&self, state: u64) -> f64 {
        let bits = (0..self.qubits()).rev().map(|place| (state >> place & 1) as u8);
        let rise = self.objective.rise_at(&bits.collect::<Vec<_>>());
        self.scoring.value_of(rise + self.objective.constant)
    }
}

impl Prepared for RoundsPlan {
    fn start(self: Arc<Self>, seed: u64, _record: bool) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(RoundsJob::new(self, seed)))
    }
}

pub(super) fn prepare(scheme: Scheme, task: Task) -> Result<Arc<dyn Prepared>, Refusal> {
    Ok(RoundsPlan::new(scheme, task)?)
}

/// One search for the states that are as good as the answer of a run with the task's own seed.
/// The run's own last oracle would be of little use, since it marks nothing.
pub(super) fn circuit(scheme: Scheme, task: Task) -> Result<Program, Refusal> {
    let plan = RoundsPlan::new(scheme, task)?;
    if plan.qubits() == 0 {
        return Err(Refusal::NoQubits);
    }
    let mut job = RoundsJob::new(plan.clone(), plan.task.seed);
    while let Advance::Working { .. } = job.advance()? {}
    let best = job.best();
    let oracle = plan.blueprint.oracle(best, Ties::Marked);
    let table = plan.table.get().ok_or(Refusal::BrokenCircuit)?;
    let marked = table.marks(best, Ties::Marked).among(0..1 << plan.qubits()).count() as u64;
    let iterations = Rotation { qubits: plan.qubits(), marked }.first_peak() as u32;

    let mut notes = program::notes("Grover's search", &oracle, &*plan.task.problem);
    let threshold = best.and(oracle.checks.last()).map(|comparison| {
        let name = &comparison.name;
        format!(" and have {name}:\nthose at least as good as the best that the run's rounds found")
    });
    notes.push(format!(
        "The oracle marks the states that keep every rule{}.\nThis is one search, not those rounds. \
         Its k = {iterations} comes from a classical count of marked states, M = {marked}.",
        threshold.unwrap_or_default()
    ));
    Ok(Program { notes, ..program::bare(&oracle, iterations) })
}
