//! A state vector with fast kernels for cost phases and mixer rotations.
//!
//! Each amplitude is kept divided by i to the number of ones in its state. No probability changes,
//! and an X rotation becomes a real rotation, which treats real and imaginary parts alike.

use fearless_simd::{Level, dispatch};

use super::Diagonal;
use crate::{OutOfMemory, filled};

/// Qubits within a block of this many amplitudes are rotated while it is in the fastest cache.
const BLOCK: usize = 1 << 10;

type Amplitude = [f64; 2];

#[derive(Clone, Debug)]
pub struct Wave(Vec<Amplitude>);

impl Wave {
    pub fn uniform(qubits: usize) -> Result<Self, OutOfMemory> {
        let mut amplitudes = filled(qubits, [0.0; 2])?;
        let a = (amplitudes.len() as f64).sqrt().recip();
        let powers = [[a, 0.0], [0.0, -a], [-a, 0.0], [0.0, a]];
        amplitudes
            .iter_mut()
            .enumerate()
            .for_each(|(state, z)| *z = powers[state.count_ones() as usize % 4]);
        Ok(Self(amplitudes))
    }

    pub fn all_zeros(qubits: usize) -> Result<Self, OutOfMemory> {
        let mut amplitudes = filled(qubits, [0.0; 2])?;
        amplitudes[0] = [1.0, 0.0];
        Ok(Self(amplitudes))
    }

    pub fn probabilities(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|[re, im]| re * re + im * im)
    }

    pub fn mean_energy(&self, cost: &Diagonal) -> f64 {
        self.probabilities().enumerate().map(|(state, p)| p * cost.energy(state)).sum()
    }

    /// Applies exp(-iγH).
    pub fn turn_phases(&mut self, cost: &Diagonal, gamma: f64) {
        let turns: Vec<(f64, f64)> =
            cost.levels.iter().map(|energy| libm::sincos(-gamma * energy)).collect();
        for (z, &level) in self.0.iter_mut().zip(&cost.level_of) {
            let (sin, cos) = turns[level as usize];
            *z = [z[0] * cos - z[1] * sin, z[1] * cos + z[0] * sin];
        }
    }

    /// Applies exp(-iβX) to every qubit.
    pub fn mix(&mut self, beta: f64) {
        let (sin, cos) = libm::sincos(beta);
        let block = BLOCK.min(self.0.len());
        dispatch!(Level::new(), _simd => {
            for part in self.0.chunks_exact_mut(block) {
                rotate_from(part, 1, sin, cos);
            }
            rotate_from(&mut self.0, block, sin, cos);
        });
    }

    /// Applies exp(-iβX) to the qubit of `bit`, where the state has no bit of `blockers`.
    pub fn mix_one(&mut self, bit: usize, blockers: usize, beta: f64) {
        let (sin, cos) = libm::sincos(beta);
        for zero in self.states_without(bit | blockers) {
            (self.0[zero], self.0[zero | bit]) =
                rotated(self.0[zero], self.0[zero | bit], sin, cos);
        }
    }

    fn states_without(&self, bits: usize) -> impl Iterator<Item = usize> + use<> {
        let free = (self.0.len() - 1) & !bits;
        std::iter::successors(Some(0), move |&state: &usize| {
            Some(state.wrapping_sub(free) & free).filter(|&next| next != 0)
        })
    }

    /// H applied to this state. Run backwards beside it, it gives the gradient of the mean energy.
    pub fn weighted(&self, cost: &Diagonal) -> Result<Self, OutOfMemory> {
        let mut weighted = filled(cost.qubits(), [0.0; 2])?;
        weighted
            .iter_mut()
            .enumerate()
            .for_each(|(state, z)| *z = self.0[state].map(|part| part * cost.energy(state)));
        Ok(Self(weighted))
    }

    /// The slope of the mean energy in the angle of a [`Self::turn_phases`] just applied.
    pub fn phase_slope(&self, weighted: &Self, cost: &Diagonal) -> f64 {
        let pairs = self.0.iter().zip(&weighted.0).enumerate();
        2.0 * pairs
            .map(|(state, (z, w))| cost.energy(state) * (w[0] * z[1] - w[1] * z[0]))
            .sum::<f64>()
    }

    /// The slope of the mean energy in the angle of a [`Self::mix_one`] just applied.
    pub fn mix_slope(&self, weighted: &Self, bit: usize, blockers: usize) -> f64 {
        let dot =
            |w: usize, z: usize| weighted.0[w][0] * self.0[z][0] + weighted.0[w][1] * self.0[z][1];
        2.0 * self
            .states_without(bit | blockers)
            .map(|zero| dot(zero, zero | bit) - dot(zero | bit, zero))
            .sum::<f64>()
    }
}

#[inline(always)]
fn rotated(zero: Amplitude, one: Amplitude, sin: f64, cos: f64) -> (Amplitude, Amplitude) {
    (
        [cos * zero[0] + sin * one[0], cos * zero[1] + sin * one[1]],
        [cos * one[0] - sin * zero[0], cos * one[1] - sin * zero[1]],
    )
}

/// Rotates each qubit whose bit is `stride` or higher, two in a pass.
#[inline(always)]
fn rotate_from(amplitudes: &mut [Amplitude], mut stride: usize, sin: f64, cos: f64) {
    while 4 * stride <= amplitudes.len() {
        for group in amplitudes.chunks_exact_mut(4 * stride) {
            let (low, high) = group.split_at_mut(2 * stride);
            let ((a, b), (c, d)) = (low.split_at_mut(stride), high.split_at_mut(stride));
            for ((a, b), (c, d)) in a.iter_mut().zip(b).zip(c.iter_mut().zip(d)) {
                let low = rotated(*a, *b, sin, cos);
                let high = rotated(*c, *d, sin, cos);
                (*a, *c) = rotated(low.0, high.0, sin, cos);
                (*b, *d) = rotated(low.1, high.1, sin, cos);
            }
        }
        stride *= 4;
    }
    if stride < amplitudes.len() {
        let (zeros, ones) = amplitudes.split_at_mut(stride);
        for (zero, one) in zeros.iter_mut().zip(ones) {
            (*zero, *one) = rotated(*zero, *one, sin, cos);
        }
    }
}
