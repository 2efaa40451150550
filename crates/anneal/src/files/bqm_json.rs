//! dimod's `BinaryQuadraticModel.to_serializable()`, schema 3.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{ModelFile, check_size, check_weight, expanded_within_limit};
use crate::{Ising, Qubo, Terms};

#[derive(Deserialize)]
struct Document {
    variable_labels: Vec<Value>,
    variable_type: String,
    offset: f64,
    linear_biases: Vec<f64>,
    quadratic_head: Vec<u32>,
    quadratic_tail: Vec<u32>,
    quadratic_biases: Vec<f64>,
}

pub fn to_bqm_json(model: &Qubo) -> Result<String, String> {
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

pub(super) fn parse(text: &str) -> Result<ModelFile, String> {
    let document: Document = serde_json::from_str(text).map_err(|error| {
        format!("Line {}: this is not dimod's BQM JSON ({error}).", error.line())
    })?;
    read(document).map_err(|cause| format!("In the BQM JSON, {cause}"))
}

fn read(document: Document) -> Result<ModelFile, String> {
    let Document { variable_labels, offset, linear_biases: linear, .. } = document;
    let (heads, tails, weights) =
        (document.quadratic_head, document.quadratic_tail, document.quadratic_biases);
    check_size(variable_labels.len())?;
    if linear.len() != variable_labels.len() {
        return Err("linear_biases and variable_labels differ in length.".into());
    }
    if heads.len() != weights.len() || tails.len() != weights.len() {
        return Err("quadratic_head, quadratic_tail and quadratic_biases differ in length.".into());
    }
    for &weight in linear.iter().chain(&weights).chain([&offset]) {
        check_weight(weight)?;
    }
    let pairs: Vec<_> =
        heads.into_iter().zip(tails).zip(weights).map(|((i, j), w)| (i, j, w)).collect();
    if let Some((i, j, _)) =
        pairs.iter().find(|(i, j, _)| i == j || *i.max(j) as usize >= linear.len())
    {
        return Err(format!(
            "the pair ({i}, {j}) is not two different positions in variable_labels."
        ));
    }
    let (terms, spins) = match document.variable_type.as_str() {
        "BINARY" => (Terms { constant: offset, linear, pairs, groups: Vec::new() }, false),
        "SPIN" => (Ising { constant: offset, h: linear, j: pairs }.to_qubo().terms().clone(), true),
        _ => return Err("variable_type must be BINARY or SPIN.".into()),
    };
    Ok(ModelFile {
        terms,
        spins,
        labels: Some(variable_labels.iter().map(Value::to_string).collect()),
    })
}
