//! A puzzle as people see it: its text, its link and its answers.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Choice, Problem, TextError};

pub trait Kind: Problem + Sized {
    /// A filling in the kind's own terms, right or wrong.
    type Answer;

    /// What a link holds of the puzzle. It is a stored format, so it never changes.
    type Packed: Serialize + DeserializeOwned;

    /// A small puzzle that has a solution. The tests put it through every method.
    const EXAMPLE: &'static str;

    /// Whether a text is meant as this kind, well written or not.
    fn looks_like(text: &str) -> bool;

    /// Reads every puzzle in a text; there is at least one.
    fn parse_all(text: &str) -> Result<Vec<Self>, TextError>;

    /// Refuses a puzzle that is malformed or past a limit, however it was made.
    fn check(&self) -> Result<(), TextError>;

    fn pack(&self) -> Result<Self::Packed, TextError>;

    fn unpack(packed: Self::Packed) -> Result<Self, TextError>;

    fn answer(&self, filling: &[Choice]) -> Self::Answer;

    /// The checker.
    fn accepts(&self, answer: &Self::Answer) -> bool;

    /// An answer in words, a part to a line, for tables and screen readers.
    fn lines(&self, answer: &Self::Answer) -> Vec<String>;

    /// An answer as a terminal shows it.
    fn sketch(&self, answer: &Self::Answer) -> String;

    /// An object with the keys that an answer adds to the command line's JSON.
    fn json(&self, answer: &Self::Answer) -> serde_json::Value;
}
