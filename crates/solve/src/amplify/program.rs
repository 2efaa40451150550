//! A plan's whole circuit, for export and for counting its gates.

use qpuzzle_circuit::amplification::counting_cost;
use qpuzzle_circuit::{Control, Cost, Gate, Op, Program};

use super::parameters::Scheme;
use super::plan::OraclePlan;
use crate::report::grover::{Costs, Course};

pub(super) fn of(plan: &OraclePlan, iterations: u32) -> Program {
    let oracle = &plan.oracle;
    let problem = &*plan.task.problem;
    let is_duality = plan.scheme == Scheme::Duality;
    let title = if is_duality { "duality computing" } else { "Grover's search" };
    let program = Program {
        notes: vec![
            format!("qpuzzle: {title} on\n{}", problem.to_text()),
            oracle.bit_order(problem),
        ],
        wires: oracle.wires.iter().map(|wire| wire.name.clone()).collect(),
        measured: oracle.search_qubits,
        setup: oracle.setup(),
        body: oracle.iteration(),
        repeats: iterations,
        gate_noise: plan.faults.gate_noise,
        readout_error: plan.faults.readout_error,
    };
    if is_duality { interfering(program) } else { program }
}

/// The last qubit becomes the control, and moves up to be measured with the search qubits.
fn interfering(mut program: Program) -> Program {
    let control = program.measured;
    let last = program.wires.len() - 1;
    let moved = |qubit: usize| {
        if qubit == last { control } else { qubit + usize::from(qubit >= control) }
    };
    let rewired = |gate: &Gate| {
        let op = if gate.target == last { Op::Z } else { gate.op };
        let controls = gate.controls.iter().map(|c| Control { qubit: moved(c.qubit), ..*c });
        op.on(moved(gate.target)).when(controls)
    };
    program.notes.push("Keep only the shots whose last bit, the control, is 1.".into());
    program.wires[control..].rotate_right(1);
    program.setup = (0..=control).map(|qubit| Op::H.on(qubit)).collect();
    program.body = program.body.iter().map(rewired).chain([Op::H.on(control)]).collect();
    Program { measured: control + 1, ..program }
}

/// Every number is a total over the same circuits: all that the course ran, one shot each.
pub(super) fn costs(plan: &OraclePlan, course: &Course, iterations: u32) -> Costs {
    let oracle = &plan.oracle;
    if oracle.search_qubits == 0 {
        return Costs::default();
    }
    let mut program = of(plan, iterations);
    let mut costs = Costs { circuits: Cost::default(), oracle_calls: 0 };
    let mut lengths = vec![iterations];
    match course {
        Course::Known | Course::Duality => {}
        Course::Tries(tries) => lengths = tries.iter().map(|each| each.iterations).collect(),
        Course::Counted(counting) => {
            let wires = oracle.wires.len();
            costs.circuits = counting_cost(counting.bits, &program.setup, &program.body, wires);
            costs.oracle_calls = (1 << counting.bits) - 1;
        }
    }
    for length in lengths {
        program.repeats = length;
        costs.circuits = costs.circuits.then(program.cost());
        costs.oracle_calls += u64::from(length);
    }
    costs
}
