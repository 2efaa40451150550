//! A QUBO's energy in every state.

use std::collections::BTreeMap;

use qpuzzle_anneal::Qubo;
use qpuzzle_circuit::dynamics::Diagonal;
use qpuzzle_circuit::{OutOfMemory, filled};

use crate::report::dynamics::ones_of;

pub(super) struct Energies {
    pub cost: Diagonal,
    /// Energies closer than this differ by rounding only.
    pub resolution: f64,
}

/// The walk sums its energy afresh whenever a bit this high flips, so rounding cannot build up.
const REFRESH_BIT: usize = 6;

/// Walks all states in Gray-code order, so that each differs from the last by one flip.
pub(super) fn of(qubo: &Qubo) -> Result<Energies, OutOfMemory> {
    let variables = qubo.variables();
    let mut couplers = vec![vec![0.0; variables]; variables];
    for (variable, row) in couplers.iter_mut().enumerate() {
        qubo.each_coupling(variable, |other, weight| row[other] += weight);
    }
    let linear: Vec<f64> = (0..variables).map(|variable| qubo.linear(variable)).collect();
    let resolution = resolution_of(couplers.iter().flatten().chain(&linear));

    let mut cost = Diagonal { levels: Vec::new(), level_of: filled(variables, 0)? };
    let mut known = BTreeMap::new();
    let mut state = 0_usize;
    let start = Point { rise: 0.0, fields: linear };
    let mut point = start.clone();
    for step in 1..=1_usize << variables {
        let key = (point.rise / resolution).round() as i64;
        // Rounding may tip one energy into either of two neighbouring keys.
        cost.level_of[state] = match known.range(key - 1..=key + 1).next() {
            Some((_, &level)) => level,
            None => {
                // Recomputed, so that a level carries no rounding from the walk.
                cost.levels.push(qubo.energy(&ones_of(state as u64, variables)));
                *known.entry(key).or_insert(cost.levels.len() as u32 - 1)
            }
        };
        let bit = step.trailing_zeros() as usize;
        let Some(variable) = variables.checked_sub(bit + 1) else { break };
        state ^= 1 << bit;
        if bit < REFRESH_BIT {
            let sign = if state >> bit & 1 == 1 { 1.0 } else { -1.0 };
            point.flip(variable, sign, &couplers);
        } else {
            point = start.clone();
            for one in ones_of(state as u64, variables) {
                point.flip(one as usize, 1.0, &couplers);
            }
        }
    }
    Ok(Energies { cost, resolution })
}

#[derive(Clone)]
struct Point {
    /// From the energy of the first state, so that no constant can swamp the differences.
    rise: f64,
    /// What each variable adds to the energy by being 1.
    fields: Vec<f64>,
}

impl Point {
    /// `sign` is 1 if the variable becomes 1, and -1 if it becomes 0.
    fn flip(&mut self, variable: usize, sign: f64, couplers: &[Vec<f64>]) {
        self.rise += sign * self.fields[variable];
        for (field, weight) in self.fields.iter_mut().zip(&couplers[variable]) {
            *field += sign * weight;
        }
    }
}

/// As fine as floats allow, since each weight may be a huge penalty plus a small cost.
fn resolution_of<'a>(weights: impl Iterator<Item = &'a f64>) -> f64 {
    let total: f64 = weights.map(|weight| weight.abs()).sum();
    (8.0 * f64::EPSILON * total).max(f64::MIN_POSITIVE)
}
