//! Simulates a faulty circuit with every qubit in memory, averaging over histories of noise.

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::noise::depolarise;
use qpuzzle_circuit::{Gate, OutOfMemory, State};

use crate::oracle::Oracle;
use crate::report::grover::HISTORIES;

/// Amplitude updates in one slice of work.
const SLICE: usize = 1 << 22;

pub(super) struct GateByGate {
    /// The setup, the oracle and the diffuser.
    parts: [Vec<Gate>; 3],
    qubits: usize,
    search_qubits: usize,
    noise: f64,
    state: State,
    /// The search register's probabilities after the setup and after each half of each iteration.
    pub frames: Vec<Vec<f64>>,
    history: u32,
    frame: usize,
    gate: usize,
}

impl GateByGate {
    pub fn new(oracle: &Oracle, iterations: u32, noise: f64) -> Result<Self, OutOfMemory> {
        let qubits = oracle.wires.len();
        Ok(Self {
            parts: [oracle.setup(), oracle.marking(), oracle.diffuser()],
            qubits,
            search_qubits: oracle.search_qubits,
            noise,
            state: State::basis(qubits, 0)?,
            frames: vec![vec![0.0; 1 << oracle.search_qubits]; 2 * iterations as usize + 1],
            history: 0,
            frame: 0,
            gate: 0,
        })
    }

    /// Works for a few milliseconds, and returns the share that is done.
    pub fn advance(&mut self, rng: &mut Rng) -> Result<f64, OutOfMemory> {
        let histories = if self.noise > 0.0 { HISTORIES } else { 1 };
        for _ in 0..SLICE >> self.qubits.max(6) {
            let part = &self.parts[if self.frame == 0 { 0 } else { 2 - self.frame % 2 }];
            if let Some(gate) = part.get(self.gate) {
                self.state.apply(gate);
                if self.noise > 0.0 {
                    depolarise(&mut self.state, gate, self.noise, &mut || rng.uniform());
                }
                self.gate += 1;
                continue;
            }
            let seen = self.state.probabilities(self.search_qubits);
            self.frames[self.frame]
                .iter_mut()
                .zip(seen)
                .for_each(|(mean, p)| *mean += p / f64::from(histories));
            self.frame += 1;
            self.gate = 0;
            if self.frame == self.frames.len() {
                self.history += 1;
                self.frame = 0;
                if self.history == histories {
                    break;
                }
                self.state = State::basis(self.qubits, 0)?;
            }
        }
        Ok((f64::from(self.history) + self.frame as f64 / self.frames.len() as f64)
            / f64::from(histories))
    }
}
