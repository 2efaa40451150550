//! Finds the square of weights among a table's headings, margins and labels.

use serde_json::Value;

use super::rows::{Cell, Row, too_wide};
use crate::TextError;
use crate::model::limits::MAX_MATRIX_SIDE;
use crate::scan;

const ELIDED: &str = "“...” stands for weights that were left out when the matrix was printed. \
                      Save it whole, as with numpy.savetxt or DataFrame.to_csv.";

pub(super) struct Square {
    pub size: usize,
    /// In reading order.
    pub weights: Vec<f64>,
    /// As JSON.
    pub labels: Option<Vec<String>>,
    pub has_blanks: bool,
}

impl Square {
    pub fn of(mut rows: Vec<Row>) -> Result<Self, TextError> {
        let is_elision =
            |cell: &Cell| matches!(cell, Cell::Word(word) if ["...", "…"].contains(&&**word));
        if let Some(row) = rows.iter().find(|row| row.cells.iter().any(is_elision)) {
            return Err(TextError::at(row.line, ELIDED));
        }
        drop_headings(&mut rows);
        drop_margins(&mut rows);
        let header = take_header(&mut rows);
        let column = take_column(&mut rows, header.as_deref());
        let size = rows.len();
        let mut weights = Vec::new();
        for row in &rows {
            for cell in &row.cells {
                weights.push(weight_of(cell).map_err(|cause| TextError::at(row.line, cause))?);
            }
        }
        check_shape(&rows)?;
        let has_blanks = rows.iter().any(|row| row.cells.iter().any(Cell::is_blank));
        Ok(Self { size, weights, labels: labels_of(header, column)?, has_blanks })
    }

    pub fn at(&self, row: usize, column: usize) -> f64 {
        self.weights[row * self.size + column]
    }

    /// As in a CNF file without its header, each row has whole numbers and ends in its only 0.
    pub fn is_like_clauses(&self) -> bool {
        let is_literal = |number: &f64| *number != 0.0 && number.fract() == 0.0;
        let is_clause =
            |row: &[f64]| matches!(row, [literals @ .., 0.0] if literals.iter().all(is_literal));
        self.size > 2 && self.weights.chunks(self.size).all(is_clause)
    }

    pub fn is_symmetric_or_triangular(&self) -> bool {
        let above = || (0..self.size).flat_map(|i| (i + 1..self.size).map(move |j| [i, j]));
        above().all(|[i, j]| self.at(i, j) == self.at(j, i))
            || above().all(|[i, j]| self.at(j, i) == 0.0)
            || above().all(|[i, j]| self.at(i, j) == 0.0)
    }
}

fn filled(row: &Row) -> impl Iterator<Item = &Cell> {
    row.cells.iter().filter(|cell| !cell.is_blank())
}

/// Such as `Ising model`, which has as many words as a small matrix has labels. The first word
/// alone tells nothing, since a header's corner may be `Q` or `matrix`.
fn is_about_the_model(row: &Row) -> bool {
    const TELLING: [&str; 6] = ["qubo", "ising", "matrix", "model", "problem", "example"];
    let is_telling = |cell: &Cell| match cell {
        Cell::Word(word) => TELLING.iter().any(|it| it.eq_ignore_ascii_case(word)),
        Cell::Blank | Cell::Number(_) => false,
    };
    filled(row).skip(1).any(is_telling)
}

/// Drops the titles on top with the empty rows among them, and a line that gives the size.
fn drop_headings(rows: &mut Vec<Row>) {
    let width = rows.iter().rev().take(rows.len() / 2 + 1).map(|row| filled(row).count()).max();
    let width = width.unwrap_or(0);
    let words = |row: &Row| filled(row).filter(|cell| cell.is_word()).count();
    let is_all_words = |row: &Row| words(row) > 0 && words(row) == filled(row).count();
    let mut first = 0;
    for (place, row) in rows.iter().enumerate() {
        let count = filled(row).count();
        let next = rows[place + 1..].iter().find(|row| filled(row).next().is_some());
        let is_heading = if is_all_words(row) {
            !(width.saturating_sub(1).max(2)..=width + 1).contains(&count)
                || next.is_some_and(is_all_words)
                || is_about_the_model(row)
        } else {
            let is_size = row.cells == [Cell::Number(width as f64)] && width > 1;
            is_size || (words(row) > 1 && row.cells[0].is_word())
        };
        if is_heading && next.is_some() {
            first = place + 1;
        } else if count > 0 {
            break;
        }
    }
    rows.drain(..first);
}

