//! Reads Sudoku text as people type, save and paste it.

use super::{Sudoku, digit_too_large, side_for, wrong_count};
use crate::TextError;
use crate::text::{SEPARATORS, normalise, quote};

/// The cells of one line; `None` is an empty spreadsheet field.
#[derive(Clone)]
struct TextRow {
    line: usize,
    cells: Vec<Option<u8>>,
}

pub(super) fn parse_all(text: &str) -> Result<Vec<Sudoku>, TextError> {
    let blanks = ["None", "null", "NaN"];
    let text = with_lists_on_one_line(
        &blanks.iter().fold(normalise(text)?, |text, blank| text.replace(blank, "0")),
    );
    let mut rows = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        if is_comment(content) || is_ruled(content) {
            continue;
        }
        // Python and JSON lists: the cells follow an opening bracket, so a name may precede it.
        let parts: Vec<&str> = if content.contains('[') && !is_title(after_bracket(content)) {
            let lists = content.split('[').skip(1).filter_map(|part| part.split(']').next());
            lists.map(|list| list.trim_end().strip_suffix(',').unwrap_or(list)).collect()
        } else if is_title(content) {
            continue;
        } else {
            content.split(']').take(1).collect()
        };
        for part in parts {
            let cells = read_cells(part).map_err(|cause| TextError::at(line, cause))?;
            if !cells.is_empty() {
                rows.push(TextRow { line, cells });
            }
        }
    }
    if rows.is_empty() {
        return Err(TextError::whole(
            "No puzzle found. Write a Sudoku's cells in reading order, with a dot for each blank.",
        ));
    }
    assemble(&rows).or_else(|error| assemble(&without_margins(rows)).map_err(|_| error))
}

/// Undoes the indenting that gives each cell of a list its own line. Later lines keep their
/// numbers.
fn with_lists_on_one_line(text: &str) -> String {
    let is_one_cell =
        |line: &str| line.trim_matches([' ', '\t', ',', '"', '\'']).len() <= "1.0".len();
    let joined = |part: &str| match part.split_once(']') {
        Some((list, rest)) if list.lines().all(is_one_cell) => {
            format!(
                "{}]{}{rest}",
                list.replace(['\n', '\t'], ""),
                "\n".repeat(list.matches('\n').count())
            )
        }
        _ => part.into(),
    };
    let Some((head, lists)) = text.split_once('[') else { return text.into() };
    [head.into()].into_iter().chain(lists.split('[').map(joined)).collect::<Vec<String>>().join("[")
}

