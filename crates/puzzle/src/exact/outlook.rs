//! What an objective comes to on the bits that are set, and how low the open ones could take it.

use std::sync::Arc;

use super::deduction::{BitValue, Known};
use crate::Objective;

#[derive(Clone, Copy, Debug)]
struct Coupling {
    partner: usize,
    weight: f64,
}

/// What setting an open bit to 1 would add.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospect {
    /// Its own weight, and its couplings to the bits that are 1.
    pub field: f64,
    /// The sums of its negative and its positive couplings to open bits.
    pub down: f64,
    pub up: f64,
}

impl Prospect {
    /// What it adds on average, over the settings of the other open bits.
    pub fn mean(self) -> f64 {
        self.field + (self.down + self.up) / 2.0
    }
}

/// What one setting replaced. It is put back, not subtracted, so that no rounding builds up.
#[derive(Clone, Copy, Debug)]
struct Before {
    bit: usize,
    energy: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Outlook {
    couplings: Arc<Vec<Vec<Coupling>>>,
    pub prospects: Vec<Prospect>,
    /// Without the constant, since a large one would round away the differences.
    pub energy: f64,
    history: Vec<Before>,
    old_prospects: Vec<Prospect>,
}

impl Outlook {
    pub fn new(objective: &Objective) -> Self {
        let alone = |&field: &f64| Prospect { field, ..Prospect::default() };
        let mut prospects: Vec<Prospect> = objective.linear.iter().map(alone).collect();
        let mut couplings = vec![Vec::new(); prospects.len()];
        for &(i, j, weight) in &objective.pairs {
            let [i, j] = [i as usize, j as usize];
            if i == j {
                prospects[i].field += weight;
                continue;
            }
            for [bit, partner] in [[i, j], [j, i]] {
                couplings[bit].push(Coupling { partner, weight });
                prospects[bit].down += weight.min(0.0);
                prospects[bit].up += weight.max(0.0);
            }
        }
        Self {
            couplings: Arc::new(couplings),
            prospects,
            energy: 0.0,
            history: Vec::new(),
            old_prospects: Vec::new(),
        }
    }

    /// Catches up with a trail whose first `unchanged` settings are as they were. Gives the
    /// number of couplings that it went through.
    pub fn follow(&mut self, trail: &[BitValue], unchanged: usize) -> usize {
        while self.history.len() > unchanged {
            self.undo();
        }
        let new = &trail[self.history.len()..];
        new.iter().for_each(|&setting| self.apply(setting));
        new.iter().map(|setting| self.couplings[setting.bit].len()).sum()
    }

    /// No way of setting the open bits has less energy. Two bounds let every term take its best
    /// value at once: one with the terms written over bits, and one over spins.
    pub fn bound(&self, known: &Known) -> f64 {
        let mut over_bits = 0.0;
        let mut over_spins = 0.0;
        for (prospect, _) in self.prospects.iter().zip(known).filter(|(_, value)| value.is_none()) {
            let hope = prospect.field + prospect.down / 2.0;
            over_bits += hope.min(0.0);
            over_spins += (hope - prospect.mean().abs()) / 2.0;
        }
        self.energy + f64::max(over_bits, over_spins)
    }

    fn apply(&mut self, BitValue { bit, value }: BitValue) {
        self.history.push(Before { bit, energy: self.energy });
        let factor = f64::from(u8::from(value));
        self.energy += factor * self.prospects[bit].field;
        for &Coupling { partner, weight } in &self.couplings[bit] {
            let prospect = &mut self.prospects[partner];
            self.old_prospects.push(*prospect);
            prospect.field += factor * weight;
            prospect.down -= weight.min(0.0);
            prospect.up -= weight.max(0.0);
        }
    }

    fn undo(&mut self) {
        let Some(Before { bit, energy }) = self.history.pop() else { return };
        self.energy = energy;
        for coupling in self.couplings[bit].iter().rev() {
            self.prospects[coupling.partner] = self.old_prospects.pop().unwrap_or_default();
        }
    }
}
