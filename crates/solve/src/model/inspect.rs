//! Bounded views of a model: its totals, a window of its matrix, and one entry explained.

use std::sync::Arc;

use qpuzzle_anneal::Group;
use serde::{Deserialize, Serialize};

use super::build::Model;
use super::charge::Charge;
use super::legend::Legend;
use crate::task::Task;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub legend: Arc<Legend>,
    pub couplers: u64,
    pub constant: f64,
    pub ising_constant: f64,
    /// The variables that the strong model left out.
    pub dropped: usize,
    /// The pairs that a rule charges for.
    pub charged_pairs: usize,
    /// The first of the rules that are multiplied out, and how many there are.
    pub charges: Vec<Charge>,
    pub charged_rules: usize,
}

impl Overview {
    const MAX_CHARGES: usize = 100;
}

/// A square window of the matrix, as `side` by `side` pixels in reading order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub side: usize,
    pub weights: Vec<f32>,
    /// What the user calls each row, if that has been looked up.
    pub row_names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub at: [usize; 2],
    pub weight: f64,
    /// J, or h on the diagonal.
    pub ising: f64,
    /// These add up to the weight.
    pub shares: Vec<Share>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub source: Source,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// The square `weight · (target - Σ members)²`, multiplied out.
    Square {
        counted: String,
        weight: f64,
        target: i32,
    },
    /// The two bits together break this rule.
    Pair {
        rule: String,
    },
    /// This rule's [`Charge`], multiplied out.
    Charge {
        rule: String,
    },
    Objective,
}

impl Tile {
    /// A tile of more rows shows neither numbers nor names.
    pub const MOST_NAMED: usize = 24;
    const MAX_SIDE: usize = 512;
}

impl Model {
    /// `task` is the one that the model was built from.
    pub fn overview(&self, task: &Task) -> Overview {
        let mut couplers = 0;
        let mut coupling = 0.0;
        self.qubo.each_coupler(|_, _, weight| {
            couplers += 1;
            coupling += weight;
        });
        let linear: f64 = (0..self.qubo.variables()).map(|i| self.qubo.linear(i)).sum();
        let constant = self.qubo.constant() + self.offset;
        Overview {
            legend: self.legend.clone(),
            couplers,
            constant,
            ising_constant: constant + linear / 2.0 + coupling / 4.0,
            dropped: task.rules().variables.len().saturating_sub(self.legend.variables.len()),
            charged_pairs: self.pair_rules.iter().map(|rule| rule.pairs.len()).sum(),
            charges: self.charges.iter().take(Overview::MAX_CHARGES).cloned().collect(),
            charged_rules: self.charges.len(),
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
        Tile { side, weights, row_names: Vec::new() }
    }

    pub fn entry(&self, [i, j]: [usize; 2]) -> Option<Entry> {
        if i.max(j) >= self.qubo.variables() {
            return None;
        }
        let both = [i as u32, j as u32];
        let mut shares = Vec::new();
        for (group, counted) in self.qubo.terms().groups.iter().zip(&self.counted) {
            if both.iter().all(|bit| group.members.contains(bit)) {
                let Group { weight, target, .. } = *group;
                let multiple = if i == j { 1 - 2 * target } else { 2 };
                let source = Source::Square { counted: counted.clone(), weight, target };
                shares.push(Share { source, weight: weight * f64::from(multiple) });
            }
        }
        for rule in &self.pair_rules {
            if rule.pairs.iter().any(|&[a, b]| both == [a, b] || both == [b, a]) {
                let source = Source::Pair { rule: rule.name.clone() };
                shares.push(Share { source, weight: rule.weight });
            }
        }
        for Charge { rule, weight, products, .. } in &self.charges {
            let weight = weight * products.iter().map(|it| it.weight_of(both)).sum::<f64>();
            let source = || Source::Charge { rule: rule.clone() };
            shares.extend((weight != 0.0).then(|| Share { source: source(), weight }));
        }
        let weight = self.row(i, false)[j];
        let rest = weight - shares.iter().map(|share| share.weight).sum::<f64>();
        let rounding = 8.0 * f64::EPSILON * shares.iter().map(|it| it.weight.abs()).sum::<f64>();
        if self.floor.is_none() && rest.abs() > rounding {
            shares.push(Share { source: Source::Objective, weight: rest });
        }
        Some(Entry { at: [i, j], weight, ising: self.row(i, true)[j], shares })
    }
}
