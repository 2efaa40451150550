//! A whole circuit, from |0…0⟩ to measurement, and what it costs.

use serde::{Deserialize, Serialize};

use crate::lowering::to_toffolis;
use crate::{Gate, Op};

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

/// After so many repeats of a body, every further one adds the same number of layers.
const WALKED_REPEATS: u32 = 16;

impl Program {
    pub fn cost(&self) -> Cost {
        self.cost_of_runs(&[self.repeats])
    }

    /// The total over one run for each of these numbers of repeats.
    pub fn cost_of_runs(&self, lengths: &[u32]) -> Cost {
        let [setup_toffolis, body_toffolis] = [&self.setup, &self.body].map(|it| self.toffolis(it));
        let depths = self.depths(lengths.iter().copied().max().unwrap_or(0).min(WALKED_REPEATS));
        let of_run = |&repeats: &u32| {
            let walked = repeats.min(WALKED_REPEATS) as usize;
            let growth = depths[walked] - depths[walked.saturating_sub(1)];
            let repeats = u64::from(repeats);
            Cost {
                qubits: self.wires.len(),
                gates: self.setup.len() as u64 + repeats * self.body.len() as u64,
                toffolis: setup_toffolis + repeats * body_toffolis,
                depth: depths[walked] + growth * (repeats - walked as u64),
            }
        };
        lengths.iter().map(of_run).fold(Cost::default(), Cost::then)
    }

    fn toffolis(&self, gates: &[Gate]) -> u64 {
        let width = self.lowered_width();
        let count = |gate: &Gate| {
            to_toffolis(gate, width).iter().filter(|part| part.controls.len() == 2).count() as u64
        };
        // All X gates with so many controls break down alike, and an adder has thousands.
        let mut of_x = vec![None; width + 1];
        let remembered = |gate: &Gate| match of_x.get_mut(gate.controls.len()) {
            Some(known) if gate.op == Op::X => *known.get_or_insert_with(|| count(gate)),
            _ => count(gate),
        };
        gates.iter().map(remembered).sum()
    }

    /// A gate with many controls borrows an idle qubit; if one has none, a spare is added.
    pub(crate) fn lowered_width(&self) -> usize {
        let is_full = |gate: &Gate| gate.controls.len() + 1 == self.wires.len().max(4);
        self.wires.len() + usize::from(self.setup.iter().chain(&self.body).any(is_full))
    }

    /// The depth after the setup, and after each of so many repeats.
    fn depths(&self, repeats: u32) -> Vec<u64> {
        let mut busy_until = vec![0_u64; self.wires.len()];
        let mut schedule = |gates: &[Gate]| {
            for gate in gates {
                let layer = 1 + gate.qubits().map(|qubit| busy_until[qubit]).max().unwrap_or(0);
                gate.qubits().for_each(|qubit| busy_until[qubit] = layer);
            }
            busy_until.iter().copied().max().unwrap_or(0)
        };
        let mut depths = vec![schedule(&self.setup)];
        depths.extend((0..repeats).map(|_| schedule(&self.body)));
        depths
    }
}
