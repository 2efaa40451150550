//! The one way in for whatever a user pastes, opens, drops or pipes.

use crate::hardware::Saved;
use crate::{Error, Opened, Outcome, Puzzle, Run};

pub use qpuzzle_anneal::files::MAX_FILE_BYTES;
pub use qpuzzle_puzzle::text::decode;

#[derive(Debug)]
pub enum Input {
    /// One or more.
    Puzzles(Vec<Puzzle>),
    Link(Box<Opened>),
    /// A hardware run that has already been paid for.
    Result(Box<(Run, Outcome)>),
}

pub fn read(text: &str) -> Result<Input, Error> {
    if Run::is_link(text) {
        Run::from_link(text).map(|opened| Input::Link(Box::new(opened)))
    } else if Saved::looks_like(text) {
        Saved::read(text).map(|saved| Input::Result(Box::new(saved)))
    } else {
        Puzzle::parse_all(text).map(Input::Puzzles)
    }
}
