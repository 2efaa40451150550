//! Los Alamos's bqpjson, whose energy is `scale · (offset + terms)`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::bqm_json::is_object_with;
use super::{Models, numbered};
use crate::model::ModelFile;
use crate::model::limits::check_size;
use crate::scan::check_weight;
use crate::{Contents, Fit, Objective, Source, TextError};

#[derive(Deserialize)]
struct Document {
    variable_ids: Vec<u64>,
    variable_domain: Domain,
    scale: f64,
    offset: f64,
    linear_terms: Vec<Linear>,
    quadratic_terms: Vec<Quadratic>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Domain {
    Boolean,
    Spin,
}

#[derive(Deserialize)]
struct Linear {
    id: u64,
    coeff: f64,
}

#[derive(Deserialize)]
struct Quadratic {
    id_tail: u64,
    id_head: u64,
    coeff: f64,
}

pub(super) fn fit(source: Source) -> Fit {
    let has = |keys| is_object_with(source.text, keys);
    // In dimod's JSON, these words could be labels.
    Fit::sure_if(has(&["variable_domain", "variable_ids"]) && !has(&["variable_labels"]))
}

pub(super) fn read(source: Source) -> Models {
    let document = serde_json::from_str(source.text)
        .map_err(|error| TextError::at(error.line(), format!("this is not bqpjson ({error}).")))?;
    let model = model_of(document);
    model.map(Contents::one).map_err(|cause| TextError::whole(format!("In the bqpjson, {cause}")))
}

fn model_of(document: Document) -> Result<ModelFile, String> {
    let ids = document.variable_ids;
    check_size(ids.len())?;
    let mut positions = BTreeMap::new();
    for (position, &id) in (0_u32..).zip(&ids) {
        if positions.insert(id, position).is_some() {
            return Err(format!("variable_ids has {id} twice."));
        }
    }
    let position = |id: u64| {
        let found = positions.get(&id).copied();
        found.ok_or_else(|| format!("a term has the id {id}, which is not in variable_ids."))
    };
    let scaled = |weight: f64| check_weight(document.scale * weight);
    let constant = scaled(document.offset)?;
    let mut terms = Objective { constant, linear: vec![0.0; ids.len()], pairs: Vec::new() };
    for Linear { id, coeff } in document.linear_terms {
        terms.linear[position(id)? as usize] += scaled(coeff)?;
    }
    for Quadratic { id_tail, id_head, coeff } in document.quadratic_terms {
        if id_tail == id_head {
            return Err(format!("a quadratic term joins the id {id_tail} to itself."));
        }
        terms.pairs.push((position(id_tail)?, position(id_head)?, scaled(coeff)?));
    }
    let spins = document.variable_domain == Domain::Spin;
    Ok(ModelFile { labels: numbered(ids), ..ModelFile::from_terms(terms, spins) })
}
