//! Reads OpenSudoku's XML: its collections, and the folders of saved games that the app exports.

use roxmltree::Document;

use super::PLAYED_DIGITS;
use crate::sudoku::start_of;
use crate::{Contents, Fit, Reader, Source, Sudoku, TextError};

pub(super) const READER: Reader<Sudoku> =
    Reader { name: "opensudoku", title: "an OpenSudoku file", fit, read, read_line: None };

const MAX_BYTES: usize = 8 << 20;
/// The XML parser takes a stack frame for each level.
const MAX_DEPTH: usize = 16;
const CELLS: usize = 81;

struct Game {
    puzzle: Sudoku,
    has_played_digits: bool,
}

fn fit(source: Source) -> Fit {
    let start = start_of(source.text).to_ascii_lowercase();
    Fit::sure_if(start.trim_start().starts_with('<') && start.contains("<opensudoku"))
}

fn read(source: Source) -> Result<Contents<Sudoku>, TextError> {
    if source.text.len() > MAX_BYTES {
        return Err(TextError::whole("An OpenSudoku file has a limit of 8 MB."));
    }
    if is_too_deep(source.text) {
        let cause = format!("The XML is nested past the limit of {MAX_DEPTH} levels.");
        return Err(TextError::whole(cause));
    }
    // XML allows nothing before its declaration.
    let xml = source.text.trim_start();
    let lines_before = source.text[..source.text.len() - xml.len()].matches('\n').count();
    let line_of = |row: u32| lines_before + row as usize;
    let document = Document::parse(xml).map_err(|error| {
        TextError::whole(format!("This OpenSudoku file is not sound XML: {error}."))
    })?;
    let mut contents = Contents::all(Vec::new());
    let mut has_played_digits = false;
    for node in document.descendants().filter(|node| node.has_tag_name("game")) {
        let game = node.attribute("data").and_then(game_of).ok_or_else(|| {
            let line = line_of(document.text_pos_at(node.range().start).row);
            TextError::at(line, "this game needs the 81 cells of a grid in its “data”.")
        })?;
        has_played_digits |= game.has_played_digits;
        contents.puzzles.push(game.puzzle);
    }
    if contents.puzzles.is_empty() {
        return Err(TextError::whole("This OpenSudoku file holds no <game>."));
    }
    contents.notices.extend(has_played_digits.then(|| PLAYED_DIGITS.into()));
    Ok(contents)
}

fn game_of(data: &str) -> Option<Game> {
    match data.trim().strip_prefix("version:") {
        Some(versioned) => saved_game_of(versioned.trim_start().split_once(char::is_whitespace)?.1),
        None => {
            let puzzle = data.parse().ok().filter(|grid: &Sudoku| grid.cells.len() == CELLS)?;
            Some(Game { puzzle, has_played_digits: false })
        }
    }
}

/// In every version, a cell's first field is its digit and its last is 0 for a clue.
fn saved_game_of(data: &str) -> Option<Game> {
    let fields: Vec<&str> = data.split('|').map(str::trim).filter(|it| !it.is_empty()).collect();
    if fields.len() < 2 * CELLS || !fields.len().is_multiple_of(CELLS) {
        return None;
    }
    let mut clues = Vec::new();
    let mut has_played_digits = false;
    for cell in fields.chunks(fields.len() / CELLS) {
        let digit: u8 = cell.first()?.parse().ok()?;
        let is_clue = *cell.last()? == "0";
        has_played_digits |= digit != 0 && !is_clue;
        clues.push(if is_clue { digit } else { 0 });
    }
    Some(Game { puzzle: Sudoku::new(clues).ok()?, has_played_digits })
}

/// The parser has no limit of its own on nesting.
fn is_too_deep(xml: &str) -> bool {
    const OPAQUE: [[&str; 2]; 3] = [["!--", "-->"], ["![CDATA[", "]]>"], ["?", "?>"]];
    let mut depth = 0_usize;
    let mut rest = xml;
    while let Some((_, tag)) = rest.split_once('<') {
        rest = tag;
        if let Some([start, end]) = OPAQUE.iter().find(|[start, _]| tag.starts_with(start)) {
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !closes_itself(tag) {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return true;
        }
    }
    false
}

/// Whether the first `>` outside quotes follows a slash.
fn closes_itself(tag: &str) -> bool {
    let mut quote = None;
    for (place, c) in tag.char_indices().take_while(|&(_, c)| c != '<') {
        match (quote, c) {
            (None, '>') => return tag[..place].ends_with('/'),
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            _ => {}
        }
    }
    false
}
