//! The user's own QUBO: no rules, only an objective.

mod editable;
mod face;
mod files;
mod label;
mod limits;
mod lowering;
mod packed;
mod terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Objective, Sense};
pub use editable::MAX_EDITABLE_VARIABLES;
pub use limits::{MAX_FILE_BYTES, MAX_VARIABLES};
pub use terms::over_spins;

/// A model as read from a file, always over bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    pub terms: Arc<Objective>,
    /// Whether the file's own variables are spins, so that a 0 stands for -1.
    pub spins: bool,
    /// The file's name for each variable, as JSON, if it names them.
    pub labels: Option<Vec<String>>,
    /// What the user wants of their objective. The terms are its energy, which is always minimised.
    pub sense: Sense,
    /// A part of the objective that the energy leaves out: the constant in a `.qubo` file's comment.
    pub shift: f64,
}

impl ModelFile {
    /// A model to minimise, with no labels, from weights on bits or on spins. Every pair must be of
    /// variables that have a linear weight. A pair of a variable with itself adds to that weight.
    #[doc(hidden)]
    pub fn from_terms(stated: Objective, spins: bool) -> Self {
        let over_bits = if spins { terms::over_bits(&stated) } else { stated };
        let terms = terms::merged(over_bits).into();
        Self { terms, spins, labels: None, sense: Sense::Minimise, shift: 0.0 }
    }

    /// The user's label for a variable, or else its number, in words.
    #[doc(hidden)]
    pub fn name(&self, variable: usize) -> String {
        label::as_name(&self.label(variable))
    }

    /// The label alone, for a place that shows it to be a variable's.
    #[doc(hidden)]
    pub fn bare_name(&self, variable: usize) -> String {
        label::as_bare_name(&self.label(variable))
    }

    /// As JSON.
    fn label(&self, variable: usize) -> String {
        let given = self.labels.as_ref().and_then(|labels| labels.get(variable));
        given.cloned().unwrap_or_else(|| variable.to_string())
    }

    /// The same objective, to be minimised or maximised.
    pub fn with_sense(&self, sense: Sense) -> Self {
        let terms =
            if sense == self.sense { self.terms.clone() } else { self.terms.negated().into() };
        Self { terms, sense, ..self.clone() }
    }

    /// A sample in the file's own values: bits or spins.
    pub fn values(&self, ones: &[u32]) -> Vec<i8> {
        let mut values = vec![-i8::from(self.spins); self.terms.linear.len()];
        ones.iter().for_each(|&one| values[one as usize] = 1);
        values
    }
}
