//! A state whose flips touch only the neighbours of their variable.

use super::record::Position;
use crate::{Qubo, Rng};

#[derive(Clone, Debug)]
pub(super) struct Replica {
    /// What each variable adds to the energy by being 1. The list is filled up to a whole word of
    /// `bits` with flips that are never taken.
    pub fields: Vec<f64>,
    /// 1 where a flip would set the variable, and -1 where it would clear it.
    pub signs: Vec<f64>,
    pub bits: Vec<u64>,
    pub energy: f64,
}

impl Replica {
    /// Every variable is 0.
    pub fn empty(model: &Qubo) -> Self {
        let words = model.variables().div_ceil(64);
        let mut fields: Vec<f64> = (0..model.variables()).map(|at| model.linear(at)).collect();
        fields.resize(64 * words, f64::INFINITY);
        Self {
            fields,
            signs: vec![1.0; 64 * words],
            bits: vec![0; words],
            energy: model.constant(),
        }
    }

    pub fn random(model: &Qubo, rng: &mut Rng) -> Self {
        let mut replica = Self::empty(model);
        let set = (0..model.variables()).filter(|_| rng.coin());
        set.for_each(|variable| replica.flip(variable, model));
        replica
    }

    #[inline(always)]
    pub fn cost(&self, variable: usize) -> f64 {
        self.signs[variable] * self.fields[variable]
    }

    #[inline(always)]
    pub fn flip(&mut self, variable: usize, model: &Qubo) {
        let sign = self.signs[variable];
        self.energy += self.cost(variable);
        self.signs[variable] = -sign;
        self.bits[variable / 64] ^= 1 << (variable % 64);
        let fields = &mut self.fields[..];
        model.each_coupling(variable, |other, weight| fields[other] += sign * weight);
    }
}

impl Position for Replica {
    fn energy(&self) -> f64 {
        self.energy
    }

    fn bits(&self) -> &[u64] {
        &self.bits
    }
}
