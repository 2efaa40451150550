//! Reads a 9x9 with candidates: SudoCue's `.sdx`, and the framed grids that other programs copy.

use super::PLAYED_DIGITS;
use crate::sudoku::start_of;
use crate::sudoku::text::{is_comment, is_ruled, is_title};
use crate::text::{SEPARATORS, normalise, quote};
use crate::{Contents, Fit, Reader, Source, Sudoku, TextError};

pub(super) const READER: Reader<Sudoku> =
    Reader { name: "sdx", title: "a Sudoku with candidates", fit, read, read_line: None };

const SIDE: usize = 9;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Clue(u8),
    Played,
    Candidates,
}

struct Row<'a> {
    line: usize,
    words: Vec<&'a str>,
}

fn fit(source: Source) -> Fit {
    let Ok(text) = normalise(start_of(source.text)) else { return Fit::No };
    let rows = rows_of(&text);
    let words = || rows.iter().flat_map(|row| &row.words);
    let cells: Vec<Cell> = words().filter_map(|word| cell_of(word)).collect();
    let open = cells.iter().filter(|cell| !matches!(cell, Cell::Clue(_))).count();
    let full_rows = rows.iter().filter(|row| row.words.len() == SIDE).count();
    let faults = words().count() - cells.len();
    if open == 0 || full_rows < SIDE - 2 || rows.len() > full_rows + 2 || faults > 2 {
        Fit::No
    } else if read(source).is_err() {
        Fit::Near
    } else if cells.contains(&Cell::Played) || has_no_clash(source) {
        Fit::Sure
    } else {
        // Numbers such as 12 may be the entries of a matrix.
        Fit::Possible
    }
}

fn has_no_clash(source: Source) -> bool {
    read(source).is_ok_and(|contents| contents.puzzles[0].clashes().is_empty())
}

fn read(source: Source) -> Result<Contents<Sudoku>, TextError> {
    let text = normalise(source.text)?;
    let rows = rows_of(&text);
    let mut cells = Vec::new();
    for Row { line, words } in &rows {
        if words.len() != SIDE {
            let cause = format!("this row has {} cells, but it needs {SIDE}.", words.len());
            return Err(TextError::at(*line, cause));
        }
        for word in words {
            let cause = || {
                format!("{} is not a cell. Write a digit, or its candidates in order.", quote(word))
            };
            cells.push(cell_of(word).ok_or_else(|| TextError::at(*line, cause()))?);
        }
    }
    if rows.is_empty() || !rows.len().is_multiple_of(SIDE) {
        return Err(TextError::whole(format!("Found {} rows, but a grid has {SIDE}.", rows.len())));
    }
    let clue = |cell: &Cell| if let Cell::Clue(digit) = *cell { digit } else { 0 };
    let grids = cells.chunks(SIDE * SIDE).map(|grid| Sudoku::new(grid.iter().map(clue).collect()));
    let mut contents = Contents::all(grids.collect::<Result<_, _>>()?);
    contents.notices.extend(cells.contains(&Cell::Played).then(|| PLAYED_DIGITS.into()));
    Ok(contents)
}

fn rows_of(text: &str) -> Vec<Row<'_>> {
    let is_gap = |c: char| SEPARATORS.contains(&c) || " |\"".contains(c);
    let lines = (1..).zip(text.lines());
    let lines = lines.filter(|(_, text)| !is_comment(text) && !is_ruled(text) && !is_title(text));
    let rows = lines.map(|(line, text)| {
        let cells = text.split('#').next().unwrap_or(text);
        Row { line, words: cells.split(is_gap).filter(|word| !word.is_empty()).collect() }
    });
    rows.filter(|row| !row.words.is_empty()).collect()
}

fn cell_of(word: &str) -> Option<Cell> {
    match word.as_bytes() {
        &[digit @ b'1'..=b'9'] => Some(Cell::Clue(digit - b'0')),
        [b'u' | b'U', b'1'..=b'9'] => Some(Cell::Played),
        digits @ [b'1'..=b'9', .., b'1'..=b'9'] if digits.is_sorted_by(|a, b| a < b) => {
            Some(Cell::Candidates)
        }
        _ => None,
    }
}
