//! A sub-problem as a problem of its own: an energy over bits, with no rules.

use std::sync::Arc;

use qpuzzle_anneal::Terms;
use qpuzzle_anneal::split::SubProblem;
use qpuzzle_puzzle::{
    Choice, Domain, Objective, Overlaps, Problem, Rules, Scoring, Sense, Variable,
};

use crate::model::Legend;

#[derive(Debug)]
pub(super) struct Part {
    whole: Arc<dyn Problem>,
    /// What each bit chooses in the whole problem. A helper chooses nothing.
    choices: Vec<Option<Choice>>,
    objective: Arc<Objective>,
}

impl Part {
    pub fn new(whole: Arc<dyn Problem>, legend: &Legend, sub: &SubProblem) -> Self {
        let Terms { constant, linear, pairs, .. } = sub.model.expanded();
        Self {
            whole,
            choices: sub.variables.iter().map(|&bit| legend.choice(bit as usize)).collect(),
            objective: Arc::new(Objective { constant, linear, pairs }),
        }
    }
}

impl Problem for Part {
    fn rules(&self) -> Rules {
        let bit = |tag| Variable { domain: Domain::Bit, cells: Vec::new(), tag };
        Rules {
            variables: (0..self.choices.len()).map(bit).collect(),
            rules: Vec::new(),
            objective: Some(self.objective.clone()),
        }
    }

    /// Any bits answer a sub-problem. The whole problem's checker judges what they add up to.
    fn is_solution(&self, _filling: &[Choice]) -> bool {
        true
    }

    fn name_of(&self, variable: &Variable) -> String {
        format!("q{}", variable.tag)
    }

    fn to_text(&self) -> String {
        String::new()
    }

    fn qubit_order(&self, _is_pruned: bool) -> &'static str {
        "one for each variable of the sub-problem"
    }

    fn energy_formula(&self) -> &'static str {
        self.whole.energy_formula()
    }

    fn scoring(&self) -> Option<Scoring> {
        Some(Scoring { name: "energy", sense: Sense::Minimise, shift: 0.0 })
    }

    fn overlaps(&self) -> Option<&dyn Overlaps> {
        self.whole.overlaps().and(Some(self))
    }
}

impl Overlaps for Part {
    fn overlap(&self, first: &Choice, second: &Choice) -> bool {
        let in_whole = |choice: &Choice| self.choices[choice.variable.tag].as_ref();
        match (self.whole.overlaps(), in_whole(first), in_whole(second)) {
            (Some(kind), Some(first), Some(second)) => kind.overlap(first, second),
            _ => false,
        }
    }
}
