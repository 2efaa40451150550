//! Amplitude amplification in closed form: a rotation by 2θ in a plane, with sin²θ = M/N.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::{Control, Cost, Gate, Op, Program};

/// A search for `marked` states among 2^`qubits`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rotation {
    pub qubits: usize,
    pub marked: u64,
}

impl Rotation {
    pub fn states(self) -> f64 {
        libm::exp2(self.qubits as f64)
    }

    pub fn theta(self) -> f64 {
        libm::asin((self.marked as f64 / self.states()).sqrt())
    }

    /// ⌊π/4θ⌋, or 0 where iterating cannot help. A float, since it can pass any integer type.
    pub fn first_peak(self) -> f64 {
        let helps = self.marked > 0 && 2.0 * (self.marked as f64) < self.states();
        if helps { (PI / (4.0 * self.theta())).floor() } else { 0.0 }
    }

    /// The state's angle from the unmarked axis after `k` iterations.
    pub fn angle(self, k: f64) -> f64 {
        (2.0 * k + 1.0) * self.theta()
    }

    /// The probability of measuring a marked state after `k` iterations.
    pub fn success(self, k: f64) -> f64 {
        let sine = libm::sin(self.angle(k));
        sine * sine
    }

    /// The amplitude of each marked and of each unmarked state after `k` iterations.
    pub fn amplitudes(self, k: u32) -> [f64; 2] {
        let marked = self.marked as f64;
        let angle = self.angle(k.into());
        let share = |total: f64, count: f64| if count > 0.0 { total / count.sqrt() } else { 0.0 };
        [share(libm::sin(angle), marked), share(libm::cos(angle), self.states() - marked)]
    }

    /// The probability of each reading of quantum counting with `bits` counting qubits.
    pub fn counting_probabilities(self, bits: usize) -> Vec<f64> {
        let size = (1_u64 << bits) as f64;
        let theta = self.theta();
        let peak = |miss: f64| match libm::sin(miss) {
            sine if sine.abs() < 1e-12 => 1.0,
            sine => libm::pow(libm::sin(size * miss) / (size * sine), 2.0),
        };
        let angles = (0..1_u32 << bits).map(|reading| PI * f64::from(reading) / size);
        angles.map(|angle| (peak(angle - theta) + peak(angle + theta)) / 2.0).collect()
    }

    /// The number of marked states that a reading of quantum counting stands for.
    pub fn estimate(self, bits: usize, reading: usize) -> f64 {
        let sine = libm::sin(PI * reading as f64 / (1_u64 << bits) as f64);
        self.states() * sine * sine
    }
}

/// Quantum counting as gates: `bits` counting qubits, followed by the wires of the search circuit.
///
/// `iteration` ends in a gate diffuser, whose global sign a control makes visible. Left in, it
/// would count the unmarked states, so a Z on the control takes it out.
pub fn counting_circuit(bits: usize, setup: &[Gate], iteration: &[Gate]) -> Vec<Gate> {
    // Qubit 0 gets the lowest power, so the inverse Fourier transform needs no swaps.
    counting_gates(bits, setup, iteration, |qubit| 1 << qubit)
}

/// The cost of [`counting_circuit`] on a search circuit of so many wires, without building it.
pub fn counting_cost(bits: usize, setup: &[Gate], iteration: &[Gate], wires: usize) -> Cost {
    let cost_of = |repeats: &dyn Fn(usize) -> u64| {
        let setup = counting_gates(bits, setup, iteration, repeats);
        Program { wires: vec![String::new(); bits + wires], setup, ..Program::default() }.cost()
    };
    // The gates of a controlled iteration all share their control, so each further one adds the
    // same.
    let once = cost_of(&|_| 1);
    let one_more = cost_of(&|qubit| 1 + u64::from(qubit + 1 == bits));
    let further = (1 << bits) - 1 - bits as u64;
    Cost {
        qubits: once.qubits,
        gates: once.gates + further * (one_more.gates - once.gates),
        toffolis: once.toffolis + further * (one_more.toffolis - once.toffolis),
        depth: once.depth + further * (one_more.depth - once.depth),
    }
}

/// `repeats` says how many iterations each counting qubit controls.
fn counting_gates(
    bits: usize,
    setup: &[Gate],
    iteration: &[Gate],
    repeats: impl Fn(usize) -> u64,
) -> Vec<Gate> {
    let moved = |gate: &Gate| {
        let controls = gate.controls.iter().map(|c| Control { qubit: c.qubit + bits, ..*c });
        gate.op.on(gate.target + bits).when(controls)
    };
    let mut gates: Vec<Gate> = (0..bits).map(|qubit| Op::H.on(qubit)).collect();
    gates.extend(setup.iter().map(moved));
    for qubit in 0..bits {
        for _ in 0..repeats(qubit) {
            gates.extend(iteration.iter().map(|gate| moved(gate).when([Control::on(qubit)])));
            gates.push(Op::Z.on(qubit));
        }
    }
    for qubit in (0..bits).rev() {
        for known in qubit + 1..bits {
            let angle = -PI / f64::from(1 << (known - qubit));
            gates.push(Op::Phase(angle).on(qubit).when([Control::on(known)]));
        }
        gates.push(Op::H.on(qubit));
    }
    gates
}
