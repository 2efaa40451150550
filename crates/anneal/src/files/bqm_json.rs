//! dimod's `BinaryQuadraticModel.to_serializable()`, schema 3.

use serde_json::json;

use super::writing::{TooManyCouplers, expanded_within_limit};
use crate::{Qubo, Terms};

pub fn to_bqm_json(model: &Qubo) -> Result<String, TooManyCouplers> {
    let Terms { constant, linear, pairs, .. } = expanded_within_limit(model)?;
    let head = json!({
        "type": "BinaryQuadraticModel",
        "version": { "bqm_schema": "3.0.0" },
        "use_bytes": false,
        "index_type": "int32",
        "bias_type": "float64",
        "num_variables": linear.len(),
        "num_interactions": pairs.len(),
        "variable_labels": (0..linear.len()).collect::<Vec<_>>(),
        "variable_type": "BINARY",
        "offset": constant,
        "info": {},
        "linear_biases": linear,
    })
    .to_string();
    // Millions of couplers are written straight to text: as JSON values they would take 500 MB.
    let column = |name: &str, value: fn(&(u32, u32, f64)) -> f64| {
        let mut text = format!(",\"quadratic_{name}\":[");
        text.extend(pairs.iter().map(|pair| format!("{},", value(pair))));
        text.trim_end_matches(',').to_owned() + "]"
    };
    let columns =
        [column("head", |p| p.0.into()), column("tail", |p| p.1.into()), column("biases", |p| p.2)];
    Ok(format!("{}{}}}\n", &head[..head.len() - 1], columns.concat()))
}
