//! What a method is given.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use qpuzzle_puzzle::{Problem, Rules};

use crate::parameter::{Parameter, Settings, Typed};

#[derive(Clone, Debug)]
pub struct Task {
    pub problem: Arc<dyn Problem>,
    pub settings: Settings,
    /// For work that is not a job, such as an export. A job gets its own seed.
    pub seed: u64,
    rules: Arc<OnceLock<Rules>>,
}

impl Task {
    pub fn new(problem: Arc<dyn Problem>, settings: Settings, seed: u64) -> Self {
        Self { problem, settings, seed, rules: Arc::default() }
    }

    /// The problem's rules, lowered once.
    pub fn rules(&self) -> &Rules {
        self.rules.get_or_init(|| self.problem.rules())
    }

    /// The same for a caller that takes them apart, and so has no use for a copy that is kept.
    pub(crate) fn rules_once(&self) -> Cow<'_, Rules> {
        self.rules.get().map_or_else(|| Cow::Owned(self.problem.rules()), Cow::Borrowed)
    }

    pub fn get<T: Typed>(&self, parameter: &Parameter<T>) -> T {
        parameter.of(&self.settings)
    }
}
