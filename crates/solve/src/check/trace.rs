//! One input followed through a user's circuit, gate by gate.

use qpuzzle_circuit::qasm::{Call, Circuit};
use qpuzzle_circuit::sliced::Slice;
use qpuzzle_circuit::{Control, Move, Op};
use serde::{Deserialize, Serialize};

/// A trace is made while the user types, so it ends where it would take more than a moment.
const MAX_WORK: u64 = 30_000_000;

/// What a wire holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Zero,
    One,
    /// A superposition, perhaps entangled with other wires.
    Mixed,
}

/// The state just after one gate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traced {
    /// Of the gate's controls and then its targets. No other wire's can change.
    pub levels: Vec<Level>,
    /// Of the input's amplitude, in radians. In a superposition it is that of the first term.
    pub phase: f64,
}

pub struct Trace {
    pub start: Vec<Level>,
    /// There are fewer than the gates if the trace was cut short.
    pub steps: Vec<Traced>,
}

impl Trace {
    /// Follows an input through the first `calls` gates. `raised` is a further qubit that starts at 1.
    pub fn of(
        circuit: &Circuit,
        search_qubits: usize,
        input: usize,
        raised: Option<usize>,
        calls: usize,
    ) -> Self {
        let wires = circuit.qubits.len();
        let mut slice = Slice::new(wires, search_qubits, input as u64..input as u64 + 1);
        // A NOT on a plain bit cannot crowd the state.
        let _ = raised.map(|qubit| slice.apply(&Move::from(&Op::X.on(qubit))));
        let start = (0..wires).map(|qubit| level(&slice, qubit)).collect();
        let mut common_phase = 0.0;
        let step = |call: &Call| {
            let lowered = call.lowered();
            lowered.gates.iter().try_for_each(|gate| slice.apply(&gate.into())).ok()?;
            common_phase += lowered.phase;
            let levels = call.qubits().map(|qubit| level(&slice, qubit)).collect();
            let phase = slice.phases().of(0) + common_phase;
            (slice.work() <= MAX_WORK).then_some(Traced { levels, phase })
        };
        Self { start, steps: circuit.calls.iter().take(calls).map_while(step).collect() }
    }
}

fn level(slice: &Slice, qubit: usize) -> Level {
    match [false, true].map(|value| slice.holding(&[Control { qubit, value }]).has(0)) {
        [true, _] => Level::Zero,
        [_, true] => Level::One,
        _ => Level::Mixed,
    }
}
