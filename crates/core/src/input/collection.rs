//! A collection with a puzzle on each line, which is read a line at a time and never held.

use std::io::{Cursor, Read};

use qpuzzle_puzzle::TextError;

use super::choice::candidates;
use super::lines::Lines;
use super::registry::ReadLine;
use super::{AnyReader, Hinted, Hints, MAX_TEXT_BYTES, ReadAs, ReadError, decode};
use crate::error::Error;

/// So much of a text's beginning decides whether it is a collection.
const SAMPLE_BYTES: usize = 64 << 10;

/// A file or a pipe, once it is clear how to read it.
pub enum Arrival {
    Whole(Vec<u8>),
    Collection(Collection),
}

impl Arrival {
    /// Takes a long collection as it comes, and holds anything else if it is within the limit.
    pub fn of(
        mut stream: impl Read + 'static,
        hints: &Hints,
        megabytes: usize,
    ) -> Result<Self, Error> {
        let mut read_past = |limit: usize, bytes: &mut Vec<u8>| {
            let wanted = (limit + 1).saturating_sub(bytes.len()) as u64;
            stream.by_ref().take(wanted).read_to_end(bytes).map_err(unreadable)?;
            Ok::<_, Error>(bytes.len() > limit)
        };
        let mut bytes = Vec::new();
        if read_past(MAX_TEXT_BYTES, &mut bytes)? {
            if let Some(layout) = Layout::of(&decode(&bytes), hints) {
                return Ok(Self::Collection(layout.over(Cursor::new(bytes).chain(stream), hints)));
            }
            if read_past(megabytes << 20, &mut bytes)? {
                return Err(Error::new(format!(
                    "The input is larger than the limit of {megabytes} MB. Only a collection with a \
                     puzzle on each line may be larger."
                )));
            }
        }
        Ok(Self::Whole(bytes))
    }
}

/// Gives each puzzle in turn. A faulty line is an error that can be passed.
pub struct Collection {
    pub read_as: ReadAs,
    /// What the reader had to say about the beginning.
    pub notices: Vec<String>,
    read_line: ReadLine,
    hints: Hints,
    /// None once the stream itself has failed.
    lines: Option<Lines>,
}

impl Collection {
    /// For a text that could not be read whole, whose good lines may still be of use.
    pub fn of(bytes: Vec<u8>, hints: &Hints) -> Option<Self> {
        Some(Layout::of(&decode(&bytes), hints)?.over(Cursor::new(bytes), hints))
    }

    fn next_puzzle(&mut self) -> Result<Option<Hinted>, ReadError> {
        while let Some(mut lines) = self.lines.take() {
            let Some(line) = lines.next_line().map_err(unreadable)? else { break };
            let number = self.lines.insert(lines).number;
            let fault = |cause| Error::from(TextError { line: Some(number), cause });
            if let Some(puzzle) = (self.read_line)(&line).map_err(fault)? {
                return self.hints.apply(puzzle).map(Some);
            }
        }
        Ok(None)
    }
}

impl Iterator for Collection {
    type Item = Result<Hinted, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_puzzle().transpose()
    }
}

/// What the beginning of a collection shows.
struct Layout {
    read_as: ReadAs,
    notices: Vec<String>,
    read_line: ReadLine,
}

impl Layout {
    fn of(beginning: &str, hints: &Hints) -> Option<Self> {
        let sample = sample_of(beginning)?;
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
        (puzzles.len() > faults).then_some(Self { read_as, notices, read_line })
    }

    fn over(self, stream: impl Read + 'static, hints: &Hints) -> Collection {
        let Self { read_as, notices, read_line } = self;
        Collection {
            read_as,
            notices,
            read_line,
            hints: hints.clone(),
            lines: Some(Lines::of(stream)),
        }
    }
}

/// Whole lines from the beginning.
fn sample_of(text: &str) -> Option<&str> {
    let Some(beginning) = text.as_bytes().get(..SAMPLE_BYTES) else { return Some(text) };
    text.get(..beginning.iter().rposition(|byte| b"\n\r".contains(byte))?)
}

fn unreadable(error: std::io::Error) -> Error {
    Error::new(format!("Could not read the input: {error}."))
}
