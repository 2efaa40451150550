//! Refusals, and the changes that would get round them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Setting;

/// Why a text, link or run was refused, and what to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    message: String,
    #[doc(hidden)]
    pub offer: Option<Offer>,
}

/// A change of settings that is worth trying next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub label: String,
    pub changes: Vec<Setting>,
}

impl Offer {
    pub(crate) fn new(label: &str, changes: impl Into<Vec<Setting>>) -> Self {
        Self { label: label.into(), changes: changes.into() }
    }
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), offer: None }
    }

    pub(crate) fn offering(self, label: &str, changes: impl Into<Vec<Setting>>) -> Self {
        Self { offer: Some(Offer::new(label, changes)), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<qpuzzle_puzzle::TextError> for Error {
    fn from(error: qpuzzle_puzzle::TextError) -> Self {
        Self::new(error)
    }
}

impl From<qpuzzle_circuit::OutOfMemory> for Error {
    fn from(error: qpuzzle_circuit::OutOfMemory) -> Self {
        Self::new(format!("{error} Try a smaller puzzle."))
    }
}
