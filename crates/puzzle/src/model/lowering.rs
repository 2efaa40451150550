//! A model as rules: a bit for each of its variables, and its objective.

use super::ModelFile;
use crate::{Choice, Domain, Labels, Problem, Rules, Scoring, Variable};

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

    fn labels(&self) -> Option<&dyn Labels> {
        (self.spins || self.labels.is_some()).then_some(self)
    }

    fn name_of(&self, variable: &Variable) -> String {
        self.name(variable.tag)
    }

    /// The public API promises none. [`Self::editable_text`] has a small model's.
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

impl Labels for ModelFile {
    fn label_of(&self, choice: &Choice) -> String {
        self.label(choice.variable.tag)
    }

    fn are_spins(&self) -> bool {
        self.spins
    }
}
