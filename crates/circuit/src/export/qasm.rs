//! OpenQASM 2 and 3. A long search is folded up, so that its length does not show in the file's.

use std::fmt::{self, Display, Formatter};

use super::writing::{comments, header, number};
use crate::lowering::to_toffolis;
use crate::{Control, Gate, Op, Program};

/// Past this many lines, the repeated part is written once, as a gate definition.
const MAX_UNROLLED_LINES: u64 = 200_000;
/// The most that is spent on writing the same text again and again, be it gates or calls.
const MAX_REPEATED_BYTES: u64 = 4_000_000;

pub struct Qasm2(pub Program);

pub struct Qasm3(pub Program);

impl Display for Qasm2 {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(program) = self;
        let width = program.lowered_width();
        let statement = |gate: &Gate| {
            let name = call(gate.op).replace("p(", "u1(");
            format!("{}{name} {};\n", "c".repeat(gate.controls.len()), operands(gate.qubits()))
        };
        let lowered = |gate: &Gate| to_toffolis(gate, width).iter().map(statement).collect();
        f.write_str("OPENQASM 2.0;\ninclude \"qelib1.inc\";\n")?;
        f.write_str(&comments("//", &header(program, false)))?;
        writeln!(f, "qreg q[{width}];\ncreg c[{}];", program.measured)?;
        Statements { program, width, spell: &lowered, has_loops: false }.fmt(f)?;
        readout(program).try_for_each(|(q, c)| writeln!(f, "measure q[{q}] -> c[{c}];"))
    }
}

impl Display for Qasm3 {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(program) = self;
        let width = program.wires.len();
        f.write_str("OPENQASM 3.0;\ninclude \"stdgates.inc\";\n")?;
        f.write_str(&comments("//", &header(program, false)))?;
        writeln!(f, "qubit[{width}] q;\nbit[{}] c;", program.measured)?;
        Statements { program, width, spell: &with_modifiers, has_loops: true }.fmt(f)?;
        readout(program).try_for_each(|(q, c)| writeln!(f, "c[{c}] = measure q[{q}];"))
    }
}

fn with_modifiers(gate: &Gate) -> String {
    let (closed, open): (Vec<&Control>, _) = gate.controls.iter().partition(|c| c.value);
    let modifier =
        |word, count| if count > 0 { format!("{word}({count}) @ ") } else { String::new() };
    let prefix = match (gate.op, closed.len(), open.len()) {
        (Op::X, count @ 1..=2, 0) => "c".repeat(count),
        (_, closed, open) => modifier("ctrl", closed) + &modifier("negctrl", open),
    };
    let qubits = closed.iter().chain(&open).map(|control| control.qubit).chain([gate.target]);
    format!("{prefix}{} {};\n", call(gate.op), operands(qubits))
}

/// A program's gates, in either version.
struct Statements<'a> {
    program: &'a Program,
    width: usize,
    /// One gate as whole lines.
    spell: &'a dyn Fn(&Gate) -> String,
    has_loops: bool,
}

impl Display for Statements<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Program { setup, repeats, .. } = self.program;
        setup.iter().try_for_each(|gate| f.write_str(&(self.spell)(gate)))?;
        if let Some(body) = self.body_if_short() {
            return (0..*repeats).try_for_each(|_| f.write_str(&body));
        }
        self.define_iteration(f)?;
        let one_call = format!("iteration {};\n", operands(0..self.width));
        if self.repeated(one_call.len()) <= MAX_REPEATED_BYTES {
            return (0..*repeats).try_for_each(|_| f.write_str(&one_call));
        }
        // Doubling would be valid in version 3 too, but Qiskit takes minutes to read it there.
        if self.has_loops {
            return write!(f, "for int i in [1:{repeats}] {{\n  {one_call}}}\n");
        }
        self.repeat_by_doubling(f)
    }
}

impl Statements<'_> {
    fn repeated(&self, amount: usize) -> u64 {
        amount as u64 * u64::from(self.program.repeats)
    }

    /// One iteration, if all of them can be written out.
    fn body_if_short(&self) -> Option<String> {
        let mut body = String::new();
        for gate in self.program.body.iter().filter(|_| self.program.repeats > 0) {
            body += &(self.spell)(gate);
            if self.repeated(body.len()) > MAX_REPEATED_BYTES {
                return None;
            }
        }
        (self.repeated(body.lines().count()) <= MAX_UNROLLED_LINES).then_some(body)
    }

    fn define_iteration(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "gate iteration {} {{", as_arguments(&operands(0..self.width)))?;
        for gate in &self.program.body {
            as_arguments(&(self.spell)(gate))
                .lines()
                .try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        f.write_str("}\n")
    }

    /// Defines 2, 4, 8… iterations, and calls one of these for each binary digit of the repeats.
    fn repeat_by_doubling(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let repeats = self.program.repeats;
        let name = |power: u32| match power {
            0 => "iteration".into(),
            _ => format!("iterations_{}", 1_u32 << power),
        };
        let qubits = operands(0..self.width);
        let arguments = as_arguments(&qubits);
        let digits = u32::BITS - repeats.leading_zeros();
        for power in 1..digits {
            let half = format!("  {} {arguments};\n", name(power - 1));
            write!(f, "gate {} {arguments} {{\n{half}{half}}}\n", name(power))?;
        }
        writeln!(f, "// {repeats} iterations in all")?;
        let mut powers = (0..digits).rev().filter(|power| repeats >> power & 1 == 1);
        powers.try_for_each(|power| writeln!(f, "{} {qubits};", name(power)))
    }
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

/// Inside a definition, `q[3]` is the argument `a3`.
fn as_arguments(text: &str) -> String {
    text.replace("q[", "a").replace(']', "")
}

fn readout(program: &Program) -> impl Iterator<Item = (usize, usize)> {
    (0..program.measured).zip((0..program.measured).rev())
}
