//! What each tool accepts of OpenQASM. No one text suits them all: Cirq needs the include that
//! Braket and PennyLane refuse, and Qiskit prints its bits in the opposite order to the rest.

use super::writing::{Readout, number};
use crate::{Control, Gate, Op};

pub struct Dialect {
    pub(super) preamble: &'static str,
    /// Whether wide gates are broken down into Toffolis.
    pub(super) is_lowered: bool,
    /// One gate, without its semicolon.
    pub(super) statement: fn(&Gate) -> String,
    pub(super) folding: Folding,
    pub(super) readout: Readout,
}

/// How very many iterations are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Folding {
    Loop,
    /// As definitions of 2, 4, 8… iterations.
    Doubling,
    Never,
}

const VERSION_3: &str = "OPENQASM 3.0;\ninclude \"stdgates.inc\";\n";
const VERSION_3_ALONE: &str = "OPENQASM 3.0;\n";

impl Dialect {
    pub const QASM2: Self = Self {
        preamble: "OPENQASM 2.0;\ninclude \"qelib1.inc\";\n",
        is_lowered: true,
        statement: with_prefixes,
        folding: Folding::Doubling,
        readout: Readout::Mirrored,
    };

    pub const QASM3: Self = Self {
        preamble: VERSION_3,
        is_lowered: false,
        statement: with_counted_modifiers,
        folding: Folding::Loop,
        readout: Readout::Mirrored,
    };

    pub const QDK: Self = Self { readout: Readout::InOrder, ..Self::QASM3 };

    /// Cirq reads no modifier and no loop.
    pub const CIRQ: Self = Self { preamble: VERSION_3, readout: Readout::InOrder, ..Self::QASM2 };

    /// Braket has its own names for the gates, and its devices may take no modifier.
    pub const BRAKET: Self =
        Self { preamble: VERSION_3_ALONE, statement: in_brakets_names, ..Self::CIRQ };

    /// PennyLane misplaces a defined gate's qubits, and ends a loop one pass early.
    pub const PENNYLANE: Self = Self {
        preamble: VERSION_3_ALONE,
        is_lowered: false,
        statement: with_single_modifiers,
        folding: Folding::Never,
        readout: Readout::LeftToTheCaller,
    };
}

fn with_prefixes(gate: &Gate) -> String {
    let name = call(gate.op).replace("p(", "u1(");
    format!("{}{name} {}", "c".repeat(gate.controls.len()), operands(gate.qubits()))
}

fn in_brakets_names(gate: &Gate) -> String {
    let prefixes = "c".repeat(gate.controls.len());
    let name = match gate.op {
        Op::X if !gate.controls.is_empty() => prefixes + "not",
        Op::Phase(angle) => format!("{prefixes}phaseshift({})", number(angle)),
        _ => return with_single_modifiers(gate),
    };
    format!("{name} {}", operands(gate.qubits()))
}

fn with_single_modifiers(gate: &Gate) -> String {
    let modifier = |control: &Control| if control.value { "ctrl @ " } else { "negctrl @ " };
    let modifiers: String = gate.controls.iter().map(modifier).collect();
    format!("{modifiers}{} {}", call(gate.op), operands(gate.qubits()))
}

fn with_counted_modifiers(gate: &Gate) -> String {
    let (closed, open): (Vec<&Control>, _) = gate.controls.iter().partition(|c| c.value);
    let modifier =
        |word, count| if count > 0 { format!("{word}({count}) @ ") } else { String::new() };
    let prefix = match (gate.op, closed.len(), open.len()) {
        (Op::X, count @ 1..=2, 0) => "c".repeat(count),
        (_, closed, open) => modifier("ctrl", closed) + &modifier("negctrl", open),
    };
    let qubits = closed.iter().chain(&open).map(|control| control.qubit).chain([gate.target]);
    format!("{prefix}{} {}", call(gate.op), operands(qubits))
}

fn call(op: Op) -> String {
    match op.spelling() {
        (name, Some(angle)) => format!("{name}({})", number(angle)),
        (name, None) => name.into(),
    }
}

pub(super) fn operands(qubits: impl Iterator<Item = usize>) -> String {
    qubits.map(|qubit| format!("q[{qubit}]")).collect::<Vec<_>>().join(",")
}
