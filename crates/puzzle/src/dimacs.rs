//! What DIMACS formulas and graphs have in common: comment lines, and a `p` line with two counts.

use crate::TextError;
use crate::scan::{self, Line};
use crate::text::{COMMENT_MARKS, quote};

/// The lines that are no comment. In DIMACS, a comment starts with a `c`.
pub(crate) fn content<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = Line<'a>> {
    let is_content =
        |line: &Line| fields(*line).next().is_some_and(|it| !it.starts_with(['c', 'C']));
    lines.filter(is_content)
}

/// The words of a line, up to any comment.
pub(crate) fn fields(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.words().take_while(|word| !COMMENT_MARKS.iter().any(|mark| word.starts_with(mark)))
}

/// No line of a fixed length has more.
pub(crate) fn first_fields(line: Line<'_>) -> Vec<&str> {
    fields(line).take(5).collect()
}

/// Whether the text starts with a line such as `p cnf 3 2`, of one of these formats.
pub(crate) fn declares(text: &str, formats: &[&str]) -> bool {
    let first = content(scan::lines(text)).next().map(first_fields).unwrap_or_default();
    matches!(first[..], [p, format, ..] if p.eq_ignore_ascii_case("p")
        && formats.iter().any(|known| known.eq_ignore_ascii_case(format)))
}

/// Takes the first line, which has two counts after `words` other words, as `form` shows.
pub(crate) fn header<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    words: usize,
    form: &str,
) -> Result<Header<'a>, TextError> {
    let line = lines.next().ok_or(TextError::whole(format!("The line “{form}” is missing.")))?;
    let counts: Option<Vec<usize>> =
        fields(line).skip(words).take(3).map(scan::whole_number).collect();
    let counts = counts.and_then(|counts| counts.try_into().ok());
    Ok(Header { line, counts: counts.ok_or_else(|| is_not(line, form))? })
}

pub(crate) struct Header<'a> {
    pub line: Line<'a>,
    /// The variables and the clauses, or the nodes and the edges.
    pub counts: [usize; 2],
}

impl Header<'_> {
    /// The error for a file that has another number of `things` than its second count.
    pub fn mismatch(&self, things: &str, listed: usize) -> TextError {
        self.line.error(format!(
            "this line promises {} {things}, but the file has {listed}. If none is lost, correct \
             the number.",
            self.counts[1]
        ))
    }
}

pub(crate) fn is_not(line: Line, form: &str) -> TextError {
    line.error(format!("{} should be of the form “{form}”.", quote(line.text)))
}
