//! How a method uses a parameter: when it has an effect, and what it is if it is not set.

use crate::parameter::{Alternative, Declaration, Parameter, Setting};
use crate::task::Task;

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub declaration: &'static Declaration,
    has_effect: fn(&Task) -> bool,
    pub(crate) automatic: Option<fn(&Task) -> Setting>,
    is_offered: fn(&Task, u16) -> bool,
}

impl Usage {
    pub const fn of<T>(parameter: &'static Parameter<T>) -> Self {
        Self {
            declaration: &parameter.declaration,
            has_effect: |_| true,
            automatic: None,
            is_offered: |_, _| true,
        }
    }

    /// Otherwise the method is not given the setting, and the user is told so. The task that
    /// `has_effect` sees has its automatic values filled in.
    pub const fn when(self, has_effect: fn(&Task) -> bool) -> Self {
        Self { has_effect, ..self }
    }

    /// Chooses a value where the user has not. A link stores it, so it may change in a later
    /// release.
    pub const fn or_else(self, automatic: fn(&Task) -> Setting) -> Self {
        Self { automatic: Some(automatic), ..self }
    }

    /// Keeps from the page each alternative, given by its id, that would only be refused.
    pub const fn offering(self, is_offered: fn(&Task, u16) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    pub fn has_effect_on(&self, task: &Task) -> bool {
        (self.has_effect)(task)
    }

    pub(crate) fn offered(&self, task: &Task) -> Offered {
        let value = self.declaration.spell(task.settings.get(self.declaration));
        let is_listed = |each: &Alternative| each.key == value || (self.is_offered)(task, each.id);
        let alternatives = self.declaration.alternatives().iter().copied().filter(is_listed);
        Offered { declaration: self.declaration, alternatives: alternatives.collect(), value }
    }
}

/// A parameter that has an effect on a task, with all that a control for it needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Offered {
    pub declaration: &'static Declaration,
    /// As on the command line; empty where the method settles it as it runs.
    pub value: String,
    pub alternatives: Vec<Alternative>,
}
