//! What all puzzle text has in common: decoding, clean-up and errors.

use std::borrow::Cow;
use std::fmt;

/// The longest puzzle text that is read.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// Why a text or a puzzle was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    /// The line at fault, from 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl TextError {
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "Line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for TextError {}

/// Turns a file's bytes into text: UTF-16 if a byte-order mark says so, else UTF-8.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Gives every line a line feed and every look-alike character its plain form.
pub(crate) fn normalise(text: &str) -> Result<String, TextError> {
    check_length(text.as_bytes(), MAX_TEXT_BYTES).map(|()| plain(text))
}

pub(crate) fn check_length(text: &[u8], limit: usize) -> Result<(), TextError> {
    if text.len() > limit {
        let megabytes = limit >> 20;
        return Err(TextError::whole(format!(
            "The text is longer than the limit of {megabytes} MB."
        )));
    }
    Ok(())
}

/// As [`normalise`], for a text whose length is already checked.
pub(crate) fn plain(text: &str) -> String {
    text.replace("\r\n", "\n").chars().filter_map(plain_form).collect()
}

fn plain_form(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => return None,
        '\r' | '\u{2028}' | '\u{2029}' => '\n',
        '\n' | '\t' => c,
        '×' => 'x',
        '·' => '.',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '│' | '┃' | '║' => '|',
        '−' | '–' | '—' | '\u{2500}'..='\u{257f}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0)?,
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

pub(crate) const COMMENT_MARKS: [&str; 4] = ["#", "//", "%", "```"];

pub(crate) fn without_comment(line: &str) -> &str {
    let start = COMMENT_MARKS.iter().filter_map(|mark| line.find(mark)).min();
    &line[..start.unwrap_or(line.len())]
}

/// What a spreadsheet puts between cells.
pub(crate) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A short quotation of the user's text, for a message.
pub(crate) fn quote(text: &str) -> String {
    format!("“{}”", shortened(text.trim(), 30))
}

/// The start of a text, on one line.
pub fn shortened(text: &str, chars: usize) -> String {
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let more = text.chars().nth(chars).map(|_| '…');
    text.chars().take(chars).map(printable).chain(more).collect()
}

/// The one puzzle of a text that may hold several.
pub fn only<T>(puzzles: Vec<T>) -> Result<T, TextError> {
    let several = |all: Vec<T>| format!("The text holds {} puzzles. Choose one.", all.len());
    <[T; 1]>::try_from(puzzles).map(|[one]| one).map_err(|all| TextError::whole(several(all)))
}
