//! Making a puzzle from a seed.

use qpuzzle_core::{Error, Puzzle, generate};
use qpuzzle_course::digest::digest;
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;

/// Names a generator. A function in its place would bring the generator's code into the page.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Maker {
    Sudoku { side: usize },
    Tiling,
}

impl Maker {
    /// `size` counts a Sudoku's blanks or a tiling's pieces.
    pub fn make(self, size: usize, seed: u64) -> Result<Puzzle, Error> {
        match self {
            Self::Sudoku { side } => generate::sudoku(side, size, seed),
            Self::Tiling => generate::tiling(size, seed),
        }
    }
}

/// The text of a new puzzle.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Generate {
    pub maker: Maker,
    pub size: usize,
    /// A seed, or any other text, such as a student’s id.
    pub number: String,
}

impl Request for Generate {
    type Reply = String;

    fn perform(self, outbox: Outbox<String>) -> Result<(), Error> {
        let number = self.number.trim();
        let seed = number.parse().unwrap_or_else(|_| digest([number]));
        outbox.reply(&self.maker.make(self.size, seed)?.to_text());
        Ok(())
    }
}
