//! One filling followed through the oracle. Its gates only permute and rephase, so each wire holds
//! a plain bit all the way.

use qpuzzle_circuit::{Control, Gate, Op};

use super::circuit::{Oracle, Role};

/// A gate of the oracle proper, with the block that it belongs to.
#[derive(Clone, Copy, Debug)]
pub struct Stop<'a> {
    pub role: Role,
    pub gate: &'a Gate,
    pub ends_block: bool,
}

/// The wires between two gates.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The last wire holds no plain bit, and stays `false` here.
    pub bits: Vec<bool>,
    pub is_negated: bool,
}

impl Passage {
    pub fn holds(&self, controls: &[Control]) -> bool {
        controls.iter().all(|control| self.bits[control.qubit] == control.value)
    }

    pub fn pass(&mut self, gate: &Gate) {
        let fires = self.holds(&gate.controls);
        if gate.target + 1 == self.bits.len() {
            self.is_negated ^= fires;
        } else if gate.op == Op::X {
            self.bits[gate.target] ^= fires;
        }
    }
}

impl Oracle {
    pub fn stops(&self) -> Vec<Stop<'_>> {
        let mut stops = Vec::new();
        for block in self.blocks.iter().filter(|block| block.role.is_in_oracle()) {
            stops.extend(block.gates.iter().enumerate().map(|(place, gate)| Stop {
                role: block.role,
                gate,
                ends_block: place + 1 == block.gates.len(),
            }));
        }
        stops
    }

    /// The wires once `state` has been through the first `gates` gates.
    pub fn passage(&self, state: u64, gates: usize) -> Passage {
        let bits = (0..self.wires.len()).map(|qubit| self.code.bit(state, qubit)).collect();
        let mut passage = Passage { bits, is_negated: false };
        self.stops().iter().take(gates).for_each(|stop| passage.pass(stop.gate));
        passage
    }

    /// The positions of the checks that a state fails, found by running their gates on it.
    pub fn failed_checks(&self, state: u64) -> Vec<usize> {
        let mut passage = self.passage(state, 0);
        self.checks.iter().flat_map(|check| &check.gates).for_each(|gate| passage.pass(gate));
        let has_failed = |&position: &usize| !passage.holds(&self.checks[position].kept_when);
        (0..self.checks.len()).filter(has_failed).collect()
    }

    /// The scratch wires that are 1.
    pub fn dirty_wires(&self, passage: &Passage) -> Vec<usize> {
        (self.search_qubits..self.wires.len()).filter(|&wire| passage.bits[wire]).collect()
    }
}
