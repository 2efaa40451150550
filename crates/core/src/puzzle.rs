//! The kinds of puzzle, and of answer.

use std::sync::Arc;

use qpuzzle_anneal::files::ModelFile;
use qpuzzle_puzzle::tiling::Placement;
use qpuzzle_puzzle::{Sudoku, Tiling};
use serde::{Deserialize, Serialize};

use crate::Error;

/// Something to solve. Read one from text with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Puzzle {
    Sudoku(Sudoku),
    Tiling(Tiling),
    /// A QUBO from a `.qubo` or BQM JSON file.
    Model(Arc<ModelFile>),
}

/// A filling of a puzzle, right or wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    Grid(Sudoku),
    /// Sorted, with the pins among them.
    Pieces(Vec<Placement>),
    /// The variables of a model that are 1.
    Ones(Vec<u32>),
}

impl Answer {
    pub(crate) fn pieces(tiling: &Tiling, chosen: impl Iterator<Item = Placement>) -> Self {
        let mut placed: Vec<Placement> = chosen.chain(tiling.pins.iter().cloned()).collect();
        tiny_sort::stable::sort(&mut placed);
        Self::Pieces(placed)
    }
}

impl Puzzle {
    /// Reads every puzzle in a text; there is at least one.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
        Ok(if ModelFile::looks_like(text) {
            vec![Self::Model(Arc::new(text.parse().map_err(Error::new)?))]
        } else if Tiling::looks_like(text) {
            Tiling::parse_all(text)?.into_iter().map(Self::Tiling).collect()
        } else {
            Sudoku::parse_all(text)?.into_iter().map(Self::Sudoku).collect()
        })
    }

    /// The puzzle's own checker, which alone calls an answer valid. A model takes any sample.
    pub fn accepts(&self, answer: &Answer) -> bool {
        match (self, answer) {
            (Self::Sudoku(clues), Answer::Grid(grid)) => clues.is_solved_by(grid),
            (Self::Tiling(tiling), Answer::Pieces(placed)) => tiling.is_solved_by(placed),
            (Self::Model(_), Answer::Ones(_)) => true,
            _ => false,
        }
    }

    /// Text that reads back as this puzzle; empty for a model.
    pub fn to_text(&self) -> String {
        match self {
            Self::Sudoku(grid) => grid.rows().join("\n"),
            Self::Tiling(tiling) => tiling.to_text(),
            Self::Model(_) => String::new(),
        }
    }

    #[doc(hidden)]
    pub fn as_tiling(&self) -> Option<&Tiling> {
        if let Self::Tiling(tiling) = self { Some(tiling) } else { None }
    }
}

impl std::str::FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(qpuzzle_puzzle::text::only(Self::parse_all(text)?)?)
    }
}
