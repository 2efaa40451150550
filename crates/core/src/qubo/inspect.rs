//! Bounded views of a model: its totals, a window of its matrix, and one entry explained.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Model, Variables};
use crate::words::energy;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub variables: Arc<Variables>,
    pub couplers: u64,
    pub constant: f64,
    pub ising_constant: f64,
    /// What the strong model did.
    pub dropped: usize,
    pub sealing_pairs: usize,
}

/// A square window of the matrix, as `side` by `side` pixels in reading order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub side: usize,
    pub weights: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub at: [usize; 2],
    pub weight: f64,
    /// J, or h on the diagonal.
    pub ising: f64,
    /// The shares that add up to the weight, each with where it comes from.
    pub sources: Vec<(String, f64)>,
}

impl Tile {
    const MAX_SIDE: usize = 512;
}

impl Model {
    pub fn overview(&self) -> Overview {
        let (mut couplers, mut coupling) = (0, 0.0);
        self.qubo
            .each_coupler(|_, _, weight| (couplers, coupling) = (couplers + 1, coupling + weight));
        let linear: f64 = (0..self.qubo.variables()).map(|i| self.qubo.linear(i)).sum();
        Overview {
            variables: self.variables.clone(),
            couplers,
            constant: self.qubo.constant(),
            ising_constant: self.qubo.constant() + linear / 2.0 + coupling / 4.0,
            dropped: self.dropped,
            sealing_pairs: self.qubo.terms().pairs.len(),
        }
    }

    /// A row of the symmetric matrix, with the linear weight on the diagonal.
    fn row(&self, variable: usize, ising: bool) -> Vec<f64> {
        let mut row = vec![0.0; self.qubo.variables()];
        self.qubo.each_coupling(variable, |other, weight| {
            row[other] += if ising { weight / 4.0 } else { weight }
        });
        let linear = self.qubo.linear(variable);
        row[variable] = if ising { linear / 2.0 + row.iter().sum::<f64>() } else { linear };
        row
    }

    /// The `span` rows and columns from `corner` on. A pixel of several entries shows its first.
    pub fn tile(&self, corner: [usize; 2], span: usize, ising: bool) -> Tile {
        let side = span.min(Tile::MAX_SIDE);
        let line = |start: usize| (0..side).map(move |pixel| start + pixel * span / side);
        let mut weights = Vec::with_capacity(side * side);
        for variable in line(corner[0]) {
            let row = if variable < self.qubo.variables() {
                self.row(variable, ising)
            } else {
                Vec::new()
            };
            weights
                .extend(line(corner[1]).map(|column| row.get(column).map_or(0.0, |&w| w as f32)));
        }
        Tile { side, weights }
    }

    pub fn entry(&self, [i, j]: [usize; 2]) -> Option<Entry> {
        if i.max(j) >= self.qubo.variables() {
            return None;
        }
        let groups = self.qubo.terms().groups.iter().zip(&self.group_names);
        let shared =
            groups.filter(|(group, _)| [i, j].iter().all(|&v| group.members.contains(&(v as u32))));
        let mut sources: Vec<(String, f64)> = shared
            .map(|(group, name)| match energy(group.weight) {
                weight if i == j => (
                    format!("{name}: {weight} × (1 − 2 × {})", group.target),
                    group.weight * f64::from(1 - 2 * group.target),
                ),
                weight => (format!("both count for {name}: 2 × {weight}"), 2.0 * group.weight),
            })
            .collect();
        let weight = self.row(i, false)[j];
        let rest = weight - sources.iter().map(|source| source.1).sum::<f64>();
        if rest.abs() > 1e-9 {
            sources.push(("together they seal off a region that cannot be filled".into(), rest));
        }
        Some(Entry { at: [i, j], weight, ising: self.row(i, true)[j], sources })
    }
}
