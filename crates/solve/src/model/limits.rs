//! The rules that are refused a QUBO, because it would not fit in memory or in a float's digits.

use qpuzzle_puzzle::{Condition, Objective, Rules};

use super::charge::Charge;
use super::linear::Product;
use crate::refusal::Refusal;

/// Products of two bits that are stored one by one.
const MAX_PAIRS: u64 = 10_000_000;
/// Between the largest sum and the smallest step that matters. A float has 16 digits.
const MAX_SPREAD: f64 = 1e14;

/// Comes before anything large is allocated.
pub(super) fn check_rules(rules: &Rules) -> Result<(), Refusal> {
    let pairs_of = |condition: &Condition| match condition {
        Condition::Different([variable, _]) => rules.variables[*variable].domain.values().len(),
        _ => 0,
    };
    check_pairs(rules.rules.iter().map(|rule| pairs_of(&rule.condition) as u64).sum())
}

/// Comes before the charges are multiplied out.
pub(super) fn check_charges(
    charges: &[Charge],
    objective: Option<&Objective>,
) -> Result<(), Refusal> {
    check_pairs(charges.iter().flat_map(|charge| &charge.products).map(Product::pairs).sum())?;
    let finest = objective.filter(|_| !charges.is_empty()).map(finest_step);
    let is_too_wide = |charge: &&Charge| {
        let largest = charge.weight * charge.products.iter().map(Product::magnitude).sum::<f64>();
        largest > MAX_SPREAD * finest.map_or(charge.weight, |finest| finest.min(charge.weight))
    };
    match charges.iter().find(is_too_wide) {
        Some(charge) => Err(Refusal::WeightsTooFarApart { rule: charge.rule.clone() }),
        None => Ok(()),
    }
}

fn check_pairs(pairs: u64) -> Result<(), Refusal> {
    if pairs > MAX_PAIRS { Err(Refusal::TooManyPairs { pairs, limit: MAX_PAIRS }) } else { Ok(()) }
}

/// Large weights may still differ by 1.
fn finest_step(objective: &Objective) -> f64 {
    let weights = objective.linear.iter().chain(objective.pairs.iter().map(|(.., weight)| weight));
    weights.map(|weight| weight.abs()).filter(|&size| size > 0.0).fold(1.0, f64::min)
}
