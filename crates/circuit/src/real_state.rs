//! The fast simulator, for circuits that reduce to sign flips and reflections about the mean.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use crate::{OutOfMemory, filled};

/// One real amplitude for every basis state of the search register.
#[derive(Clone, Debug)]
pub struct RealState {
    amplitudes: Vec<f64>,
    sum: f64,
}

impl RealState {
    pub fn uniform(qubits: usize) -> Result<Self, OutOfMemory> {
        let root = ((1_u64 << qubits) as f64).sqrt();
        Ok(Self { amplitudes: filled(qubits, 1.0 / root)?, sum: root })
    }

    pub fn amplitudes(&self) -> &[f64] {
        &self.amplitudes
    }

    pub fn flip_signs(&mut self, states: &[u64]) {
        for &state in states {
            let amplitude = &mut self.amplitudes[state as usize];
            *amplitude = -*amplitude;
            self.sum += 2.0 * *amplitude;
        }
    }

    pub fn reflect_about_mean(&mut self) {
        let twice_mean = 2.0 * self.sum / self.amplitudes.len() as f64;
        self.sum = dispatch!(Level::new(), simd => reflect(simd, &mut self.amplitudes, twice_mean));
    }
}

/// Reflects and sums in one pass. The lanes are fixed, so the sum is the same on every CPU.
#[inline(always)]
fn reflect<S: Simd>(simd: S, amplitudes: &mut [f64], twice_mean: f64) -> f64 {
    let mirror = f64x8::splat(simd, twice_mean);
    let mut sums = [f64x8::splat(simd, 0.0); 2];
    let (blocks, rest) = amplitudes.as_chunks_mut::<16>();
    for block in blocks {
        for (half, sum) in block.chunks_exact_mut(8).zip(&mut sums) {
            let reflected = mirror - f64x8::from_slice(simd, half);
            reflected.store_slice(half);
            *sum += reflected;
        }
    }
    rest.iter_mut().for_each(|amplitude| *amplitude = twice_mean - *amplitude);
    (sums[0] + sums[1]).as_slice().iter().chain(rest.iter()).sum()
}
