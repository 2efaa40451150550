//! The one way in for whatever a user pastes, opens, drops or pipes.

use crate::error::Error;
use crate::link::Opened;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::saved::{self, Reopened};

pub use qpuzzle_puzzle::model::MAX_FILE_BYTES;
pub use qpuzzle_puzzle::text::decode;

#[derive(Debug)]
pub enum Input {
    /// One or more.
    Puzzles(Vec<Puzzle>),
    Link(Box<Opened>),
    /// A hardware run that has already been paid for.
    Result(Box<Reopened>),
}

pub fn read(text: &str) -> Result<Input, Error> {
    if Run::is_link(text) {
        Run::from_link(text).map(|opened| Input::Link(Box::new(opened)))
    } else if saved::looks_like(text) {
        saved::read(text).map(|reopened| Input::Result(Box::new(reopened)))
    } else {
        Puzzle::parse_all(text).map(Input::Puzzles)
    }
}
