//! The one way in for whatever a user pastes, opens, drops or pipes.

mod choice;
mod collection;
mod foreign;
mod hints;
mod lines;
mod parsing;
mod read_error;
mod registry;

use qpuzzle_puzzle::Source;

use crate::link::Opened;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::saved::{self, Reopened};

pub use choice::puzzles;
pub use collection::{Arrival, Collection};
pub use foreign::{circuit_text, is_circuit};
pub use hints::{Hinted, Hints};
pub use qpuzzle_puzzle::model::MAX_FILE_BYTES;
pub use qpuzzle_puzzle::text::{MAX_TEXT_BYTES, decode};
pub use read_error::ReadError;
pub(crate) use registry::AnyReader;
pub use registry::{ReadAs, formats};

#[derive(Debug)]
pub enum Input {
    Puzzles(Found),
    Link(Box<Opened>),
    /// A hardware run that has already been paid for.
    Result(Box<Reopened>),
}

/// The puzzles of a text, and how it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub read_as: ReadAs,
    /// There is at least one, and the hints have been applied.
    pub puzzles: Vec<Puzzle>,
    pub notices: Vec<String>,
    /// The flags of the hints that had no effect.
    pub ignored: Vec<&'static str>,
}

pub fn read(text: &str) -> Result<Input, ReadError> {
    read_with(text.into(), &Hints::default())
}

/// The run of a link or a saved result comes as it was stored. [`Hints::reread`] changes its puzzle.
pub fn read_with(source: Source, hints: &Hints) -> Result<Input, ReadError> {
    if Run::is_link(source.text) {
        Ok(Input::Link(Box::new(Run::from_link(source.text)?)))
    } else if saved::looks_like(source.text) {
        Ok(Input::Result(Box::new(saved::read(source.text)?)))
    } else {
        puzzles(source, hints).map(Input::Puzzles)
    }
}
