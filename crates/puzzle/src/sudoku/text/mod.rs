//! Reads Sudoku text as people type, save and paste it.

mod cells;
mod fit;
mod frame;
mod grids;
mod lines;
pub(super) mod record;

use super::Sudoku;
use crate::text::normalise;
use crate::{Contents, Reader, TextError};
pub(super) use cells::is_title;
use cells::{Row, is_clue};
use lines::Lines;
pub(super) use lines::{is_comment, is_ruled};

pub(super) const READER: Reader<Sudoku> = Reader {
    name: "sudoku",
    title: "a Sudoku",
    fit: |source| fit::fit(source.text),
    read: |source| read(source.text),
    read_line: Some(read_line),
};

pub(super) fn read(text: &str) -> Result<Contents<Sudoku>, TextError> {
    let text = plain(text)?;
    let lines = Lines::of(&text);
    let mut contents = read_lines(&lines)?;
    contents.notices.extend(could_be_a_matrix(&lines, &contents.puzzles).then(|| {
        "This was read as a Sudoku. If it is a QUBO’s matrix, add the line “sense: minimise”."
            .into()
    }));
    contents.notices.extend(lines.notices);
    Ok(contents)
}

/// A table of numbers whose clues clash was more likely meant as something else.
fn could_be_a_matrix(lines: &Lines, puzzles: &[Sudoku]) -> bool {
    let [grid] = puzzles else { return false };
    let is_square = |rows: Vec<Row>| rows.len() == grid.side;
    !grid.clashes().is_empty() && lines::number_rows(lines).is_some_and(is_square)
}

fn read_line(text: &str) -> Result<Option<Sudoku>, String> {
    if let Some(puzzle) = record::plain_puzzle([text].into_iter()) {
        return Ok(Some(puzzle));
    }
    let text = plain(text).map_err(|error| error.cause)?;
    let rows = Lines::of(&text).rows(false).map_err(|error| error.cause)?;
    if rows.iter().all(|row| row.is_empty_of_marks() || grids::is_tally(row)) {
        return Ok(None);
    }
    let count = grids::count(&rows);
    if !record::is_whole(count) {
        return Err(format!(
            "this line has {count} cells, but a puzzle on one line needs 16 or 81."
        ));
    }
    grids::grid(&rows).map(Some).map_err(|error| error.cause)
}

/// The text with one character for each blank that programs and word processors spell out.
fn plain(text: &str) -> Result<String, TextError> {
    let mut text = normalise(text)?;
    for (spelled, blanks) in [("None", "_"), ("null", "_"), ("NaN", "_"), ("…", "...")] {
        if text.contains(spelled) {
            text = text.replace(spelled, blanks);
        }
    }
    Ok(lines::with_lists_on_one_line(text))
}

/// Tries each way in which the lines could hold cells. The first that gives whole grids is taken.
fn read_lines(lines: &Lines) -> Result<Contents<Sudoku>, TextError> {
    // A line of dashes is a rule, or a row of blanks. The other rows say which is likelier.
    let has_dashes = lines.cell_texts().any(|text| text.contains('-'));
    let by_marks = |dashes_are_rows| lines.rows(dashes_are_rows).and_then(grids::contents);
    let by_numbers = lines::number_rows(lines).map(grids::contents);
    let has = |part: &str| lines.cell_texts().flat_map(cells::words).any(|it| it.contains(part));
    let marked = match by_numbers {
        Some(contents) if has("-1") => contents,
        _ => by_marks(has_dashes).or_else(|error| {
            let by_floats = by_numbers.filter(|_| has(".")).and_then(Result::ok);
            by_marks(!has_dashes).ok().or(by_floats).ok_or(error)
        }),
    };
    let Some(framed) = frame::rows(lines) else { return marked };
    let size = |contents: &Contents<Sudoku>| -> usize {
        contents.puzzles.iter().map(|grid| grid.cells.len()).sum()
    };
    // Without its empty boxes, a frame's few clues could pass for a smaller grid.
    match (marked, framed.and_then(grids::contents)) {
        (Ok(marked), Ok(framed)) if size(&marked) >= size(&framed) => Ok(marked),
        (Ok(marked), Err(_)) if marked.puzzles[0].side > 2 || !frame::has_gap(lines) => Ok(marked),
        (Err(error), Err(_)) if !frame::has_gap(lines) => Err(error),
        (_, framed) => framed,
    }
}

/// What might surprise someone who meant these marks another way.
fn notices(rows: &[Row]) -> Vec<String> {
    let marks = || rows.iter().flat_map(|row| row.marks.iter().copied());
    let has = |mark: char| marks().any(|other| other == mark);
    let has_only_ones = marks().all(|mark| mark == '1' || !is_clue(mark));
    let is_drawn_in_ones = marks().filter(|&mark| mark == '1').count() > rows.len();
    let is_drawn_in_x = !has('1') && (has('x') || has('X'));
    let is_in_rows = rows.len() > 1 && rows.iter().all(|row| row.marks.len() <= 9);
    let mut notices = Vec::new();
    if has('0') && marks().any(|mark| mark != '0' && !is_clue(mark)) {
        let notice = "Each 0 was read as a blank, like the other blanks. A Sudoku’s digits start \
                      at 1, so if yours start at 0, add 1 to each.";
        notices.push(notice.into());
    }
    if is_in_rows && has_only_ones && (is_drawn_in_ones || is_drawn_in_x) {
        let notice = "This was read as a Sudoku, in which X and 0 are blanks. If it is a board to \
                      tile, add its pieces on a line such as “pieces: L4 x4”.";
        notices.push(notice.into());
    }
    notices
}
