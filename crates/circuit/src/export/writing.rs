//! What the writers share.

use crate::Program;

/// Notes as comment lines. Users' text is cut down to printable ASCII, so it cannot end one early.
pub(super) fn comments(mark: &str, notes: &[String]) -> String {
    let printable = |line: &str| line.replace('≠', "!=").replace(|c| !matches!(c, ' '..='~'), "?");
    let lines = notes.iter().flat_map(|note| note.lines());
    lines.map(|line| format!("{mark} {}\n", printable(line))).collect()
}

/// The notes at the top of a circuit that is meant to be run.
pub(super) fn header(program: &Program, has_noise: bool) -> Vec<String> {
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
    notes
}

/// OpenQASM 2 wants a decimal point in every real.
pub(super) fn number(value: f64) -> String {
    let text = value.to_string();
    if text.contains('.') { text } else { text + ".0" }
}
