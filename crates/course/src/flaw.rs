//! Something in a lesson that its author should change.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flaw {
    /// From 1.
    pub line: usize,
    pub severity: Severity,
    /// It says what to change.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    /// The step does not work, or says something false.
    Error,
    /// The step works, but perhaps not as its author meant.
    Warning,
}

impl Flaw {
    pub fn error(line: usize, message: impl ToString) -> Self {
        Self { line, severity: Severity::Error, message: message.to_string() }
    }

    pub fn warning(line: usize, message: impl ToString) -> Self {
        Self { severity: Severity::Warning, ..Self::error(line, message) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
