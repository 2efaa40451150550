//! A Python script that builds the circuit in Qiskit, with its noise, and runs it.

use std::fmt::{self, Display};

use super::writing::{Readout, comments, header, number};
use crate::{Control, Gate, Program};

pub struct QiskitScript {
    pub program: Program,
    pub shots: u32,
}

impl Display for QiskitScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = &self.program;
        let mut gates: String = program.setup.iter().map(call).collect();
        if !program.body.is_empty() {
            gates += &format!("for _ in range({}):\n", program.repeats);
            gates.extend(program.body.iter().map(|gate| format!("    {}", call(gate))));
        }
        write!(
            f,
            include_str!("qiskit.py.in"),
            header = comments("#", &header(program, Readout::Mirrored, true)),
            gate_noise = program.gate_noise,
            readout_error = program.readout_error,
            shots = self.shots,
            width = program.wires.len(),
            measured = program.measured,
            gates = gates,
        )
    }
}

fn call(gate: &Gate) -> String {
    let (name, angle) = gate.op.spelling();
    let class = if name == "p" { "Phase".into() } else { name.to_ascii_uppercase() };
    let angle = angle.map(number).unwrap_or_default();
    let entry = |control: &Control| format!("{}: {}", control.qubit, u8::from(control.value));
    let controls: Vec<String> = gate.controls.iter().map(entry).collect();
    let when = match controls.as_slice() {
        [] => String::new(),
        _ => format!(", when={{{}}}", controls.join(", ")),
    };
    format!("add(gates.{class}Gate({angle}), {}{when})\n", gate.target)
}
