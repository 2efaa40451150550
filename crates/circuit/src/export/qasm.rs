//! OpenQASM 2 and 3. A long search is folded up, so that its length does not show in the file's.

use std::fmt::{self, Display, Formatter};

use super::dialect::{Dialect, Folding, operands};
use super::writing::{comments, header};
use crate::lowering::to_toffolis;
use crate::{Gate, Program};

/// Past this many lines, the repeated part is written once, as a gate definition.
const MAX_UNROLLED_LINES: u64 = 200_000;
/// The most that is spent on writing the same text again and again, be it gates or calls.
const MAX_REPEATED_BYTES: u64 = 4_000_000;

/// A program as one tool reads it.
pub struct Qasm {
    pub program: Program,
    pub dialect: &'static Dialect,
}

impl Display for Qasm {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { program, dialect } = self;
        let width = if dialect.is_lowered { program.lowered_width() } else { program.wires.len() };
        let statement = |gate: &Gate| (dialect.statement)(gate) + ";\n";
        let spell = |gate: &Gate| match dialect.is_lowered {
            true => to_toffolis(gate, width).iter().map(statement).collect(),
            false => statement(gate),
        };
        let bits = dialect.readout.bits(program.measured);
        f.write_str(dialect.preamble)?;
        f.write_str(&comments("//", &header(program, dialect.readout, false)))?;
        let is_version_2 = dialect.preamble.starts_with("OPENQASM 2");
        match is_version_2 {
            true => writeln!(f, "qreg q[{width}];\ncreg c[{}];", bits.len())?,
            false if bits.is_empty() => writeln!(f, "qubit[{width}] q;")?,
            false => writeln!(f, "qubit[{width}] q;\nbit[{}] c;", bits.len())?,
        }
        Statements { program, width, spell: &spell, folding: dialect.folding }.fmt(f)?;
        bits.iter().enumerate().try_for_each(|(qubit, bit)| match is_version_2 {
            true => writeln!(f, "measure q[{qubit}] -> c[{bit}];"),
            false => writeln!(f, "c[{bit}] = measure q[{qubit}];"),
        })
    }
}

/// A program's gates, in either version.
struct Statements<'a> {
    program: &'a Program,
    width: usize,
    /// One gate as whole lines.
    spell: &'a dyn Fn(&Gate) -> String,
    folding: Folding,
}

impl Display for Statements<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Program { setup, repeats, .. } = self.program;
        setup.iter().try_for_each(|gate| f.write_str(&(self.spell)(gate)))?;
        let whole_body = || self.program.body.iter().map(self.spell).collect();
        let unfolded = (self.folding == Folding::Never).then(whole_body);
        if let Some(body) = unfolded.or_else(|| self.body_if_short()) {
            return (0..*repeats).try_for_each(|_| f.write_str(&body));
        }
        self.define_iteration(f)?;
        let one_call = format!("iteration {};\n", operands(0..self.width));
        if self.repeated(one_call.len()) <= MAX_REPEATED_BYTES {
            return (0..*repeats).try_for_each(|_| f.write_str(&one_call));
        }
        // Doubling would be valid in version 3 too, but Qiskit takes minutes to read it there.
        if self.folding == Folding::Loop {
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

/// Inside a definition, `q[3]` is the argument `a3`.
fn as_arguments(text: &str) -> String {
    text.replace("q[", "a").replace(']', "")
}
