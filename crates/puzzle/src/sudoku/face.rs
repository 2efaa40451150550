//! A Sudoku's text, link and answers.

use serde_json::{Value, json};

use super::{Sudoku, files, text};
use crate::sketch::{Square, walled};
use crate::{Choice, Kind, Reader, TextError};

impl Kind for Sudoku {
    type Answer = Self;
    /// The cells.
    type Packed = Vec<u8>;

    const EXAMPLE: &'static str = "..34\n3.12\n2143\n4321";

    const TEXT: Option<Reader<Self>> = Some(text::READER);

    const FILES: &'static [Reader<Self>] = files::READERS;

    fn check(&self) -> Result<(), TextError> {
        if Self::new(self.cells.clone())?.side != self.side {
            return Err(TextError::whole("This Sudoku’s side does not match its cells."));
        }
        Ok(())
    }

    /// The cells on one line, with a dot for each blank.
    fn from_tidy(text: &str) -> Option<Self> {
        let cell = |mark: char| if mark == '.' { Some(0) } else { Some(mark.to_digit(10)? as u8) };
        Self::new(text.chars().map(cell).collect::<Option<_>>()?).ok()
    }

    fn pack(&self) -> Result<Vec<u8>, TextError> {
        Ok(self.cells.clone())
    }

    fn unpack(cells: Vec<u8>) -> Result<Self, TextError> {
        Self::new(cells)
    }

    fn answer(&self, filling: &[Choice]) -> Self {
        self.filled(filling)
    }

    fn accepts(&self, grid: &Self) -> bool {
        grid.check().is_ok() && self.is_solved_by(grid)
    }

    fn lines(&self, grid: &Self) -> Vec<String> {
        grid.rows()
    }

    fn sketch(&self, grid: &Self) -> String {
        let side = grid.side;
        let box_side = grid.box_side().unwrap_or(side);
        let symbols = grid.to_line().into_bytes();
        walled(side, side, |row, column| {
            let region = row / box_side * side + column / box_side;
            Some(Square { region, symbol: symbols[row * side + column].into() })
        })
    }

    fn json(&self, grid: &Self) -> Value {
        json!({ "grid": grid.rows() })
    }
}
