//! A Sudoku's text, link and answers.

use serde_json::{Value, json};

use super::{Sudoku, parse};
use crate::sketch::{Square, walled};
use crate::{Choice, Contents, Fit, Kind, Reader, TextError};

impl Kind for Sudoku {
    type Answer = Self;
    /// The cells.
    type Packed = Vec<u8>;

    const EXAMPLE: &'static str = "..34\n3.12\n2143\n4321";

    const TEXT: Option<Reader<Self>> = Some(Reader {
        name: "sudoku",
        title: "a Sudoku",
        fit: |source| if parse::parse_all(source.text).is_ok() { Fit::Sure } else { Fit::Near },
        read: |source| parse::parse_all(source.text).map(Contents::all),
        read_line: None,
    });

    fn check(&self) -> Result<(), TextError> {
        if Self::new(self.cells.clone())?.side != self.side {
            return Err(TextError::whole("This Sudoku’s side does not match its cells."));
        }
        Ok(())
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
