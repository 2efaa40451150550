//! A QUBO from a file: no rules, only an objective to minimise.

mod bqm_json;
mod face;
mod limits;
mod lowering;
mod qubo_text;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Objective, Sense};
pub use limits::{MAX_FILE_BYTES, MAX_VARIABLES};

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
