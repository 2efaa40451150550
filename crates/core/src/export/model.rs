//! A run's QUBO as other tools should get it: in the user's own labels, variables and values.

use std::collections::BTreeSet;
use std::sync::Arc;

use qpuzzle_anneal::files::{BqmJson, Meaning, OceanScript, QuboText};
use qpuzzle_anneal::{Qubo, Terms};
use qpuzzle_puzzle::model::over_spins;
use qpuzzle_puzzle::{Labels, Objective, Problem, Sense};
use qpuzzle_solve::Task;
use qpuzzle_solve::model::{Legend, Model};
use serde_json::Value;

use super::Format;
use crate::error::Error;

pub(super) struct ExportedModel {
    /// Its energy is the objective, or minus one that is maximised.
    over_bits: Arc<Qubo>,
    notes: Vec<String>,
    meaning: Meaning,
}

impl ExportedModel {
    pub fn of(task: &Task) -> Result<Self, Error> {
        let model = Model::of(task)?;
        let problem = &*task.problem;
        let shift = problem.scoring().map_or(0.0, |scoring| scoring.sense.sign() * scoring.shift);
        let meaning = Meaning {
            labels: problem.labels().and_then(|labels| labels_of(labels, &model.legend)),
            spins: has_spins(problem),
            is_maximised: is_maximised(problem),
        };
        let notes = notes(problem, &model.legend);
        Ok(Self { over_bits: raised(model.with_offset(), shift), notes, meaning })
    }

    pub fn qubo_text(self) -> Result<QuboText, Error> {
        Ok(QuboText::of(self.over_bits, self.notes, self.meaning)?)
    }

    pub fn bqm_json(self) -> Result<BqmJson, Error> {
        Ok(BqmJson::of(self.over_own_variables(), self.meaning)?)
    }

    pub fn ocean_script(self) -> OceanScript {
        OceanScript { model: self.over_own_variables(), notes: self.notes, meaning: self.meaning }
    }

    fn over_own_variables(&self) -> Arc<Qubo> {
        if !self.meaning.spins {
            return self.over_bits.clone();
        }
        let Terms { constant, linear, pairs, .. } = self.over_bits.expanded();
        let Objective { constant, linear, pairs } =
            over_spins(&Objective { constant, linear, pairs });
        Arc::new(Qubo::new(Terms { constant, linear, pairs, groups: Vec::new() }))
    }
}

/// What a format cannot hold of a problem, or holds in another form.
pub(super) fn notice(problem: &dyn Problem, format: Format) -> Option<String> {
    const NEGATED: &str = "Other tools minimise, so the file’s energy is minus the objective.";
    const IN_COMMENTS: &str = "The .qubo format holds only weights on numbered bits. Any labels, \
                               spins, constant and sense are in comments, which qpuzzle reads back \
                               and other tools ignore.";
    const NO_SPINS: &str = "A circuit measures bits: 0 stands for a spin of −1, and 1 for +1.";
    let has_more_than_weights =
        problem.labels().is_some() || is_maximised(problem) || has_constant(problem);
    let sentences = [
        (format == Format::Qubo && has_more_than_weights).then_some(IN_COMMENTS),
        (!format.is_circuit() && is_maximised(problem)).then_some(NEGATED),
        (format.is_circuit() && has_spins(problem)).then_some(NO_SPINS),
    ];
    let sentences: Vec<&str> = sentences.into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn has_spins(problem: &dyn Problem) -> bool {
    problem.labels().is_some_and(Labels::are_spins)
}

fn is_maximised(problem: &dyn Problem) -> bool {
    problem.scoring().is_some_and(|scoring| scoring.sense == Sense::Maximise)
}

/// Whether the user's objective has one.
fn has_constant(problem: &dyn Problem) -> bool {
    problem.scoring().is_some_and(|scoring| {
        let constant = problem.rules().objective.map_or(0.0, |objective| objective.constant);
        scoring.value_of(constant) != 0.0
    })
}

fn raised(qubo: Arc<Qubo>, by: f64) -> Arc<Qubo> {
    if by == 0.0 {
        return qubo;
    }
    let terms = qubo.terms().clone();
    Arc::new(Qubo::new(Terms { constant: terms.constant + by, ..terms }))
}

/// A label for each bit. There are none if they would only count from 0, or would not all differ.
fn labels_of(labels: &dyn Labels, legend: &Legend) -> Option<Vec<Value>> {
    let own_label = |bit| {
        let json = labels.label_of(&legend.choice(bit)?);
        Some(json.parse().unwrap_or(Value::String(json)))
    };
    let own: Vec<Option<Value>> = (0..legend.count()).map(own_label).collect();
    let taken: BTreeSet<String> = own.iter().flatten().map(Value::to_string).collect();
    if taken.len() < own.iter().flatten().count() {
        return None;
    }
    let helper_names = (1_u64..).map(|number| Value::from(format!("helper{number}")));
    let mut free_names = helper_names.filter(|name| !taken.contains(&name.to_string()));
    let all: Vec<Value> =
        own.into_iter().filter_map(|label| label.or_else(|| free_names.next())).collect();
    let count_from_zero = all.iter().enumerate().all(|(bit, label)| *label == bit);
    (!count_from_zero).then_some(all)
}

/// A comment for each bit. A puzzle with no text of its own is a model file, whose bits are bare.
fn notes(problem: &dyn Problem, legend: &Legend) -> Vec<String> {
    let named = if problem.to_text().is_empty() { 0 } else { legend.count() };
    (0..named).map(|bit| format!("q{bit} is {}", legend.describe(problem, bit))).collect()
}
