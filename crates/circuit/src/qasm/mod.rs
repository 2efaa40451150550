//! Reads OpenQASM 2 and 3 as tools and people write it. Nothing here opens a file.
//!
//! The grammar is our own. Qiskit's `oq3_syntax` reads no version 2, and some faulty texts make it
//! panic or overflow the stack, which a page cannot recover from.

mod applying;
mod call;
mod error;
mod expansion;
mod expression;
mod library;
mod operands;
mod parser;
mod refusals;
mod syntax;
mod tokens;

use std::collections::BTreeMap;

pub use call::Call;
pub use error::{Place, QasmError};

use crate::{Control, Cost, Gate, Op, Program};

pub const MAX_TEXT_BYTES: usize = 8 << 20;
const MAX_QUBITS: usize = 4096;
/// Once every definition and loop is written out.
const MAX_CALLS: usize = 500_000;

/// A circuit with its definitions and loops written out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Circuit {
    /// Each qubit as the text names it, such as `q[3]`, in order of declaration.
    pub qubits: Vec<String>,
    /// For each qubit, the byte at which the statement starts that brings it in.
    pub declared_at: Vec<usize>,
    pub calls: Vec<Call>,
    /// The qubits that are measured at the end, in order.
    pub measured: Vec<usize>,
    /// The qubits that are reset before their first gate, and where. No call stands for that, so
    /// the calls are true to the text only if these qubits start at 0.
    pub resets: BTreeMap<usize, Place>,
    /// The name of the last gate that is defined.
    pub last_definition: Option<String>,
}

/// Gates, and an angle by which they also turn every amplitude.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lowered {
    pub gates: Vec<Gate>,
    pub phase: f64,
}

/// Refuses a text of too many bytes.
pub fn check_length(bytes: usize) -> Result<(), QasmError> {
    if bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let cause = format!(
        "the text is longer than the limit of {} MB. Write what is repeated as a gate definition \
         or a loop.",
        MAX_TEXT_BYTES >> 20
    );
    Err(QasmError { place: Place::START, cause })
}

impl Circuit {
    pub fn read(text: &str) -> Result<Self, QasmError> {
        check_length(text.len())?;
        expansion::expand(text).map_err(|fault| fault.located(text))
    }

    pub fn lowered(&self) -> Lowered {
        let mut all = Lowered::default();
        for call in &self.calls {
            let Lowered { gates, phase } = call.lowered();
            all.gates.extend(gates);
            all.phase = (all.phase + phase) % std::f64::consts::TAU;
        }
        all
    }

    /// The same circuit with these qubits first, and the others after them in their old order.
    pub fn led_by(mut self, leaders: &[usize]) -> Self {
        let others = (0..self.qubits.len()).filter(|qubit| !leaders.contains(qubit));
        let order: Vec<usize> = leaders.iter().copied().chain(others).collect();
        let mut new_place = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| new_place[old] = new);
        for call in &mut self.calls {
            let controls = call.controls.iter_mut().map(|control| &mut control.qubit);
            controls.chain(&mut call.targets).for_each(|qubit| *qubit = new_place[*qubit]);
        }
        self.measured.iter_mut().for_each(|qubit| *qubit = new_place[*qubit]);
        self.measured.sort_unstable();
        self.resets =
            self.resets.iter().map(|(&qubit, &place)| (new_place[qubit], place)).collect();
        self.declared_at = order.iter().map(|&old| self.declared_at[old]).collect();
        self.qubits = order.iter().map(|&old| std::mem::take(&mut self.qubits[old])).collect();
        self
    }

    /// A call counts as one gate, and takes as many Toffolis as a NOT on the same qubits.
    pub fn cost(&self) -> Cost {
        let as_not = |call: &Call| {
            let mut qubits = call.qubits();
            Some(Op::X.on(qubits.next()?).when(qubits.map(Control::on)))
        };
        let setup = self.calls.iter().filter_map(as_not).collect();
        Program { wires: self.qubits.clone(), setup, ..Program::default() }.cost()
    }
}
