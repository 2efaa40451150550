//! Running an oracle on a superposition, which Grover's search and duality computing share.

mod adopted;
mod gate_by_gate;
mod job;
mod parameters;
mod plan;
pub(crate) mod program;
mod rounds;
mod schedule;
mod slices;
mod wiring;

use std::sync::Arc;

use qpuzzle_circuit::Program;

use crate::oracle::Code;
use crate::refusal::Refusal;
use crate::report::grover::Faults;
use crate::task::Task;
use crate::work::Prepared;
pub(crate) use adopted::{Adopted, Frames};
pub use parameters::{
    FULL_STATE, GATE_NOISE, ITERATIONS, ORACLE, ORACLE_TEXT, READOUT_ERROR, SCHEDULE, SKIP_RULE,
    Schedule,
};
pub(crate) use parameters::{Scheme, circuit_usages, is_gate_by_gate};
pub use parameters::{has_own_oracle, has_rounds};
pub(crate) use plan::MAX_MARKED;
pub use plan::{MAX_FULL_QUBITS, MAX_SHORTCUT_QUBITS};
pub(crate) use rounds::Ranking;

pub(crate) fn prepare(scheme: Scheme, task: Task) -> Result<Arc<dyn Prepared>, Refusal> {
    if has_rounds(&task) {
        return rounds::prepare(scheme, task);
    }
    Ok(Arc::new(job::Amplification(Arc::new(plan::OraclePlan::new(task, scheme)?))))
}

/// The circuit, with the iterations that the task really uses.
pub(crate) fn circuit(scheme: Scheme, task: Task) -> Result<Program, Refusal> {
    if has_rounds(&task) {
        return rounds::circuit(scheme, task);
    }
    circuit_of(plan::OraclePlan::new(task, scheme)?)
}

pub(crate) fn prepare_adopted(task: Task, adopted: Adopted) -> Result<Arc<dyn Prepared>, Refusal> {
    Ok(Arc::new(job::Amplification(Arc::new(plan::OraclePlan::adopting(task, adopted)?))))
}

pub(crate) fn adopted_circuit(task: Task, adopted: Adopted) -> Result<Program, Refusal> {
    circuit_of(plan::OraclePlan::adopting(task, adopted)?)
}

/// Our oracle alone, with any faults of its wiring. With an objective, it marks the best answers.
pub fn oracle_alone(task: &Task) -> Result<Program, Refusal> {
    const FORM: &str = "This is a bit-flip oracle. It flips its last qubit on the marked states, \
                        and no\nother qubit changes. To flip their signs instead, put that qubit \
                        through x and h first.";
    let oracle = match has_rounds(task) {
        true if parameters::faults(task) != Faults::NONE => {
            return Err(Refusal::FaultWithObjective);
        }
        true => Ranking::of(task)?.best_oracle(),
        false => wiring::wire(task, Code::of(task), parameters::faults(task))?.oracle,
    };
    if oracle.search_qubits == 0 {
        return Err(Refusal::NoQubits);
    }
    let mut notes = program::notes("the oracle of Grover's search", &oracle, &*task.problem);
    notes.push(FORM.into());
    if has_rounds(task) {
        notes.push("It marks the best answers, whose value comes from a classical search.".into());
    }
    Ok(Program { notes, ..program::marking(&oracle) })
}

fn circuit_of(plan: plan::OraclePlan) -> Result<Program, Refusal> {
    let plan = Arc::new(plan);
    if plan.oracle.search_qubits == 0 {
        return Err(Refusal::NoQubits);
    }
    Ok(program::of(&plan, job::settled_iterations(&plan)?))
}
