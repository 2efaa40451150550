//! Writes a program as OpenQASM 2, OpenQASM 3 or a Qiskit script.

use crate::lowering::to_toffolis;
use crate::{Gate, Op, Program};

/// Past this many lines, the repeated part is written once, as a gate definition.
const MAX_UNROLLED_LINES: usize = 200_000;

pub fn to_qasm2(program: &Program) -> String {
    let width = program.lowered_width();
    let statements = |gates: &[Gate]| -> Vec<String> {
        let lowered = gates.iter().flat_map(|gate| to_toffolis(gate, width));
        lowered
            .map(|gate| {
                let name = call(gate.op).replace("p(", "u1(");
                format!("{}{name} {};", "c".repeat(gate.controls.len()), operands(gate.qubits()))
            })
            .collect()
    };
    let mut lines = vec!["OPENQASM 2.0;".into(), "include \"qelib1.inc\";".into()];
    lines.extend(header(program, "//", false));
    lines.extend([format!("qreg q[{width}];"), format!("creg c[{}];", program.measured)]);
    lines.extend(statements(&program.setup));
    lines.extend(repeated(statements(&program.body), program.repeats, width));
    lines.extend(readout(program).map(|(q, c)| format!("measure q[{q}] -> c[{c}];")));
    lines.join("\n") + "\n"
}

pub fn to_qasm3(program: &Program) -> String {
    let statement = |gate: &Gate| {
        let (closed, open): (Vec<&crate::Control>, _) = gate.controls.iter().partition(|c| c.value);
        let modifier =
            |word, count| if count > 0 { format!("{word}({count}) @ ") } else { String::new() };
        let prefix = match (gate.op, closed.len(), open.len()) {
            (Op::X, count @ 1..=2, 0) => "c".repeat(count),
            (_, closed, open) => modifier("ctrl", closed) + &modifier("negctrl", open),
        };
        let qubits = closed.iter().chain(&open).map(|control| control.qubit).chain([gate.target]);
        format!("{prefix}{} {};", call(gate.op), operands(qubits))
    };
    let width = program.wires.len();
    let mut lines = vec!["OPENQASM 3.0;".into(), "include \"stdgates.inc\";".into()];
    lines.extend(header(program, "//", false));
    lines.extend([format!("qubit[{width}] q;"), format!("bit[{}] c;", program.measured)]);
    lines.extend(program.setup.iter().map(statement));
    lines.extend(repeated(program.body.iter().map(statement).collect(), program.repeats, width));
    lines.extend(readout(program).map(|(q, c)| format!("c[{c}] = measure q[{q}];")));
    lines.join("\n") + "\n"
}

pub fn to_qiskit(program: &Program, shots: u32) -> String {
    let calls = |gates: &[Gate], indent: &str| -> String {
        let line = |gate: &Gate| {
            let (name, angle) = gate.op.spelling();
            let class = if name == "p" { "Phase".into() } else { name.to_ascii_uppercase() };
            let angle = angle.map(number).unwrap_or_default();
            let controls: Vec<String> = gate
                .controls
                .iter()
                .map(|c| format!("{}: {}", c.qubit, u8::from(c.value)))
                .collect();
            let when = match controls.as_slice() {
                [] => String::new(),
                _ => format!(", when={{{}}}", controls.join(", ")),
            };
            format!("{indent}add(gates.{class}Gate({angle}), {}{when})\n", gate.target)
        };
        gates.iter().map(line).collect()
    };
    let repeated = match calls(&program.body, "    ") {
        body if body.is_empty() => body,
        body => format!("for _ in range({}):\n{body}", program.repeats),
    };
    format!(
        include_str!("qiskit.py.in"),
        header = header(program, "#", true).join("\n"),
        gate_noise = program.gate_noise,
        readout_error = program.readout_error,
        shots = shots,
        width = program.wires.len(),
        measured = program.measured,
        gates = calls(&program.setup, "") + &repeated,
    )
}

/// Comments are the only place for users' text, and it is cut down to printable ASCII there.
fn header(program: &Program, mark: &str, has_noise: bool) -> Vec<String> {
    let mut notes = program.notes.clone();
    notes.push(
        "Bit order: q[0] is the most significant bit. It is measured into the highest classical \
         bit,\nso Qiskit prints outcomes with q[0] on the left, as qpuzzle does."
            .into(),
    );
    if !has_noise && program.gate_noise + program.readout_error > 0.0 {
        notes.push("OpenQASM cannot hold noise. The Qiskit export includes it.".into());
    }
    notes.extend(program.wires.iter().enumerate().map(|(i, wire)| format!("q[{i}]: {wire}")));
    let printable = |line: &str| line.replace('≠', "!=").replace(|c| !matches!(c, ' '..='~'), "?");
    notes
        .iter()
        .flat_map(|note| note.lines())
        .map(|line| format!("{mark} {}", printable(line)))
        .collect()
}

/// OpenQASM 2 wants a decimal point in every real.
fn number(value: f64) -> String {
    let text = value.to_string();
    if text.contains('.') { text } else { text + ".0" }
}

fn call(op: Op) -> String {
    match op.spelling() {
        (name, Some(angle)) => format!("{name}({})", number(angle)),
        (name, None) => name.into(),
    }
}

fn operands(qubits: impl Iterator<Item = usize>) -> String {
    qubits.map(|qubit| format!("q[{qubit}]")).collect::<Vec<_>>().join(",")
}

fn readout(program: &Program) -> impl Iterator<Item = (usize, usize)> {
    (0..program.measured).zip((0..program.measured).rev())
}

fn repeated(body: Vec<String>, repeats: u32, width: usize) -> Vec<String> {
    let repeats = repeats as usize;
    if body.len().saturating_mul(repeats) <= MAX_UNROLLED_LINES {
        return std::iter::repeat_n(body, repeats).flatten().collect();
    }
    let as_arguments = |text: &str| text.replace("q[", "a").replace(']', "");
    let all = operands(0..width);
    let mut lines = vec![format!("gate iteration {} {{", as_arguments(&all))];
    lines.extend(body.iter().map(|statement| format!("  {}", as_arguments(statement))));
    lines.push("}".into());
    lines.extend(std::iter::repeat_n(format!("iteration {all};"), repeats));
    lines
}
