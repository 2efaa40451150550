//! A puzzle as people see it: its text, its link and its answers.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::exact::Counter;
use crate::{Choice, Problem, Reader, TextError};

/// What a file leaves out and only the user can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Missing {
    /// A graph's number of colours.
    Colours,
}

pub trait Kind: Problem + Sized + 'static {
    /// A filling in the kind's own terms, right or wrong.
    type Answer;

    /// What a link holds of the puzzle. It is a stored format, so it never changes.
    type Packed: Serialize + DeserializeOwned;

    /// A small puzzle that has a solution. The tests put it through every method.
    const EXAMPLE: &'static str;

    /// The reader of qpuzzle's own text for this kind.
    const TEXT: Option<Reader<Self>>;

    /// The readers of other tools' files, which the page fetches only when it needs them.
    const FILES: &'static [Reader<Self>] = &[];

    /// Reads the tidy text of a preset, which is part of the page's first download. A kind whose
    /// reader forgives much, and is therefore large, can read just this by itself.
    fn from_tidy(text: &str) -> Option<Self> {
        // Picked out at compile time, so that `fit` and the readers that it asks are not linked.
        let read = const { if let Some(reader) = Self::TEXT { Some(reader.read) } else { None } };
        read?(text.into()).ok()?.puzzles.pop()
    }

    /// The same puzzle with this many colours, for `--colours`. There is none if the kind has no
    /// colours.
    fn with_colours(&self, _colours: u32) -> Option<Result<Self, TextError>> {
        None
    }

    /// The same puzzle with its objective maximised, for `--maximise`. There is none if it has no
    /// objective.
    fn maximised(&self) -> Option<Self> {
        None
    }

    /// What a puzzle that was just read still needs. The user is asked for it before any other use.
    fn lacks(&self) -> Option<Missing> {
        None
    }

    /// Counts its solutions within a budget of steps. This is no part of [`Problem`], since all of
    /// that is in the page's first download.
    fn counter(&self, budget: u64) -> Counter {
        Counter::new(self, budget)
    }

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
