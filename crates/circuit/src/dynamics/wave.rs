//! A state vector under cost phases and mixer rotations.
//!
//! Each amplitude is kept divided by i to the number of ones in its state. No probability changes,
//! and an X rotation becomes a real rotation, which treats real and imaginary parts alike.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use num_complex::Complex64;

use super::mixer::{Rotation, Unitary, Unscaled, mix_row};
use super::plane::Plane;
use super::rows::{Complexes, Parts, Rows};
use super::{Diagonal, LANES, ROW};
use crate::OutOfMemory;
use crate::moves::unit;

/// A cosine to the power of the qubits stays far from underflow if it is at least this.
const LEAST_COSINE: f64 = 1e-3;

/// With under three qubits, the planes are filled up with zeros.
#[derive(Debug)]
pub struct Wave {
    pub(super) states: usize,
    pub(super) re: Plane,
    pub(super) im: Plane,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Uniform,
    AllZeros,
}

/// One qubit's part in a mixer.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub bit: usize,
    /// It acts only on states that have none of these bits.
    pub blockers: usize,
}

impl Turn {
    /// The states that it acts on and that lack its bit, in order.
    pub(super) fn zeros(self, states: usize) -> impl Iterator<Item = usize> {
        let free = (states - 1) & !(self.bit | self.blockers);
        std::iter::successors(Some(0), move |&state: &usize| {
            Some(state.wrapping_sub(free) & free).filter(|&next| next != 0)
        })
    }
}

impl Wave {
    pub fn new(qubits: usize, start: Start) -> Result<Self, OutOfMemory> {
        let mut wave =
            Self { states: 1 << qubits, re: Plane::reserve(qubits)?, im: Plane::reserve(qubits)? };
        wave.restart(start);
        Ok(wave)
    }

    /// Starts again in the same memory.
    pub fn restart(&mut self, start: Start) {
        let size = if start == Start::Uniform { (self.states as f64).sqrt().recip() } else { 0.0 };
        // The real parts of the powers of -i. The imaginary parts are one power ahead.
        let powers = [size, 0.0, -size, 0.0];
        let mut rows = [[0.0; ROW]; 4];
        for (power, row) in rows.iter_mut().enumerate() {
            for (state, value) in row.iter_mut().enumerate().take(self.states) {
                *value = powers[(power + state.count_ones() as usize) % 4];
            }
        }
        for (lead, plane) in [&mut self.re, &mut self.im].into_iter().enumerate() {
            plane.clear();
            for first in (0..self.states).step_by(ROW) {
                let row = &rows[(lead + first.count_ones() as usize) % 4];
                plane.extend(&row[..self.states.clamp(LANES, ROW)]);
            }
        }
        if start == Start::AllZeros {
            self.re[0] = 1.0;
        }
    }

    pub fn probabilities(&self) -> impl Iterator<Item = f64> {
        self.probabilities_of(0..self.states)
    }

    #[inline]
    pub(super) fn probabilities_of(&self, states: Range<usize>) -> impl Iterator<Item = f64> {
        let parts = self.re[states.clone()].iter().zip(&self.im[states]);
        parts.map(|(re, im)| re * re + im * im)
    }

    pub fn chance_of(&self, states: Range<usize>) -> f64 {
        self.probabilities_of(states).sum()
    }

    /// For each of some ascending points in [0, 1), the state at which the running sum of
    /// probabilities passes it.
    #[inline(never)]
    pub fn states_at(&self, points: &[f64]) -> Vec<u64> {
        let mut found = Vec::with_capacity(points.len());
        let mut total = 0.0;
        let mut last_possible = 0;
        for first in (0..self.states).step_by(LANES) {
            // Most groups hold no point, and their own sums need not wait for the running one.
            let chance = self.chance_of(first..first + LANES);
            last_possible = if chance > 0.0 { first } else { last_possible };
            while let Some(point) = points.get(found.len()).filter(|&&at| at < total + chance) {
                found.push(self.state_within(first, point - total));
            }
            total += chance;
        }
        // Rounding can leave the total a hair under 1.
        found.resize(points.len(), self.state_within(last_possible, 1.0));
        found
    }

    /// The same within the group of states from `first` on, or else its last possible state.
    fn state_within(&self, first: usize, mut point: f64) -> u64 {
        let mut found = first;
        for (state, probability) in (first..).zip(self.probabilities_of(first..first + LANES)) {
            if point >= 0.0 && probability > 0.0 {
                found = state;
            }
            point -= probability;
        }
        found as u64
    }

    /// Applies exp(-iγH) and then exp(-iβΣX), up to a global phase.
    pub fn evolve(&mut self, cost: &Diagonal, gamma: f64, beta: f64) {
        let (sin, cos) = libm::sincos(beta);
        if cos.abs() < LEAST_COSINE {
            self.evolve(cost, gamma, beta / 2.0);
            return self.evolve(cost, 0.0, beta / 2.0);
        }
        let scale = (0..cost.qubits()).fold(1.0, |scale, _| scale * cos);
        self.sweep(cost, gamma, scale, Some(Unscaled { tan: sin / cos }));
    }

    /// Applies exp(-iγH), up to a global phase.
    pub fn turn_phases(&mut self, cost: &Diagonal, gamma: f64) {
        self.sweep(cost, gamma, 1.0, None);
    }

    /// Turns and scales each row, and hands it to the mixer while it is in the fastest cache.
    #[inline(never)]
    fn sweep(&mut self, cost: &Diagonal, gamma: f64, scale: f64, rotation: Option<Unscaled>) {
        let turns: Vec<Complex64> =
            cost.weights().iter().map(|weight| unit(-gamma * weight)).collect();
        let states = self.states;
        let re = &mut *self.re;
        let im = &mut *self.im;
        dispatch!(Level::new(), simd => {
            let mut rows = Rows::<_, Complexes<_>>::new(simd, cost, scale.into(), &turns);
            for first in (0..states).step_by(ROW) {
                let reals = re[first..].as_chunks_mut().0.iter_mut();
                let imaginaries = im[first..].as_chunks_mut().0.iter_mut();
                for (turns, (re, im)) in rows.row(first).zip(reals.zip(imaginaries)) {
                    let turned = turns.join(Complexes {
                        re: f64x8::load_array_ref(simd, re),
                        im: f64x8::load_array_ref(simd, im),
                    });
                    turned.re.store_array(re);
                    turned.im.store_array(im);
                }
                if let Some(rotation) = rotation {
                    mix_row(simd, re, states, first, rotation);
                    mix_row(simd, im, states, first, rotation);
                }
            }
        });
    }

    /// Applies exp(-iβΣX).
    pub fn mix(&mut self, beta: f64) {
        let rotation = Unitary::by(beta);
        for plane in [&mut self.re, &mut self.im] {
            for first in (0..self.states).step_by(ROW) {
                dispatch!(Level::new(), simd => mix_row(simd, plane, self.states, first, rotation));
            }
        }
    }

    /// Applies exp(-iβX) to one qubit.
    pub fn mix_one(&mut self, turn: Turn, beta: f64) {
        let rotation = Unitary::by(beta);
        let re = &mut self.re[..self.states];
        let im = &mut self.im[..self.states];
        for zero in turn.zeros(self.states) {
            let one = zero | turn.bit;
            (re[zero], re[one]) = rotation.apply(re[zero], re[one]);
            (im[zero], im[one]) = rotation.apply(im[zero], im[one]);
        }
    }
}
