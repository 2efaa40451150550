//! Puts rows of cells together as grids.

use super::cells::{EMPTY, Row, digit_of};
use super::record::{dropped_zeros, is_whole};
use crate::sudoku::{digit_too_large, side_for, wrong_count};
use crate::{Contents, Sudoku, TextError};

pub(super) fn contents(rows: Vec<Row>) -> Result<Contents<Sudoku>, TextError> {
    if rows.is_empty() {
        return Err(TextError::whole(
            "No puzzle found. Write a Sudoku's cells in reading order, with a dot for each blank.",
        ));
    }
    let (puzzles, rows) = match assemble(&rows) {
        Ok(puzzles) => (puzzles, rows),
        Err(error) => {
            let rows = without_margins(rows);
            (assemble(&rows).map_err(|_| error)?, rows)
        }
    };
    Ok(Contents { puzzles, notices: super::notices(&rows) })
}

pub(super) fn count(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.marks.len()).sum()
}

/// Drops the empty rows and columns that a spreadsheet saves around a grid.
fn without_margins(mut rows: Vec<Row>) -> Vec<Row> {
    rows.retain(|row| !row.is_empty_of_marks());
    let margin = |row: &Row| row.marks.iter().take_while(|&&mark| mark == EMPTY).count();
    let end_margin = |row: &Row| row.marks.iter().rev().take_while(|&&mark| mark == EMPTY).count();
    let left = rows.iter().map(margin).min().unwrap_or(0);
    let right = rows.iter().map(end_margin).min().unwrap_or(0);
    let width = rows.iter().map(|row| row.marks.len()).max().unwrap_or(0);
    let spare = width.saturating_sub(rows.len());
    for row in &mut rows {
        // With empty columns on both sides, nothing says which of them belong to the grid.
        if right == 0 {
            row.marks.drain(..left.min(spare));
        } else if left == 0 {
            row.marks.truncate(row.marks.len() - right.min(spare));
        }
    }
    // A lone row that is left over is part of a larger grid, not a 2x2.
    if rows.len() == 1 && rows[0].marks.len() <= 4 { Vec::new() } else { rows }
}

fn assemble(rows: &[Row]) -> Result<Vec<Sudoku>, TextError> {
    let total = count(rows);
    let width = rows.first().map_or(0, |row| row.marks.len());
    let is_even = rows.iter().all(|row| row.marks.len() == width);
    let whole_rows = |side| rows.iter().all(|row| row.marks.len().is_multiple_of(side));
    if is_even && width == 2 && are_in_pairs(rows) {
        return rows.chunks(2).map(grid).collect();
    }
    if side_for(total).is_some_and(|side| whole_rows(side) || is_even) {
        return Ok(vec![grid(rows)?]);
    }
    let mut puzzles = Vec::new();
    let mut rest = rows;
    loop {
        if let [number, next, ..] = rest
            && (is_tally(number) || puzzles.is_empty() && is_number(number))
            && is_whole(next.marks.len())
        {
            rest = &rest[1..];
        }
        let Some(height) = height_of_first_grid(rest) else { break };
        puzzles.push(grid(&rest[..height])?);
        rest = &rest[height..];
    }
    if rest.is_empty() && !puzzles.is_empty() {
        return Ok(puzzles);
    }
    // A few rows are one faulty grid, even if some of them would make a whole one.
    let is_collection = rows.len() > 9 || rows.iter().any(|row| is_whole(row.marks.len()));
    Err(if is_collection && rows.len() > 1 { fault_in_first(rest) } else { fault_in(rows) })
}

/// Whether a gap follows every second row. Four such 2x2s are no 4x4.
fn are_in_pairs(rows: &[Row]) -> bool {
    rows.chunk_by(|above, below| above.line + 1 == below.line).all(|block| block.len() == 2)
}

fn is_number(row: &Row) -> bool {
    row.marks.len() < 9 && row.marks.iter().all(char::is_ascii_digit)
}

/// A number that counts the puzzles of a collection, and could not be a row.
pub(super) fn is_tally(row: &Row) -> bool {
    is_number(row) && row.marks.len() != 4
}

fn height_of_first_grid(rows: &[Row]) -> Option<usize> {
    match rows.first()?.marks.len() {
        16 | 81 => Some(1),
        side @ (4 | 9) => {
            rows.get(..side)?.iter().all(|row| row.marks.len() == side).then_some(side)
        }
        _ => None,
    }
}

/// The fault of the first grid in what is left of a collection.
fn fault_in_first(rows: &[Row]) -> TextError {
    let height = match rows.first().map(|row| row.marks.len()) {
        Some(3..=5) => 4,
        Some(8..=10) => 9,
        Some(12..) => 1,
        _ => rows.len(),
    };
    fault_in(&rows[..height.min(rows.len())])
}

fn fault_in(rows: &[Row]) -> TextError {
    let total = count(rows);
    if let [row] = rows
        && let Some(cause) = dropped_zeros(&row.marks)
    {
        return TextError::at(row.line, cause);
    }
    let side = rows.len();
    let odd_row = rows.iter().find(|row| row.marks.len() != side);
    match odd_row.filter(|_| matches!(side, 4 | 9)) {
        Some(row) => TextError::at(
            row.line,
            format!(
                "this row has {} cells, but each of {side} rows needs {side} \
                 (found {total} in all).",
                row.marks.len()
            ),
        ),
        None if side_for(total).is_some() => TextError {
            line: rows.first().map(|row| row.line),
            cause: "The lines differ in length. Write the Sudoku on one line, or one row a line."
                .into(),
        },
        None => TextError { line: rows.last().map(|row| row.line), ..wrong_count(total) },
    }
}

pub(super) fn grid(rows: &[Row]) -> Result<Sudoku, TextError> {
    let side = count(rows).isqrt();
    let mut cells = Vec::new();
    for row in rows {
        for digit in row.marks.iter().map(|&mark| digit_of(mark)) {
            if usize::from(digit) > side {
                return Err(TextError::at(row.line, digit_too_large(digit, side)));
            }
            cells.push(digit);
        }
    }
    Sudoku::new(cells)
}
