//! Refusals, and the changes that would get round them.

use std::fmt;

use qpuzzle_solve::parameter::Setting;
use serde::{Deserialize, Serialize};

/// Why a text, link or run was refused, and what to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    message: String,
    #[doc(hidden)]
    pub offer: Option<Offer>,
    /// A way round it that keeps a quantum method, where `offer` gives that up. It is boxed to
    /// keep every `Result` small.
    #[doc(hidden)]
    pub quantum_offer: Option<Box<Offer>>,
    /// Whether the method would take a smaller puzzle.
    #[doc(hidden)]
    pub is_too_large: bool,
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
        Self { message: message.to_string(), offer: None, quantum_offer: None, is_too_large: false }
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