fn after_bracket(line: &str) -> &str {
    line.split_once('[').map_or(line, |(_, rest)| rest)
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "%", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

fn is_ruled(line: &str) -> bool {
    let stroke = ["--", "==", "- -", "-+", "-|"].iter().any(|stroke| line.contains(stroke));
    stroke && line.chars().all(|c| "-=+*|!.:' \t".contains(c))
}

/// A line of words. A row with a stray letter is not one, so that it gets its own error.
fn is_title(line: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X');
    let starts_with_word = line.trim_start_matches([' ', '"', '[']).starts_with(is_letter);
    let longest_word = line.split(|c| !is_letter(c)).map(|word| word.chars().count()).max();
    longest_word >= Some(if starts_with_word { 2 } else { 4 })
}

fn read_cells(text: &str) -> Result<Vec<Option<u8>>, String> {
    let fields = || text.split(SEPARATORS).map(|field| field.trim_matches([' ', '"']));
    // A table of floats, as NumPy and pandas save one. Three such fields are a 9x9's boxes.
    let is_float =
        |field: &str| matches!(field.as_bytes(), [] | [b'0'] | [b'0'..=b'9', b'.', b'0']);
    let has_floats = !matches!(fields().count(), 1 | 3) && fields().all(is_float);
    let fields = fields()
        .map(|field| read_field(if has_floats { field.trim_end_matches(".0") } else { field }));
    let fields: Vec<Vec<u8>> = fields.collect::<Result<_, _>>()?;
    let is_spreadsheet_row = fields.len() > 1 && fields.iter().all(|field| field.len() <= 1);
    Ok(if is_spreadsheet_row {
        fields.iter().map(|field| field.first().copied()).collect()
    } else {
        fields.concat().into_iter().map(Some).collect()
    })
}

fn read_field(field: &str) -> Result<Vec<u8>, String> {
    field
        .chars()
        .filter(|c| !" |!\"'".contains(*c))
        .map(|c| match c {
            '.' | '_' | '*' | 'x' | 'X' => Ok(0),
            '0'..='9' => Ok(c as u8 - b'0'),
            _ => Err(format!(
                "{} is not a cell. Write a digit, or a dot for a blank.",
                quote(&c.to_string())
            )),
        })
        .collect()
}

/// Drops the empty rows and columns that a spreadsheet saves around a grid.
fn without_margins(mut rows: Vec<TextRow>) -> Vec<TextRow> {
    rows.retain(|row| row.cells.iter().any(Option::is_some));
    let is_wide = |rows: &[TextRow]| rows.iter().any(|row| row.cells.len() > rows.len());
    let is_empty = |cell: Option<&Option<u8>>| cell == Some(&None);
    let spare_left = rows.iter().all(|row| is_empty(row.cells.first()));
    let spare_right = rows.iter().all(|row| is_empty(row.cells.last()));
    // With empty columns on both sides, nothing says which of them belong to the grid.
    if spare_left != spare_right {
        while is_wide(&rows) {
            let edge = |row: &TextRow| if spare_left { 0 } else { row.cells.len() - 1 };
            if !rows.iter().all(|row| is_empty(row.cells.get(edge(row)))) {
                break;
            }
            for row in &mut rows {
                row.cells.remove(edge(row));
            }
        }
    }
    // A lone row that is left over is part of a larger grid, not a 2x2.
    if rows.len() == 1 && rows[0].cells.len() <= 4 { Vec::new() } else { rows }
}

fn assemble(rows: &[TextRow]) -> Result<Vec<Sudoku>, TextError> {
    let total: usize = rows.iter().map(|row| row.cells.len()).sum();
    let width = rows.first().map_or(0, |row| row.cells.len());
    let is_even = rows.iter().all(|row| row.cells.len() == width);
    let whole_rows = |side| rows.iter().all(|row| row.cells.len().is_multiple_of(side));
    if side_for(total).is_some_and(|side| whole_rows(side) || is_even) {
        return Ok(vec![grid(rows)?]);
    }
    if total > 0 && rows.iter().all(|row| matches!(row.cells.len(), 16 | 81)) {
        return rows.chunks(1).map(grid).collect();
    }
    if is_even && matches!(width, 4 | 9) && rows.len().is_multiple_of(width) {
        return rows.chunks(width).map(grid).collect();
    }
    let side = rows.len();
    let odd_row = rows.iter().find(|row| row.cells.len() != side);
    Err(match odd_row.filter(|_| matches!(side, 4 | 9)) {
        Some(row) => TextError::at(
            row.line,
            format!(
                "this row has {} cells, but each of {side} rows needs {side} \
                 (found {total} in all).",
                row.cells.len()
            ),
        ),
        None if side_for(total).is_some() => TextError::whole(
            "The lines differ in length. Write the Sudoku on one line, or one row a line.",
        ),
        None => TextError { line: rows.last().map(|row| row.line), ..wrong_count(total) },
    })
}

fn grid(rows: &[TextRow]) -> Result<Sudoku, TextError> {
    let side = rows.iter().map(|row| row.cells.len()).sum::<usize>().isqrt();
    for row in rows {
        if let Some(&digit) = row.cells.iter().flatten().find(|&&d| usize::from(d) > side) {
            return Err(TextError::at(row.line, digit_too_large(digit, side)));
        }
    }
    Sudoku::new(rows.iter().flat_map(|row| &row.cells).map(|cell| cell.unwrap_or(0)).collect())
}
