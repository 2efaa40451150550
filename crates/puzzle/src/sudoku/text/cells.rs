//! Reads the cells of one row, and tells a row from a line of words.

use crate::text::{SEPARATORS, quote};

/// The mark of an empty field in a spreadsheet, or of an empty box in a frame.
pub(super) const EMPTY: char = ' ';

/// The cells of one line, each as it was written.
#[derive(Clone)]
pub(super) struct Row {
    pub line: usize,
    pub marks: Vec<char>,
}

impl Row {
    pub fn is_empty_of_marks(&self) -> bool {
        self.marks.iter().all(|&mark| mark == EMPTY)
    }
}

pub(super) fn is_clue(mark: char) -> bool {
    matches!(mark, '1'..='9')
}

pub(super) fn is_mark(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '_' | '*' | 'x' | 'X' | '-' | '?' | '•' | '∙' | '⋅' | '□')
}

/// What may stand between cells.
pub(super) fn is_spacing(c: char) -> bool {
    matches!(c, ' ' | '|' | '!' | '"' | '\'' | '(' | ')' | '{' | '}')
}

/// The digit of a mark, or 0 for a blank.
pub(super) fn digit_of(mark: char) -> u8 {
    if is_clue(mark) { mark as u8 - b'0' } else { 0 }
}

pub(super) fn marks_of(text: &str) -> Result<Vec<char>, String> {
    // Accountants write -1 so, and some players a digit that is no clue.
    if text.split('(').skip(1).any(|rest| rest.get(1..2) == Some(")")) {
        return Err(
            "a cell in parentheses is neither a clue nor a blank. Write a digit or a dot.".into()
        );
    }
    // A list in braces or parentheses ends with a comma, which is no empty field.
    let text = text.rsplit_once(['}', ')']).map_or(text, |(list, rest)| {
        if rest.trim_matches([' ', ',', ';']).is_empty() { list } else { text }
    });
    let fields = || text.split(SEPARATORS).map(|field| field.trim_matches([' ', '"']));
    // A table of floats, as NumPy and pandas save one. Three such fields are a 9x9's boxes.
    let is_float =
        |field: &str| matches!(field.as_bytes(), [] | [b'0' | b'_'] | [b'0'..=b'9', b'.', b'0']);
    let has_floats = !matches!(fields().count(), 1 | 3) && fields().all(is_float);
    let has_row_slashes = matches!(text.matches('/').count(), 3 | 8);
    let fields = fields().map(|field| {
        let field = if has_floats { field.trim_end_matches(".0") } else { field };
        let is_gap = |c: char| is_spacing(c) || (has_row_slashes && c == '/');
        field.chars().filter(|&c| !is_gap(c)).map(checked).collect()
    });
    let fields: Vec<Vec<char>> = fields.collect::<Result<_, _>>()?;
    let is_spreadsheet_row = fields.len() > 1 && fields.iter().all(|field| field.len() <= 1);
    Ok(if is_spreadsheet_row {
        fields.iter().map(|field| field.first().copied().unwrap_or(EMPTY)).collect()
    } else {
        fields.concat()
    })
}

pub(super) fn checked(c: char) -> Result<char, String> {
    if is_mark(c) {
        return Ok(c);
    }
    Err(format!("{} is not a cell. Write a digit, or a dot for a blank.", quote(&c.to_string())))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_spacing(c) || SEPARATORS.contains(&c)).filter(|word| !word.is_empty())
}

/// A line of words, or of column names. A row with a stray letter is not one, so that it gets its
/// own error.
pub(in crate::sudoku) fn is_title(line: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X');
    let starts_with_word = line.trim_start_matches([' ', '"', '[']).starts_with(is_letter);
    let longest_word = line.split(|c| !is_letter(c)).map(|word| word.chars().count()).max();
    let names = || line.split([' ', '\t', ',', ';', '|', '"']).filter(|name| !name.is_empty());
    longest_word >= Some(if starts_with_word { 2 } else { 4 })
        || (names().all(|name| name.starts_with(is_letter)) && names().count() > 1)
}
