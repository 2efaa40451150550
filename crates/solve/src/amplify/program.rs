//! A plan's whole circuit, for export and for counting its gates.

use qpuzzle_circuit::amplification::counting_cost;
use qpuzzle_circuit::{Control, Cost, Gate, Program};
use qpuzzle_puzzle::Problem;

use super::parameters::Scheme;
use super::plan::OraclePlan;
use crate::oracle::Oracle;
use crate::report::grover::{Costs, Course};

pub(super) fn of(plan: &OraclePlan, iterations: u32) -> Program {
    let is_duality = plan.scheme == Scheme::Duality;
    let title = match plan.adopted {
        Some(_) => "Grover's search with your own oracle",
        None if is_duality => "duality computing",
        None => "Grover's search",
    };
    let program = Program {
        notes: notes(title, &plan.oracle, &*plan.task.problem),
        gate_noise: plan.faults.gate_noise,
        readout_error: plan.faults.readout_error,
        ..bare(&plan.oracle, iterations)
    };
    if is_duality { with_control_measured(program) } else { program }
}

pub(super) fn notes(title: &str, oracle: &Oracle, problem: &dyn Problem) -> Vec<String> {
    let text = problem.to_text();
    let subject = if text.is_empty() { "a model file" } else { &text };
    vec![format!("qpuzzle: {title} on\n{subject}"), oracle.bit_order(problem)]
}

/// An oracle's circuit, with no notes and no noise.
pub(crate) fn bare(oracle: &Oracle, iterations: u32) -> Program {
    Program {
        wires: oracle.wires.iter().map(|wire| wire.name.clone()).collect(),
        measured: oracle.search_qubits,
        setup: oracle.setup(),
        body: oracle.iteration(),
        repeats: iterations,
        ..Program::default()
    }
}

/// The oracle proper, as a circuit that prepares and measures nothing.
pub(crate) fn marking(oracle: &Oracle) -> Program {
    Program { measured: 0, setup: oracle.marking(), body: Vec::new(), ..bare(oracle, 0) }
}

/// Duality's control is the last qubit. It moves up, to be measured with the search qubits.
fn with_control_measured(mut program: Program) -> Program {
    let control = program.measured;
    let last = program.wires.len() - 1;
    let moved = |qubit: usize| {
        if qubit == last { control } else { qubit + usize::from(qubit >= control) }
    };
    let rewired = |gate: &Gate| {
        let controls = gate.controls.iter().map(|c| Control { qubit: moved(c.qubit), ..*c });
        gate.op.on(moved(gate.target)).when(controls)
    };
    program.notes.push("Keep only the shots whose last bit, the control, is 1.".into());
    program.wires[control..].rotate_right(1);
    program.setup = program.setup.iter().map(rewired).collect();
    program.body = program.body.iter().map(rewired).collect();
    Program { measured: control + 1, ..program }
}

/// Every number is a total over the same circuits: all that the course ran, one shot each.
pub(super) fn costs(plan: &OraclePlan, course: &Course, iterations: u32) -> Costs {
    let oracle = &plan.oracle;
    if oracle.search_qubits == 0 {
        return Costs::default();
    }
    let program = of(plan, iterations);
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
    costs.add(&program, &lengths);
    costs
}

impl Costs {
    /// Counts in one run of a search for each of these numbers of iterations.
    pub(super) fn add(&mut self, search: &Program, lengths: &[u32]) {
        self.circuits = self.circuits.then(search.cost_of_runs(lengths));
        self.oracle_calls += lengths.iter().copied().map(u64::from).sum::<u64>();
    }
}
