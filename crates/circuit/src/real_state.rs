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

    /// Flips the signs of `marked` and reflects about the mean, `count` times, in one pass over
    /// memory. Returns the amplitudes of the `watched` states after each time.
    ///
    /// A reflection keeps the sum, so only the flips move the mean. That gives all the means
    /// first, and each block of amplitudes then takes every reflection while it is in registers.
    pub fn iterate(&mut self, marked: &[u64], count: usize, watched: [u64; 2]) -> Vec<[f64; 2]> {
        let mut flipped: Vec<f64> =
            marked.iter().map(|&state| self.amplitudes[state as usize]).collect();
        let mut seen = watched.map(|state| self.amplitudes[state as usize]);
        let signs = watched.map(|state| if marked.contains(&state) { -1.0 } else { 1.0 });
        let mut mirrors = Vec::new();
        let mut history = Vec::new();
        for _ in 0..count {
            self.sum -= 2.0 * flipped.iter().sum::<f64>();
            let mirror = 2.0 * self.sum / self.amplitudes.len() as f64;
            flipped.iter_mut().for_each(|amplitude| *amplitude += mirror);
            seen = [0, 1].map(|i| mirror - signs[i] * seen[i]);
            mirrors.push(mirror);
            history.push(seen);
        }
        // Summed afresh, so that rounding cannot build up.
        self.sum = dispatch!(Level::new(), simd => reflect(simd, &mut self.amplitudes, &mirrors));
        for (&state, amplitude) in marked.iter().zip(flipped) {
            self.sum +=
                amplitude - std::mem::replace(&mut self.amplitudes[state as usize], amplitude);
        }
        history
    }
}

/// Reflects in each mirror in turn, and sums. The lanes are fixed, so every CPU gets the same sum.
#[inline(always)]
fn reflect<S: Simd>(simd: S, amplitudes: &mut [f64], mirrors: &[f64]) -> f64 {
    let mut sums = f64x8::splat(simd, 0.0);
    let (blocks, rest) = amplitudes.as_chunks_mut::<24>();
    for block in blocks {
        let mut vectors = [0, 8, 16].map(|start| f64x8::from_slice(simd, &block[start..start + 8]));
        for &mirror in mirrors {
            let mirror = f64x8::splat(simd, mirror);
            vectors = [mirror - vectors[0], mirror - vectors[1], mirror - vectors[2]];
        }
        for (vector, place) in vectors.iter().zip(block.chunks_exact_mut(8)) {
            vector.store_slice(place);
        }
        sums += vectors[0] + vectors[1] + vectors[2];
    }
    for amplitude in rest.iter_mut() {
        *amplitude = mirrors.iter().fold(*amplitude, |amplitude, mirror| mirror - amplitude);
    }
    sums.as_slice().iter().chain(rest.iter()).sum()
}
