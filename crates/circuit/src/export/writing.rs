//! What the writers share.

use crate::Program;

/// Notes as comment lines. Users' text is cut down to printable ASCII, so it cannot end one early.
pub(super) fn comments(mark: &str, notes: &[String]) -> String {
    let printable = |line: &str| line.replace('≠', "!=").replace(|c| !matches!(c, ' '..='~'), "?");
    let lines = notes.iter().flat_map(|note| note.lines());
    lines.map(|line| format!("{mark} {}\n", printable(line))).collect()
}

/// Where measured qubits go, so that a tool prints q0 on the left.
#[derive(Clone, Copy)]
pub(super) enum Readout {
    /// Into the bits from the highest down.
    Mirrored,
    InOrder,
    /// The program that loads the circuit measures it.
    LeftToTheCaller,
}

impl Readout {
    /// The classical bit of each measured qubit.
    pub fn bits(self, measured: usize) -> Vec<usize> {
        match self {
            Self::Mirrored => (0..measured).rev().collect(),
            Self::InOrder => (0..measured).collect(),
            Self::LeftToTheCaller => Vec::new(),
        }
    }

    fn note(self, measured: usize) -> String {
        let how = match self {
            Self::Mirrored => "It is measured into the highest classical bit,\nso Qiskit prints \
                               outcomes with q[0] on the left, as qpuzzle does."
                .into(),
            Self::InOrder => {
                "It is measured into c[0],\nso outcomes that start with c[0] have q[0] \
                              on the left, as qpuzzle's do."
                    .into()
            }
            Self::LeftToTheCaller => {
                format!(
                    "Nothing is measured here.\nMeasure q[0] to q[{}], in that order.",
                    measured - 1
                )
            }
        };
        format!("Bit order: q[0] is the most significant bit. {how}")
    }
}

/// The notes at the top of a circuit that is meant to be run.
pub(super) fn header(program: &Program, readout: Readout, has_noise: bool) -> Vec<String> {
    let mut notes = program.notes.clone();
    notes.extend((program.measured > 0).then(|| readout.note(program.measured)));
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
