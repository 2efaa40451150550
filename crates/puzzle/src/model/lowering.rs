//! A model as rules: a bit for each of its variables, and its objective.

use super::ModelFile;
use crate::{Choice, Domain, Problem, Rules, Scoring, Variable};

impl Problem for ModelFile {
    fn rules(&self) -> Rules {
        let bit = |tag| Variable { domain: Domain::Bit, cells: Vec::new(), tag };
        Rules {
            variables: (0..self.terms.linear.len()).map(bit).collect(),
            rules: Vec::new(),
            objective: Some(self.terms.clone()),
        }
    }

    /// There is no rule to break.
    fn is_solution(&self, _filling: &[Choice]) -> bool {
        true
    }

    fn scoring(&self) -> Option<Scoring> {
        Some(Scoring { name: "objective", sense: self.sense, shift: self.shift })
    }

    fn name_of(&self, variable: &Variable) -> String {
        format!("variable {}", variable.tag)
    }

    fn to_text(&self) -> String {
        String::new()
    }

    fn qubit_order(&self, _is_pruned: bool) -> &'static str {
        "one for each of the file's variables"
    }

    fn energy_formula(&self) -> &'static str {
        "H = constant + Σ weight · q + Σ weight · q · q, with the file’s weights"
    }
}
