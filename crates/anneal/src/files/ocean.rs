//! A Python script that builds the model in D-Wave's Ocean and samples it.

use serde_json::json;

use super::writing::comments;
use crate::Qubo;

/// The squared sums stay whole, which keeps the script short and readable.
pub fn to_ocean(model: &Qubo, notes: &[String]) -> String {
    let terms = model.terms();
    let groups = terms
        .groups
        .iter()
        .map(|g| format!("    ({}, {}, {:?}),\n", g.weight, g.target, g.members));
    let pairs = terms.pairs.iter().map(|(i, j, weight)| format!("    ({i}, {j}, {weight}),\n"));
    format!(
        include_str!("ocean.py.in"),
        notes = comments("#", notes),
        constant = terms.constant,
        linear = json!(terms.linear),
        groups = groups.collect::<String>(),
        pairs = pairs.collect::<String>(),
        tenure = if terms.groups.is_empty() { "None" } else { "min(2, len(LINEAR) // 2)" },
    )
}
