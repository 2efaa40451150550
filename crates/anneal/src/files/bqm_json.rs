//! dimod's `BinaryQuadraticModel.to_serializable()`, schema 3.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde_json::json;

use super::Meaning;
use super::writing::{TooManyCouplers, couplers_within_limit, write_couplers};
use crate::Qubo;

pub struct BqmJson {
    model: Arc<Qubo>,
    couplers: u64,
    meaning: Meaning,
}

impl BqmJson {
    /// If the variables are spins, the weights must be those on spins.
    pub fn of(model: Arc<Qubo>, meaning: Meaning) -> Result<Self, TooManyCouplers> {
        Ok(Self { couplers: couplers_within_limit(&model)?, model, meaning })
    }

    /// An object with every key but those of the couplers.
    fn head(&self) -> String {
        let variables = 0..self.model.variables();
        let numbers = || variables.clone().map(Into::into).collect();
        let labels = self.meaning.labels.clone().unwrap_or_else(numbers);
        let info = if self.meaning.is_maximised {
            json!({ "qpuzzle": { "sense": "maximise" } })
        } else {
            json!({})
        };
        let head = json!({
            "type": "BinaryQuadraticModel",
            "version": { "bqm_schema": "3.0.0" },
            "use_bytes": false,
            "index_type": "int32",
            "bias_type": "float64",
            "num_variables": variables.len(),
            "num_interactions": self.couplers,
            "variable_labels": labels,
            "variable_type": self.meaning.vartype(),
            "offset": self.model.constant(),
            "info": info,
            "linear_biases": variables.map(|i| self.model.linear(i)).collect::<Vec<_>>(),
        });
        head.to_string()
    }
}

impl Display for BqmJson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let head = self.head();
        f.write_str(&head[..head.len() - 1])?;
        // Millions of couplers are written straight to text: as JSON values they would take 500 MB.
        for (column, name) in ["head", "tail", "biases"].into_iter().enumerate() {
            write!(f, ",\"quadratic_{name}\":[")?;
            let mut separator = "";
            write_couplers(&self.model, |i, j, weight| {
                f.write_str(std::mem::replace(&mut separator, ","))?;
                let coupler: [&dyn Display; 3] = [&i, &j, &weight];
                coupler[column].fmt(f)
            })?;
            f.write_str("]")?;
        }
        f.write_str("}\n")
    }
}
