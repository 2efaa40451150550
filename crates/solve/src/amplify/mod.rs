//! Running an oracle on a superposition, which Grover's search and duality computing share.

mod gate_by_gate;
mod job;
mod parameters;
mod plan;
mod program;
mod rounds;
mod schedule;
mod wiring;

use std::sync::Arc;

use qpuzzle_circuit::Program;

use crate::refusal::Refusal;
use crate::task::Task;
use crate::work::Prepared;
pub use parameters::has_rounds;
pub use parameters::{
    FULL_STATE, GATE_NOISE, ITERATIONS, ORACLE, READOUT_ERROR, SCHEDULE, SKIP_RULE, Schedule,
};
pub(crate) use parameters::{Scheme, circuit_usages, is_gate_by_gate};
pub use plan::{MAX_FULL_QUBITS, MAX_SHORTCUT_QUBITS};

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
    let plan = Arc::new(plan::OraclePlan::new(task, scheme)?);
    if plan.oracle.search_qubits == 0 {
        return Err(Refusal::NoQubits);
    }
    Ok(program::of(&plan, job::settled_iterations(&plan)?))
}
