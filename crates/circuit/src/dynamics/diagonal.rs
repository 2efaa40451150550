//! A cost for each basis state, which is quadratic in the state's bits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::rows::Rows;
use super::{LANE_BITS, LANES, ROW};

#[derive(Clone, Debug)]
pub struct Diagonal {
    qubits: usize,
    constant: f64,
    /// Each weight once, since most models have few and each costs a sine.
    weights: Vec<f64>,
    /// For each bit, where in `weights` its coupler with each lower bit is, and then its own weight.
    places: Vec<Vec<u16>>,
}

impl Diagonal {
    /// `matrix[a][b]` is the cost of qubits `a` and `b` both being 1. It is read where `a <= b`.
    pub fn new(constant: f64, matrix: &[Vec<f64>]) -> Self {
        let qubits = matrix.len();
        let mut weights = vec![0.0];
        let mut places = Vec::new();
        for high in 0..qubits.max(LANE_BITS) {
            let mut row = vec![0; high + 1];
            for (low, place) in row.iter_mut().enumerate().filter(|_| high < qubits) {
                let weight = matrix[qubits - 1 - high][qubits - 1 - low];
                let known = weights.iter().position(|&other| other == weight);
                *place = known.unwrap_or(weights.len()) as u16;
                weights.extend(known.is_none().then_some(weight));
            }
            places.push(row);
        }
        Self { qubits, constant, weights, places }
    }

    pub fn qubits(&self) -> usize {
        self.qubits
    }

    /// The qubits, and as many idle bits as it takes to fill the lanes.
    pub(super) fn bits(&self) -> usize {
        self.places.len()
    }

    pub(super) fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub(super) fn places(&self, bit: usize) -> &[u16] {
        &self.places[bit]
    }

    /// Shows the first state and the energies of each row, in order.
    pub(super) fn each_row(&self, visit: &mut dyn FnMut(usize, &[f64])) {
        self.each_row_from(self.constant, visit);
    }

    fn each_row_from(&self, constant: f64, visit: &mut dyn FnMut(usize, &[f64])) {
        let states = 1 << self.qubits;
        let mut energies = [0.0; ROW];
        dispatch!(Level::new(), simd => {
            let mut rows = Rows::<_, f64x8<_>>::new(simd, self, constant, &self.weights);
            for first in (0..states).step_by(ROW) {
                for (lanes, values) in energies.as_chunks_mut().0.iter_mut().zip(rows.row(first)) {
                    values.store_array(lanes);
                }
                visit(first, &energies[..ROW.min(states)]);
            }
        });
    }

    /// Shows, in order, each state that is less than `margin` above the lowest.
    pub fn each_lowest(&self, margin: f64, visit: &mut dyn FnMut(usize)) {
        // The constant is left out, so that it cannot swamp the differences.
        let mut minima = Vec::new();
        self.each_row_from(0.0, &mut |_, rises| minima.push(minimum(rises)));
        let lowest = minimum(&minima);
        self.each_row_from(0.0, &mut |first, rises| {
            if minima[first / ROW] - lowest < margin {
                let states = (first..).zip(rises).filter(|&(_, rise)| rise - lowest < margin);
                states.for_each(|(state, _)| visit(state));
            }
        });
    }
}

#[inline(never)]
fn minimum(values: &[f64]) -> f64 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let lanes = dispatch!(Level::new(), simd => {
        let mut lowest = f64x8::splat(simd, f64::INFINITY);
        for chunk in chunks {
            lowest = lowest.min(f64x8::load_array_ref(simd, chunk));
        }
        lowest.to_array()
    });
    lanes.iter().chain(rest).copied().fold(f64::INFINITY, f64::min)
}
