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

/// Walks all states in Gray-code order, so that each differs from the last by one flip.
pub(super) fn of(qubo: &Qubo) -> Result<Energies, OutOfMemory> {
    let variables = qubo.variables();
    let mut couplers = vec![vec![0.0; variables]; variables];
    for (variable, row) in couplers.iter_mut().enumerate() {
        qubo.each_coupling(variable, |other, weight| row[other] += weight);
    }
    let mut fields: Vec<f64> = (0..variables).map(|variable| qubo.linear(variable)).collect();
    let resolution = resolution_of(couplers.iter().flatten().chain(&fields));

    let mut cost = Diagonal { levels: Vec::new(), level_of: filled(variables, 0)? };
    let mut known = BTreeMap::new();
    let mut state = 0_usize;
    // From the energy of the first state, so that no constant can swamp the differences.
    let mut rise = 0.0_f64;
    for step in 1..=1_usize << variables {
        cost.level_of[state] =
            *known.entry((rise / resolution).round() as i64).or_insert_with(|| {
                // Recomputed, so that a level carries no rounding from the walk.
                cost.levels.push(qubo.energy(&ones_of(state as u64, variables)));
                cost.levels.len() as u32 - 1
            });
        let bit = step.trailing_zeros() as usize;
        if let Some(variable) = variables.checked_sub(bit + 1) {
            state ^= 1 << bit;
            let sign = if state >> bit & 1 == 1 { 1.0 } else { -1.0 };
            rise += sign * fields[variable];
            for (field, weight) in fields.iter_mut().zip(&couplers[variable]) {
                *field += sign * weight;
            }
        }
    }
    Ok(Energies { cost, resolution })
}

/// Far below the smallest weight, as long as floats can tell that much beside the largest.
fn resolution_of<'a>(weights: impl Iterator<Item = &'a f64> + Clone) -> f64 {
    let sizes = weights.map(|weight| weight.abs()).filter(|&size| size > 0.0);
    let smallest = sizes.clone().reduce(f64::min).unwrap_or(1.0);
    (1e-7 * smallest).max(4.0 * f64::EPSILON * sizes.sum::<f64>())
}
