//! The same models over spins: x = (1 + s) / 2.

use serde::{Deserialize, Serialize};

use crate::{Qubo, Terms};

/// `constant + Σ h·s + Σ J·s·s`, with plus signs, over spins of ±1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ising {
    pub constant: f64,
    pub h: Vec<f64>,
    pub j: Vec<(u32, u32, f64)>,
}

impl Ising {
    pub fn of(qubo: &Qubo) -> Self {
        let Terms { constant, linear, pairs, .. } = qubo.expanded();
        let mut h: Vec<f64> = linear.iter().map(|weight| weight / 2.0).collect();
        let mut constant = constant + h.iter().sum::<f64>();
        let j: Vec<_> = pairs.into_iter().map(|(a, b, weight)| (a, b, weight / 4.0)).collect();
        for &(a, b, coupling) in &j {
            h[a as usize] += coupling;
            h[b as usize] += coupling;
            constant += coupling;
        }
        Self { constant, h, j }
    }

    pub fn to_qubo(&self) -> Qubo {
        let mut terms = Terms {
            constant: self.constant - self.h.iter().sum::<f64>(),
            linear: self.h.iter().map(|h| 2.0 * h).collect(),
            ..Terms::default()
        };
        for &(a, b, coupling) in &self.j {
            terms.pairs.push((a, b, 4.0 * coupling));
            terms.linear[a as usize] -= 2.0 * coupling;
            terms.linear[b as usize] -= 2.0 * coupling;
            terms.constant += coupling;
        }
        Qubo::new(terms)
    }
}