/// Drops the empty rows and columns around a full table. Around one with empty cells of its own,
/// they may be part of the matrix, and stay.
fn drop_margins(rows: &mut Vec<Row>) {
    let start = |row: &Row| row.cells.iter().position(|cell| !cell.is_blank());
    let end = |row: &Row| row.cells.iter().rposition(|cell| !cell.is_blank()).map(|last| last + 1);
    let left = rows.iter().filter_map(start).min().unwrap_or(0);
    let right = rows.iter().filter_map(end).max().unwrap_or(0);
    let has_blank = |row: &Row| row.cells.iter().take(right).skip(left).any(Cell::is_blank);
    // The first row may be a header, whose corner is empty.
    if rows.iter().filter(|row| start(row).is_some()).skip(1).any(has_blank) {
        return;
    }
    let mut used = rows.iter().filter(|row| start(row).is_some());
    if used
        .next()
        .is_some_and(|first| first.cells.iter().take(right).skip(left + 1).any(Cell::is_blank))
    {
        return;
    }
    rows.retain(|row| start(row).is_some());
    for row in rows {
        row.cells.truncate(right);
        row.cells.drain(..left);
    }
}

/// Whether the cells count up from 0 or from 1, as pandas numbers its rows and columns.
fn count_up<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    let from =
        |first: u32| cells.clone().zip(first..).all(|(cell, n)| *cell == Cell::Number(n.into()));
    from(0) || from(1)
}

fn are_rising_numbers(cells: &[Cell]) -> bool {
    let whole = |cell: &Cell| match cell {
        Cell::Number(number) if number.fract() == 0.0 && *number >= 0.0 => Some(*number),
        _ => None,
    };
    let numbers: Option<Vec<f64>> = cells.iter().map(whole).collect();
    numbers.is_some_and(|numbers| numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b))
}

fn first_cells(rows: &[Row]) -> impl Iterator<Item = &Cell> + Clone {
    rows.iter().filter_map(|row| row.cells.first())
}

/// Takes off a first row that names the columns, and gives those names without the corner.
fn take_header(rows: &mut Vec<Row>) -> Option<Vec<Cell>> {
    let (first, body) = rows.split_first().filter(|(_, body)| !body.is_empty())?;
    let (corner, names) = first.cells.split_at(first.cells.len().checked_sub(body.len())?);
    let has_row_labels = body.iter().all(|row| row.cells.len() > body.len());
    // A symmetric matrix's first row repeats its first column too, so that alone proves nothing.
    let could_be_labels = are_rising_numbers(names) || names.iter().any(Cell::is_word);
    let names_the_rows = has_row_labels && could_be_labels && names.iter().eq(first_cells(body));
    let are_words = names.iter().all(Cell::is_word);
    let is_header = match corner {
        [] => are_words || count_up(names.iter()) || names_the_rows,
        [Cell::Blank] => are_words || names_the_rows,
        // Beside numbers, a word in the corner is more likely a weight with a fault.
        [Cell::Word(_)] => are_words || (names_the_rows && count_up(names.iter())),
        _ => false,
    };
    let names = is_header.then(|| names.to_vec())?;
    rows.remove(0);
    Some(names)
}

/// Takes off a first column that names the rows.
fn take_column(rows: &mut [Row], header: Option<&[Cell]>) -> Option<Vec<Cell>> {
    let has_room =
        rows.iter().all(|row| row.cells.len() > 1) && rows.first()?.cells.len() > rows.len();
    let repeats_header =
        |header: &[Cell]| header.iter().eq(first_cells(rows)) || count_up(first_cells(rows));
    let is_column = first_cells(rows).all(Cell::is_word) || header.is_some_and(repeats_header);
    (has_room && is_column).then(|| rows.iter_mut().map(|row| row.cells.remove(0)).collect())
}

fn labels_of(
    header: Option<Vec<Cell>>,
    column: Option<Vec<Cell>>,
) -> Result<Option<Vec<String>>, TextError> {
    let names = match (header, column) {
        (Some(header), Some(column)) if count_up(header.iter()) => Some(column),
        (Some(header), Some(column)) if header != column && !count_up(column.iter()) => {
            return Err(TextError::whole(
                "The matrix’s rows and columns must have the same labels, in the same order.",
            ));
        }
        (header, column) => header.or(column),
    };
    let json = |cell: &Cell| match cell {
        Cell::Number(number) => number.to_string(),
        Cell::Word(word) => Value::from(&**word).to_string(),
        Cell::Blank => "\"\"".into(),
    };
    Ok(names.map(|names| names.iter().map(json).collect()))
}

fn weight_of(cell: &Cell) -> Result<f64, String> {
    match cell {
        Cell::Blank => Ok(0.0),
        Cell::Number(weight) => Ok(*weight),
        Cell::Word(word) => scan::number(word),
    }
}

fn check_shape(rows: &[Row]) -> Result<(), TextError> {
    let size = rows.len();
    let Some(first) = rows.first() else {
        return Err(TextError::whole(
            "There is no matrix. Write its weights with a row on each line.",
        ));
    };
    if first.cells.len() > MAX_MATRIX_SIDE {
        return Err(too_wide(first.line));
    }
    match rows.iter().find(|row| row.cells.len() != size) {
        None => Ok(()),
        Some(row) => Err(TextError::at(
            row.line,
            format!(
                "a QUBO’s matrix is square, so this row needs as many numbers as there are rows: \
                 {size}, not {}.",
                row.cells.len()
            ),
        )),
    }
}
