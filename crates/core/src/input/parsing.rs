//! A text as puzzles, for programs that have no hints to give.

use qpuzzle_puzzle::text::only;

use super::choice::puzzles;
use super::hints::Hints;
use crate::error::Error;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Reads every puzzle in a text; there is at least one.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
        Ok(puzzles(text.into(), &Hints::default())?.puzzles)
    }
}

impl std::str::FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(only(Self::parse_all(text)?)?)
    }
}
