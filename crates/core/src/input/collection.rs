//! A collection with a puzzle on each line, which is read a line at a time and never held.

use qpuzzle_puzzle::TextError;

use super::choice::candidates;
use super::registry::ReadLine;
use super::{AnyReader, Hinted, Hints, ReadAs, ReadError};
use crate::error::Error;

pub const MAX_LINES: usize = 20_000_000;
pub const MAX_LINE_BYTES: usize = 64 << 10;
/// So much of a text's beginning decides whether it is a collection.
const SAMPLE_BYTES: usize = 64 << 10;

pub struct Collection {
    pub read_as: ReadAs,
    /// What the reader had to say about the beginning.
    pub notices: Vec<String>,
    read_line: ReadLine,
    hints: Hints,
}

impl Collection {
    /// The collection that begins with this text, if it is one.
    pub fn beginning_with(text: &str, hints: &Hints) -> Option<Self> {
        let sample = sample_of(text)?;
        let readers = candidates(sample.into(), hints).ok()?.readers;
        let [AnyReader { read_as, read, read_line, .. }] = <[_; 1]>::try_from(readers).ok()?;
        let read_line = read_line?;
        let lines: Vec<_> = sample.split(['\n', '\r']).map(&read_line).collect();
        let faults = lines.iter().filter(|line| line.is_err()).count();
        let puzzles: Vec<_> = lines.into_iter().flatten().flatten().collect();
        // A line that is read alone must mean what it means among the others.
        let notices = match read(sample.into()) {
            Ok(whole) if faults == 0 && whole.puzzles == puzzles => whole.notices,
            Err(_) if faults > 0 => Vec::new(),
            _ => return None,
        };
        (puzzles.len() > faults).then(|| Self { read_as, notices, read_line, hints: hints.clone() })
    }

    /// The puzzle on a line, if it holds one. Lines are numbered from 1.
    pub fn read(&self, number: usize, line: &str) -> Result<Option<Hinted>, ReadError> {
        let fault = |cause| Error::from(TextError { line: Some(number), cause });
        (self.read_line)(line).map_err(fault)?.map(|puzzle| self.hints.apply(puzzle)).transpose()
    }
}

/// Whole lines from the beginning.
fn sample_of(text: &str) -> Option<&str> {
    let Some(beginning) = text.as_bytes().get(..SAMPLE_BYTES) else { return Some(text) };
    text.get(..beginning.iter().rposition(|byte| b"\n\r".contains(byte))?)
}
