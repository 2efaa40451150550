//! Every state's place under an objective, for those who judge an oracle and run no rounds.

use std::sync::Arc;

use super::RoundsPlan;
use crate::amplify::parameters::{Schedule, Scheme};
use crate::oracle::Oracle;
use crate::parameter::Settings;
use crate::refusal::Refusal;
use crate::report::rounds::{Threshold, Ties};
use crate::task::Task;

pub(crate) struct Ranking(Arc<RoundsPlan>);

impl Ranking {
    pub fn of(task: &Task) -> Result<Self, Refusal> {
        // No setting changes the order of the states.
        let mut plain = task.clone();
        plain.settings = Settings::default();
        let plan = RoundsPlan::new(Scheme::Search(Schedule::Known), plain)?;
        while plan.tabulate()? < 1.0 {}
        Ok(Self(plan))
    }

    /// It is lower for a better state, and there is none for one that breaks a rule.
    pub fn level(&self, state: usize) -> Option<u64> {
        self.0.table.get()?.level(state)
    }

    pub fn value_of(&self, state: usize) -> f64 {
        self.0.value_of(state as u64)
    }

    /// The first of the best states, if any keeps the rules.
    pub fn best(&self) -> Option<usize> {
        let valid = (0..1 << self.0.qubits()).filter(|&state| self.level(state).is_some());
        valid.min_by_key(|&state| self.level(state))
    }

    /// Our oracle for the best states.
    pub fn best_oracle(&self) -> Oracle {
        let threshold = |state| Threshold { state: state as u64, value: self.value_of(state) };
        self.0.blueprint.oracle(self.best().map(threshold), Ties::Marked)
    }
}
