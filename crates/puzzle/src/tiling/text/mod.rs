//! Reads tiling text.

mod draft;
mod drawing;
mod group;
mod list;
mod picture;
mod pieces;
mod values;

use super::Tiling;
use crate::sudoku::start_of;
use crate::text::{MAX_TEXT_BYTES, normalise};
use crate::{Contents, Fit, Reader, Sudoku, TextError};
use draft::Draft;
use drawing::Row;
use values::{is_comment, key_of, unwrapped};

pub(super) const READER: Reader<Tiling> = Reader {
    name: "tiling",
    title: "a tiling",
    fit: |source| fit(source.text),
    read: |source| read(source.text),
    read_line: None,
};

const MAX_PUZZLES: usize = 100;

pub(super) fn read(text: &str) -> Result<Contents<Tiling>, TextError> {
    let mut drafts = Vec::new();
    let mut draft = Draft::default();
    let text = normalise(text)?;
    for (line, content) in (1..).zip(text.lines()) {
        if draft.is_ended_by(content) {
            if drafts.len() + 1 == MAX_PUZZLES {
                let cause = format!("the limit is {MAX_PUZZLES} tilings a text.");
                return Err(TextError::at(line, cause));
            }
            drafts.push(std::mem::take(&mut draft));
        }
        draft.read(line, content).map_err(|cause| TextError::at(line, cause))?;
    }
    let mut notices = Vec::new();
    let puzzles = drafts.into_iter().chain([draft]).map(|draft| draft.finish(&mut notices));
    let puzzles = puzzles.collect::<Result<_, _>>()?;
    notices.dedup();
    Ok(Contents { puzzles, notices })
}

fn fit(whole: &str) -> Fit {
    let start = if whole.len() <= MAX_TEXT_BYTES { whole } else { start_of(whole) };
    let Ok(text) = normalise(start) else { return Fit::No };
    let keys = || text.lines().filter_map(key_of);
    let is_sudoku = || Sudoku::parse_all(&text).is_ok();
    if keys().any(|key| key.starts_with("piece")) {
        return Fit::Sure;
    }
    // A Sudoku has a board too, but no pieces.
    if keys().any(|key| key == "board") {
        return Fit::sure_if(
            !is_sudoku() || !text.contains(['2', '3', '4']) || text.contains("##"),
        );
    }
    if !is_mostly_drawn(start_of(&text)) || is_sudoku() {
        Fit::No
    } else if is_like_a_matrix(&text) || read(&text).is_err() {
        Fit::Near
    } else {
        Fit::Sure
    }
}

fn is_mostly_drawn(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !unwrapped(line).is_empty() && !is_comment(line));
    let rows: Vec<Row> = lines().filter_map(|line| Row::of(0, line)).collect();
    let cells: usize = rows.iter().map(|row| row.cells().count()).sum();
    let holes: usize = rows.iter().map(|row| row.holes().count()).sum();
    let has_run = rows.iter().any(|row| row.cells().count() > 1 && row.has_one_mark());
    let is_several = rows.len() > 1 || text.contains("##");
    has_run && is_several && 3 * cells >= holes && 2 * rows.len() > lines().count()
}

/// Ones and zeros in a single block may fall into shapes by chance.
fn is_like_a_matrix(text: &str) -> bool {
    let rows = || text.lines().map(|line| Row::of(0, line).filter(|row| !row.is_blank()));
    let mut from_first_gap = rows().skip_while(Option::is_none).skip_while(Option::is_some);
    let is_one_block = from_first_gap.all(|row| row.is_none());
    is_one_block && rows().flatten().all(|row| row.cells().all(|(_, mark)| mark == '1'))
}
