//! The Sudoku files of other tools.

mod opensudoku;
mod sdx;
mod table;

use super::Sudoku;
use crate::Reader;

pub(super) const READERS: &[Reader<Sudoku>] = &[opensudoku::READER, table::READER, sdx::READER];

/// Tells the user that a saved game was read as the puzzle that it started from.
const PLAYED_DIGITS: &str =
    "The digits that a player had placed were left out, as they are no clues.";
