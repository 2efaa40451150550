//! What a user may say about a source that cannot say it itself.

use qpuzzle_puzzle::Sense;
use qpuzzle_puzzle::text::only;
use serde::{Deserialize, Serialize};

use super::{ReadAs, ReadError, puzzles};
use crate::error::Error;
use crate::puzzle::Puzzle;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hints {
    /// A format's name.
    pub read_as: Option<String>,
    pub maximise: bool,
    pub colours: Option<u32>,
}

/// A puzzle after the hints.
#[derive(Clone, Debug, PartialEq)]
pub struct Hinted {
    pub puzzle: Puzzle,
    /// The flags of the hints that had no effect.
    pub ignored: Vec<&'static str>,
}

impl Hints {
    pub(super) fn apply(&self, mut puzzle: Puzzle) -> Result<Hinted, ReadError> {
        let mut ignored = Vec::new();
        match self.colours.map(|colours| puzzle.with_colours(colours)) {
            Some(Some(coloured)) => puzzle = coloured.map_err(Error::from)?,
            Some(None) => ignored.push("colours"),
            None => {}
        }
        if self.maximise && !is_maximised(&puzzle) {
            match puzzle.maximised() {
                Some(maximised) => puzzle = maximised,
                None => ignored.push("maximise"),
            }
        }
        if let Some(missing) = puzzle.lacks() {
            return Err(ReadError::Lacks(missing));
        }
        Ok(Hinted { puzzle, ignored })
    }

    /// Applies the hints to the puzzle of a preset, a link or a saved result. If they name another
    /// format than that one, the puzzle's own text is read in it.
    pub fn reread(&self, puzzle: Puzzle, came_as: &ReadAs) -> Result<Hinted, ReadError> {
        if self.read_as.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&came_as.name)) {
            return self.apply(puzzle);
        }
        let found = puzzles(puzzle.to_text().as_str().into(), self)?;
        Ok(Hinted { puzzle: only(found.puzzles).map_err(Error::from)?, ignored: found.ignored })
    }
}

pub(super) fn is_maximised(puzzle: &Puzzle) -> bool {
    puzzle.problem().scoring().is_some_and(|scoring| scoring.sense == Sense::Maximise)
}
