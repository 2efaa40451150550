//! Runs classical reversible gates on all inputs at once, one bit of a word for each input.
//!
//! Scratch qubits thus cost a few words each, not a doubling of the state.

use fearless_simd::{Level, dispatch};

use crate::{Gate, Op};

const WORDS: usize = 32;
const INPUTS_PER_SLICE: u64 = 64 * WORDS as u64;
type Slice = [u64; WORDS];

/// Why some gates do more than flip the signs of inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotAPhase {
    /// A gate is neither X nor Z, or reads the phase qubit.
    NotClassical,
    /// An input is changed, or a scratch qubit does not come back to zero.
    Dirty,
}

/// Finds the inputs whose sign a run of gates flips, and checks that it does nothing else.
///
/// The inputs are the first wires. The last wire is the phase qubit, in |−⟩, so an X on it flips
/// the sign. The wires between are scratch and start at zero.
#[derive(Clone, Debug)]
pub struct PhaseScan {
    gates: Vec<Gate>,
    inputs: usize,
    wires: Vec<Slice>,
    next: u64,
    flipped: Vec<u64>,
}

impl PhaseScan {
    pub fn new(gates: Vec<Gate>, inputs: usize, wires: usize) -> Result<Self, NotAPhase> {
        let is_classical = |gate: &Gate| match gate.op {
            Op::X => gate.controls.iter().all(|control| control.qubit + 1 < wires),
            Op::Z => gate.qubits().all(|qubit| qubit + 1 < wires),
            _ => false,
        };
        if !gates.iter().all(is_classical) {
            return Err(NotAPhase::NotClassical);
        }
        Ok(Self { gates, inputs, wires: vec![[0; WORDS]; wires], next: 0, flipped: Vec::new() })
    }

    /// Scans about `budget` more inputs, and returns the share of all inputs that is done.
    pub fn advance(&mut self, budget: u64) -> Result<f64, NotAPhase> {
        let total = 1_u64 << self.inputs;
        let end = total.min(self.next.saturating_add(budget));
        let level = Level::new();
        while self.next < end {
            dispatch!(level, _simd => self.scan_slice(total))?;
            self.next += INPUTS_PER_SLICE;
        }
        Ok(self.next.min(total) as f64 / total as f64)
    }

    /// The inputs found so far whose sign is flipped, in order.
    pub fn flipped(&self) -> &[u64] {
        &self.flipped
    }

    /// The same, for a caller that keeps its own record. The scan forgets them.
    pub fn take_flipped(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.flipped)
    }

    #[inline(always)]
    fn scan_slice(&mut self, total: u64) -> Result<(), NotAPhase> {
        let phase = self.wires.len() - 1;
        for wire in 0..=phase {
            self.wires[wire] = self.initial(wire);
        }
        for gate in &self.gates {
            let (mut acts, target) = match gate.op {
                Op::Z => (self.wires[gate.target], phase),
                _ => ([u64::MAX; WORDS], gate.target),
            };
            for control in &gate.controls {
                let invert = if control.value { 0 } else { u64::MAX };
                for (acts, bits) in acts.iter_mut().zip(&self.wires[control.qubit]) {
                    *acts &= bits ^ invert;
                }
            }
            for (bits, acts) in self.wires[target].iter_mut().zip(&acts) {
                *bits ^= acts;
            }
        }
        if (0..phase).any(|wire| self.wires[wire] != self.initial(wire)) {
            return Err(NotAPhase::Dirty);
        }
        for (first, mut bits) in (self.next..total).step_by(64).zip(self.wires[phase]) {
            while bits != 0 {
                let input = first + u64::from(bits.trailing_zeros());
                self.flipped.extend((input < total).then_some(input));
                bits &= bits - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn initial(&self, wire: usize) -> Slice {
        match self.inputs.checked_sub(wire + 1) {
            None => [0; WORDS],
            // Runs of 2^bit zeros and ones.
            Some(bit @ 0..6) => [!(u64::MAX / ((1 << (1 << bit)) + 1)); WORDS],
            Some(bit) => std::array::from_fn(|word| {
                ((self.next + 64 * word as u64) >> bit & 1).wrapping_neg()
            }),
        }
    }
}

/// Whether `gates` reflect the first `qubits` wires about the mean, up to a global sign.
///
/// That is so if, between two layers of H, they flip the sign of |0…0⟩ alone.
pub fn is_reflection(gates: &[Gate], qubits: usize) -> bool {
    let is_layer = |layer: &[Gate]| (0..qubits).all(|qubit| layer.contains(&Op::H.on(qubit)));
    let Some(inner) = gates.len().checked_sub(qubits).and_then(|end| gates.get(qubits..end)) else {
        return false;
    };
    if qubits == 0 {
        return gates.is_empty();
    }
    let stays_inside = inner.iter().flat_map(Gate::qubits).all(|qubit| qubit < qubits);
    is_layer(&gates[..qubits])
        && is_layer(&gates[gates.len() - qubits..])
        && stays_inside
        && PhaseScan::new(without_h_sandwiches(inner), qubits, qubits + 1)
            .is_ok_and(|mut scan| scan.advance(u64::MAX).is_ok() && scan.flipped() == [0])
}

/// Rewrites H, X, H on one target as Z.
fn without_h_sandwiches(mut gates: &[Gate]) -> Vec<Gate> {
    let mut plain = Vec::new();
    loop {
        gates = match gates {
            [before, x, after, rest @ ..]
                if x.op == Op::X && *before == Op::H.on(x.target) && before == after =>
            {
                plain.push(Gate { op: Op::Z, ..x.clone() });
                rest
            }
            [gate, rest @ ..] => {
                plain.push(gate.clone());
                rest
            }
            [] => return plain,
        };
    }
}
