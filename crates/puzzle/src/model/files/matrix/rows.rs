//! The cells of a matrix as they are written, before its labels are told from its weights.

use crate::TextError;
use crate::model::files::python;
use crate::model::limits::MAX_MATRIX_SIDE;
use crate::scan::{self, SNIFFED_LINES};

/// Room for a column of labels, headings, and a spreadsheet's empty margins.
const MARGIN: usize = SNIFFED_LINES;

#[derive(Clone, PartialEq)]
pub(super) enum Cell {
    Blank,
    Number(f64),
    /// A label, or a fault.
    Word(Box<str>),
}

impl Cell {
    pub fn of(text: &str) -> Self {
        let text = text.trim_matches(scan::is_space);
        if text.is_empty() {
            return Self::Blank;
        }
        let number = scan::number(text).ok().or_else(|| python::weight_in(text));
        number.map_or_else(|| Self::Word(text.into()), Self::Number)
    }

    pub fn is_blank(&self) -> bool {
        *self == Self::Blank
    }

    pub fn is_word(&self) -> bool {
        matches!(self, Self::Word(_))
    }
}

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
}

/// Collects rows, and stops as soon as they cannot be a square within the limit.
#[derive(Default)]
pub(super) struct Rows {
    pub all: Vec<Row>,
    widest: usize,
}

impl Rows {
    pub fn add(&mut self, line: usize, cells: impl Iterator<Item = Cell>) -> Result<(), TextError> {
        let cells: Vec<Cell> = cells.take(MAX_MATRIX_SIDE + MARGIN + 1).collect();
        if cells.len() > MAX_MATRIX_SIDE + MARGIN {
            return Err(too_wide(line));
        }
        self.widest = self.widest.max(cells.len());
        if self.all.len() < self.widest + MARGIN {
            self.all.push(Row { line, cells });
        } else if !cells.iter().all(Cell::is_blank) {
            let cause = format!(
                "a QUBO’s matrix is square, but this one has more rows than its {} columns.",
                self.widest
            );
            return Err(TextError::at(line, cause));
        }
        Ok(())
    }
}

pub(super) fn too_wide(line: usize) -> TextError {
    let cause = format!(
        "this row passes the limit of {MAX_MATRIX_SIDE} columns. Save a larger model as COO or .qubo."
    );
    TextError::at(line, cause)
}
