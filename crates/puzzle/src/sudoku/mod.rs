//! Sudoku grids of side 2, 4 and 9, and their rules.

mod face;
mod files;
mod lowering;
mod search;
mod text;

use serde::{Deserialize, Serialize};

use crate::TextError;
pub use search::Backtracking;

/// A grid in reading order, with 0 for a blank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sudoku {
    side: usize,
    cells: Vec<u8>,
}

/// A set of cells in which no digit may repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Row,
    Column,
    Box,
}

impl Unit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
        }
    }
}

impl Sudoku {
    pub fn new(cells: Vec<u8>) -> Result<Self, TextError> {
        let side = side_for(cells.len()).ok_or_else(|| wrong_count(cells.len()))?;
        match cells.iter().find(|&&digit| usize::from(digit) > side) {
            Some(&digit) => Err(TextError::whole(digit_too_large(digit, side))),
            None => Ok(Self { side, cells }),
        }
    }

    /// Reads every Sudoku in a text; there is at least one.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, TextError> {
        Ok(text::read(text)?.puzzles)
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The side of a box; a 2x2 has none.
    pub fn box_side(&self) -> Option<usize> {
        (self.side > 2).then(|| self.side.isqrt())
    }

    pub fn blanks(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0).collect()
    }

    /// A copy with the given cells rewritten. A digit that is too large leaves a blank.
    pub fn with(&self, entries: impl IntoIterator<Item = (usize, u8)>) -> Self {
        let mut grid = self.clone();
        for (cell, digit) in entries {
            if let Some(slot) = grid.cells.get_mut(cell) {
                *slot = if usize::from(digit) <= self.side { digit } else { 0 };
            }
        }
        grid
    }

    /// The units that hold `cell`, each with its number.
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = (Unit, usize)> + use<> {
        let row = cell / self.side;
        let column = cell % self.side;
        let boxed = self.box_side().map(|size| (Unit::Box, row / size * size + column / size));
        [(Unit::Row, row), (Unit::Column, column)].into_iter().chain(boxed)
    }

    /// The first unit that two different cells share.
    pub fn shared_unit(&self, a: usize, b: usize) -> Option<Unit> {
        let shared = self.units_of(a).zip(self.units_of(b)).find(|(of_a, of_b)| of_a == of_b);
        shared.filter(|_| a != b).map(|((unit, _), _)| unit)
    }

    /// The digits that no filled cell in the same row, column or box rules out.
    pub fn candidates(&self, cell: usize) -> Vec<u8> {
        let seen = |digit: u8| {
            (0..self.cells.len())
                .any(|other| self.cells[other] == digit && self.shared_unit(cell, other).is_some())
        };
        (1..=self.side as u8).filter(|&digit| !seen(digit)).collect()
    }

    /// Every pair of cells that repeat a digit within a unit.
    pub fn clashes(&self) -> Vec<(usize, usize, Unit)> {
        let count = self.cells.len();
        (0..count)
            .flat_map(|a| (a + 1..count).map(move |b| (a, b)))
            .filter(|&(a, b)| self.cells[a] != 0 && self.cells[a] == self.cells[b])
            .filter_map(|(a, b)| Some((a, b, self.shared_unit(a, b)?)))
            .collect()
    }

    /// Why the clues alone rule out any solution, if they do.
    pub fn clash_reason(&self) -> Option<String> {
        let &(a, b, unit) = self.clashes().first()?;
        let digit = self.cells[a];
        let a = self.cell_name(a);
        let b = self.cell_name(b);
        Some(format!("{a} and {b} are both {digit} and share a {}", unit.name()))
    }

    /// The checker: whether `grid` is full, keeps these clues and breaks no rule.
    pub fn is_solved_by(&self, grid: &Self) -> bool {
        let keeps = |(&clue, &digit): (&u8, &u8)| digit != 0 && (clue == 0 || clue == digit);
        self.side == grid.side
            && self.cells.iter().zip(&grid.cells).all(keeps)
            && grid.clashes().is_empty()
    }

    /// `r2c3` for row 2, column 3.
    pub fn cell_name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side + 1, cell % self.side + 1)
    }

    pub fn rows(&self) -> Vec<String> {
        let symbol = |&digit: &u8| if digit == 0 { '.' } else { char::from(b'0' + digit) };
        self.cells.chunks(self.side).map(|row| row.iter().map(symbol).collect()).collect()
    }

    pub fn to_line(&self) -> String {
        self.rows().concat()
    }
}

impl std::str::FromStr for Sudoku {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        crate::text::only(Self::parse_all(text)?)
    }
}

fn side_for(cell_count: usize) -> Option<usize> {
    [2, 4, 9].into_iter().find(|side| side * side == cell_count)
}

fn wrong_count(found: usize) -> TextError {
    TextError::whole(format!(
        "Found {found} cells, but a Sudoku has 4, 16 or 81. Write a dot for each blank."
    ))
}

fn digit_too_large(digit: u8, side: usize) -> String {
    format!("{digit} is too large: a {side}x{side} Sudoku takes the digits 1 to {side}.")
}

/// The first whole lines of a text, which are enough to tell its format.
pub(crate) fn start_of(text: &str) -> &str {
    let start = (0..=1 << 14).rev().find_map(|end| text.get(..end.min(text.len()))).unwrap_or("");
    let cut = start.rfind(['\n', '\r']).filter(|_| start.len() < text.len());
    cut.map_or(start, |end| &start[..end])
}
