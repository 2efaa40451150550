//! Reads dimod's `BinaryQuadraticModel.to_serializable()`, schema 3.

use serde::Deserialize;
use serde_json::Value;

use super::ModelFile;
use super::limits::{check_size, check_weight};
use crate::{Objective, TextError};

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

pub(super) fn looks_like(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(super) fn parse(text: &str) -> Result<ModelFile, TextError> {
    let document: Document = serde_json::from_str(text).map_err(|error| {
        TextError::at(error.line(), format!("this is not dimod's BQM JSON ({error})."))
    })?;
    read(document).map_err(|cause| TextError::whole(format!("In the BQM JSON, {cause}")))
}

fn read(document: Document) -> Result<ModelFile, String> {
    let Document {
        variable_labels: labels,
        variable_type,
        offset: constant,
        linear_biases: linear,
        quadratic_head: heads,
        quadratic_tail: tails,
        quadratic_biases: weights,
    } = document;
    check_size(labels.len())?;
    if linear.len() != labels.len() {
        return Err("linear_biases and variable_labels differ in length.".into());
    }
    if heads.len() != weights.len() || tails.len() != weights.len() {
        return Err("quadratic_head, quadratic_tail and quadratic_biases differ in length.".into());
    }
    for &weight in linear.iter().chain(&weights).chain([&constant]) {
        check_weight(weight)?;
    }
    let pairs: Vec<_> =
        heads.into_iter().zip(tails).zip(weights).map(|((i, j), w)| (i, j, w)).collect();
    let stray = pairs.iter().find(|(i, j, _)| i == j || *i.max(j) as usize >= linear.len());
    if let Some((i, j, _)) = stray {
        return Err(format!(
            "the pair ({i}, {j}) is not two different positions in variable_labels."
        ));
    }
    let spins = match variable_type.as_str() {
        "BINARY" => false,
        "SPIN" => true,
        _ => return Err("variable_type must be BINARY or SPIN.".into()),
    };
    let terms = Objective { constant, linear, pairs };
    let labels = Some(labels.iter().map(Value::to_string).collect());
    Ok(ModelFile { labels, ..ModelFile::from_terms(terms, spins) })
}
