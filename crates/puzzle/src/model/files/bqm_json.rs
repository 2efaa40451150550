//! dimod's `BinaryQuadraticModel.to_serializable()`, schema 3.

use serde::Deserialize;
use serde_json::Value;

use super::{Models, keywords};
use crate::model::ModelFile;
use crate::model::limits::check_size;
use crate::scan::{self, check_weight};
use crate::{Contents, Fit, Objective, Sense, Source, TextError};

#[derive(Deserialize)]
struct Document {
    variable_labels: Vec<Value>,
    variable_type: String,
    offset: f64,
    linear_biases: Vec<f64>,
    quadratic_head: Vec<u32>,
    quadratic_tail: Vec<u32>,
    quadratic_biases: Vec<f64>,
    /// dimod leaves this to the writer. Our exports put the sense here.
    #[serde(default)]
    info: Value,
}

/// Whether the text is a JSON object that has one of these strings.
pub(super) fn is_object_with(text: &str, strings: &[&str]) -> bool {
    let has = |string: &&str| text.contains(&format!("\"{string}\""));
    let first = scan::lines(text).find(|line| !line.is_comment());
    first.is_some_and(|line| line.text.starts_with('{')) && strings.iter().any(has)
}

pub(super) fn fit(source: Source) -> Fit {
    Fit::sure_if(is_object_with(
        source.text,
        &["variable_labels", "linear_biases", "BinaryQuadraticModel"],
    ))
}

pub(super) fn read(source: Source) -> Models {
    let document: Document = serde_json::from_str(source.text).map_err(|error| {
        TextError::at(error.line(), format!("this is not dimod's BQM JSON ({error})."))
    })?;
    let model = model_of(document);
    model.map(Contents::one).map_err(|cause| TextError::whole(format!("In the BQM JSON, {cause}")))
}

fn model_of(document: Document) -> Result<ModelFile, String> {
    let Document {
        variable_labels: labels,
        variable_type,
        offset: constant,
        linear_biases: linear,
        quadratic_head: heads,
        quadratic_tail: tails,
        quadratic_biases: weights,
        info,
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
    // The biases are an energy in either case.
    let sense = info["qpuzzle"]["sense"].as_str().map_or(Ok(Sense::Minimise), keywords::sense)?;
    Ok(ModelFile { labels, sense, ..ModelFile::from_terms(terms, spins) })
}
