//! A whole circuit, from |0…0⟩ to measurement, and what it costs.

use serde::{Deserialize, Serialize};

use crate::Gate;
use crate::lowering::to_toffolis;

/// `setup`, then `body` `repeats` times, then a measurement of the first `measured` wires.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    /// Lines for the comment at the top of an export.
    pub notes: Vec<String>,
    /// What each qubit stands for.
    pub wires: Vec<String>,
    pub measured: usize,
    pub setup: Vec<Gate>,
    pub body: Vec<Gate>,
    pub repeats: u32,
    /// See [`crate::noise`].
    pub gate_noise: f64,
    pub readout_error: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    pub qubits: usize,
    /// A gate counts once, however many controls it has.
    pub gates: u64,
    /// Toffolis once every gate is broken down as in the OpenQASM 2 export.
    pub toffolis: u64,
    /// Layers of gates that share no qubit.
    pub depth: u64,
}

impl Cost {
    /// The cost of running another circuit after this one, on the same device.
    pub fn then(self, next: Self) -> Self {
        Self {
            qubits: self.qubits.max(next.qubits),
            gates: self.gates + next.gates,
            toffolis: self.toffolis + next.toffolis,
            depth: self.depth + next.depth,
        }
    }
}

impl Program {
    pub fn cost(&self) -> Cost {
        let repeats = u64::from(self.repeats);
        let toffolis = |gates: &[Gate]| {
            let lowered = gates.iter().flat_map(|gate| to_toffolis(gate, self.lowered_width()));
            lowered.filter(|gate| gate.controls.len() == 2).count() as u64
        };
        Cost {
            qubits: self.wires.len(),
            gates: self.setup.len() as u64 + repeats * self.body.len() as u64,
            toffolis: toffolis(&self.setup) + repeats * toffolis(&self.body),
            depth: self.depth(),
        }
    }

    /// A gate with many controls borrows an idle qubit; if one has none, a spare is added.
    pub(crate) fn lowered_width(&self) -> usize {
        let is_full = |gate: &Gate| gate.controls.len() + 1 == self.wires.len().max(4);
        self.wires.len() + usize::from(self.setup.iter().chain(&self.body).any(is_full))
    }

    fn depth(&self) -> u64 {
        let mut busy_until = vec![0_u64; self.wires.len()];
        let mut schedule = |gates: &[Gate]| {
            for gate in gates {
                let layer = 1 + gate.qubits().map(|qubit| busy_until[qubit]).max().unwrap_or(0);
                gate.qubits().for_each(|qubit| busy_until[qubit] = layer);
            }
            busy_until.iter().copied().max().unwrap_or(0)
        };
        // After the first few, every repeat adds the same number of layers.
        let walked = self.repeats.min(16);
        let mut depth = schedule(&self.setup);
        let mut growth = 0;
        for _ in 0..walked {
            growth = schedule(&self.body) - depth;
            depth += growth;
        }
        depth + growth * u64::from(self.repeats - walked)
    }
}
