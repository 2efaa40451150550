//! The plain simulator: every qubit in memory, one gate at a time.

use std::f64::consts::FRAC_1_SQRT_2;
use std::fmt;

use num_complex::Complex64;

use crate::moves::unit;
use crate::{Gate, Op};

/// The device would not give the memory for a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory {
    pub megabytes: usize,
}

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "This device could not spare {} MB for the state.", self.megabytes)
    }
}

impl std::error::Error for OutOfMemory {}

/// One `value` for each basis state, or an error where `vec!` would abort.
pub fn filled<T: Clone>(qubits: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut values = Vec::new();
    let length = 1_usize << qubits;
    let megabytes = (length >> 20).max(1) * size_of::<T>();
    values.try_reserve_exact(length).map_err(|_| OutOfMemory { megabytes })?;
    values.resize(length, value);
    Ok(values)
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    qubits: usize,
    amplitudes: Vec<Complex64>,
}

impl State {
    /// The basis state with this number.
    pub fn basis(qubits: usize, number: usize) -> Result<Self, OutOfMemory> {
        let mut amplitudes = filled(qubits, Complex64::ZERO)?;
        amplitudes[number] = Complex64::ONE;
        Ok(Self { qubits, amplitudes })
    }

    pub fn amplitudes(&self) -> &[Complex64] {
        &self.amplitudes
    }

    pub fn apply(&mut self, gate: &Gate) {
        match gate.op {
            Op::X => self.each_pair(gate, |zero, one| (one, zero)),
            Op::Z => self.each_pair(gate, |zero, one| (zero, -one)),
            Op::H => self.each_pair(gate, |zero, one| {
                ((zero + one) * FRAC_1_SQRT_2, (zero - one) * FRAC_1_SQRT_2)
            }),
            Op::Phase(angle) => {
                let turn = unit(angle);
                self.each_pair(gate, |zero, one| (zero, one * turn));
            }
            Op::Rz(angle) => {
                let turn = unit(angle / 2.0);
                self.each_pair(gate, |zero, one| (zero * turn.conj(), one * turn));
            }
            Op::Ry(angle) => {
                let Complex64 { re: cos, im: sin } = unit(angle / 2.0);
                self.each_pair(gate, |zero, one| (zero * cos - one * sin, zero * sin + one * cos));
            }
            Op::Rx(angle) => {
                let turn = unit(angle / 2.0);
                let keep = turn.re;
                let swap = Complex64::new(0.0, -turn.im);
                self.each_pair(gate, |zero, one| {
                    (zero * keep + one * swap, one * keep + zero * swap)
                });
            }
        }
    }

    fn each_pair(
        &mut self,
        gate: &Gate,
        update: impl Fn(Complex64, Complex64) -> (Complex64, Complex64),
    ) {
        let bit = |qubit: usize| 1_usize << (self.qubits - 1 - qubit);
        let target = bit(gate.target);
        let fixed: usize = gate.controls.iter().filter(|c| c.value).map(|c| bit(c.qubit)).sum();
        let free = gate.qubits().fold(self.amplitudes.len() - 1, |free, qubit| free & !bit(qubit));
        let mut rest = 0_usize;
        loop {
            let zero = rest | fixed;
            let one = rest | fixed | target;
            (self.amplitudes[zero], self.amplitudes[one]) =
                update(self.amplitudes[zero], self.amplitudes[one]);
            // The next subset of the free bits.
            rest = rest.wrapping_sub(free) & free;
            if rest == 0 {
                break;
            }
        }
    }

    /// The probability of each outcome of measuring the first `qubits` wires.
    pub fn probabilities(&self, qubits: usize) -> Vec<f64> {
        let branches = self.amplitudes.chunks(1 << (self.qubits - qubits));
        branches.map(|branch| branch.iter().map(Complex64::norm_sqr).sum()).collect()
    }
}
