//! Reads a CSV table with a puzzle in each row, beside its solution or any other columns.

use csv::ReaderBuilder;

use crate::sudoku::start_of;
use crate::sudoku::text::record::is_table_row;
use crate::sudoku::text::{is_comment, is_ruled, is_title, record};
use crate::text::{SEPARATORS, normalise};
use crate::{Contents, Fit, Reader, Source, Sudoku, TextError};

pub(super) const READER: Reader<Sudoku> = Reader {
    name: "sudoku-csv",
    title: "a table of Sudokus",
    fit,
    read,
    read_line: Some(read_line),
};

/// Words in the headings of the well-known collections.
const HEADINGS: [&str; 5] = ["puzzle", "quiz", "sudoku", "solution", "question"];
/// Beyond any weight in a matrix, but a 4x4 has fewer.
const DIGITS_OF_A_9X9: usize = 50;

fn fit(source: Source) -> Fit {
    let Ok(text) = normalise(start_of(source.text)) else { return Fit::No };
    let lines = || text.lines().filter(|line| !is_comment(line) && !is_ruled(line));
    let rows = || lines().filter(|line| !is_heading(&fields_of(line)));
    let Some(first) = rows().next() else { return Fit::No };
    // The first rows may be at fault.
    if rows().take(10).any(is_table_row) {
        return Fit::Sure;
    }
    let headings = lines().take_while(|&line| line != first).collect::<String>().to_lowercase();
    let has_heading = HEADINGS.iter().any(|word| headings.contains(word));
    let fields = fields_of(first);
    let is_square = fields.len() > 1 && rows().count() == fields.len();
    let digits = fields.iter().filter_map(|field| record::rounded_digits(field)).max();
    Fit::sure_if(digits.is_some_and(|it| has_heading || it >= DIGITS_OF_A_9X9 || !is_square))
}

fn read(source: Source) -> Result<Contents<Sudoku>, TextError> {
    let text = normalise(source.text)?;
    let mut contents = Contents::all(Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let puzzle = puzzle_on(line).map_err(|cause| TextError::at(number, cause))?;
        let is_among_rows = !contents.puzzles.is_empty() && !is_comment(line) && is_title(line);
        if puzzle.is_none() && is_among_rows && contents.notices.is_empty() {
            contents.notices.push(format!("Line {number} holds no puzzle, so it was passed over."));
        }
        contents.puzzles.extend(puzzle);
    }
    if contents.puzzles.is_empty() {
        return Err(TextError::whole("No puzzle found. A row needs a field of 16 or 81 cells."));
    }
    Ok(contents)
}

fn read_line(line: &str) -> Result<Option<Sudoku>, String> {
    if let Some(puzzle) = record::plain_puzzle(line.split(SEPARATORS)) {
        return Ok(Some(puzzle));
    }
    puzzle_on(&normalise(line).map_err(|error| error.cause)?)
}

fn puzzle_on(line: &str) -> Result<Option<Sudoku>, String> {
    if is_comment(line) || is_ruled(line) {
        return Ok(None);
    }
    let fields = fields_of(line);
    if is_heading(&fields) {
        return Ok(None);
    }
    record::sudoku_in(&fields.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Whether a row is empty, or has words and nothing that could be what is left of a puzzle.
fn is_heading(fields: &[String]) -> bool {
    let Some(first) = fields.iter().find(|field| !field.is_empty()) else { return true };
    let is_long_number = |field: &str| {
        field.len() > "2024.01.15".len() && field.chars().all(|c| c.is_ascii_digit() || c == '.')
    };
    let is_data = |field: &String| {
        record::has_grid(field) || record::rounded_digits(field).is_some() || is_long_number(field)
    };
    !first.bytes().all(|byte| byte.is_ascii_digit())
        && !fields.iter().any(is_data)
        && (fields.iter().any(|field| is_title(field)) || is_title(&fields.join(",")))
}

/// Each line is read by itself, so that a large table need not be held.
fn fields_of(line: &str) -> Vec<String> {
    let unquoted = || line.split('"').step_by(2);
    // Where semicolons or tabs part the fields, a comma may be a decimal mark.
    let is_used = |&separator: &char| unquoted().any(|part| part.contains(separator));
    let separator = SEPARATORS.into_iter().rev().find(is_used).unwrap_or(',');
    // Building a CSV reader takes far longer than reading a line, and only quotes need one.
    if !line.contains('"') {
        return line.split(separator).map(|field| field.trim().into()).collect();
    }
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).delimiter(separator as u8);
    let record = builder.from_reader(line.as_bytes()).into_records().flatten().next();
    record.iter().flatten().map(|field| field.trim().replace(['[', ']'], "")).collect()
}
