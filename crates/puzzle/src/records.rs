//! The lines of numbers that DIMACS files and Max-Cut files are made of.

use crate::TextError;
use crate::text::quote;

/// A line that is neither blank nor a comment.
#[derive(Clone, Debug)]
pub(crate) struct Record<'a> {
    /// From 1.
    pub line: usize,
    text: &'a str,
}

pub(crate) fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let all = (1..).zip(lines).map(|(line, whole): (usize, &str)| {
        let comment = whole.find(['#', '/']).filter(|&at| !whole[..at].ends_with(char::is_numeric));
        Record { line, text: &whole[..comment.unwrap_or(whole.len())] }
    });
    // In DIMACS a comment starts with a `c`, and not always with a space after it.
    all.filter(|record| record.fields().next().is_some_and(|first| !first.starts_with(['c', 'C'])))
}

impl<'a> Record<'a> {
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_gap = |c: char| c.is_whitespace() || ",;\"\u{feff}\u{200b}\u{1a}".contains(c);
        self.text.split(is_gap).filter(|field| !field.is_empty())
    }

    /// The first fields. No format here has more on a line of fixed length.
    pub fn first_fields(&self) -> Vec<&'a str> {
        self.fields().take(5).collect()
    }

    /// Whether it is a DIMACS problem line, as `p cnf 3 2` is, of one of these formats.
    pub fn declares(&self, formats: &[&str]) -> bool {
        matches!(self.first_fields()[..], [p, format, ..] if p.eq_ignore_ascii_case("p")
            && formats.iter().any(|known| known.eq_ignore_ascii_case(format)))
    }

    pub fn error(&self, cause: impl Into<String>) -> TextError {
        TextError::at(self.line, cause)
    }

    /// The error for a line that is not of the form `wanted`.
    pub fn is_not(&self, wanted: &str) -> TextError {
        self.error(format!("{} should be of the form “{wanted}”.", quote(self.text)))
    }
}

/// A number, also with the minus sign that a word processor writes.
pub(crate) fn number<T: std::str::FromStr>(field: &str) -> Option<T> {
    field.parse().or_else(|_| field.replace(['−', '–'], "-").parse()).ok()
}
