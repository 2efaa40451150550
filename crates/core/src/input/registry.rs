//! The readers of all kinds, in one list.

use qpuzzle_puzzle::{Contents, Fit, Kind, Reader, Source, TextError};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::wording::numbers::grouped;

/// The format in which something was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadAs {
    /// The value of `--read-as` and of the JSON key `read_as`.
    pub name: String,
    /// Completes the sentence "Read as …".
    pub title: String,
    /// Whether the format is qpuzzle's own, and not another tool's.
    pub is_own: bool,
}

impl ReadAs {
    pub fn preset() -> Self {
        Self::own("preset", "a preset")
    }

    pub fn link() -> Self {
        Self::own("link", "a link")
    }

    pub fn result() -> Self {
        Self::own("result", "a saved result")
    }

    /// Completes the sentence "Read as …" for a puzzle of some number, from 1. The total of a long
    /// collection is not known.
    pub fn describe(&self, number: usize, total: Option<usize>) -> String {
        let problem = format!("{}, problem {}", self.title, grouped(number));
        match total {
            Some(1) => self.title.clone(),
            Some(total) => format!("{problem} of {}", grouped(total)),
            None => problem,
        }
    }

    fn own(name: &str, title: &str) -> Self {
        Self { name: name.into(), title: title.into(), is_own: true }
    }
}

/// Every format that has a reader.
pub fn formats() -> Vec<ReadAs> {
    Puzzle::readers().into_iter().map(|reader| reader.read_as).collect()
}

type Read = Box<dyn Fn(Source) -> Result<Contents<Puzzle>, TextError>>;
pub(super) type ReadLine = Box<dyn Fn(&str) -> Result<Option<Puzzle>, String>>;

/// A [`Reader`] whose kind is out of sight.
pub(crate) struct AnyReader {
    pub(super) read_as: ReadAs,
    pub(super) fit: fn(Source) -> Fit,
    pub(super) read: Read,
    pub(super) read_line: Option<ReadLine>,
}

impl AnyReader {
    /// A kind's readers, with that of its own text first.
    pub(crate) fn of_kind<K: Kind>(wrap: fn(K) -> Puzzle) -> Vec<Self> {
        let own = K::TEXT.map(|reader| Self::new(&reader, wrap, true));
        let others = K::FILES.iter().map(|reader| Self::new(reader, wrap, false));
        own.into_iter().chain(others).collect()
    }

    fn new<K: Kind>(reader: &Reader<K>, wrap: fn(K) -> Puzzle, is_own: bool) -> Self {
        let Reader { name, title, fit, read, read_line } = *reader;
        let read: Read = Box::new(move |source| {
            let Contents { puzzles, notices } = read(source)?;
            Ok(Contents { puzzles: puzzles.into_iter().map(wrap).collect(), notices })
        });
        let read_line = read_line
            .map(|read_line| -> ReadLine { Box::new(move |line| Ok(read_line(line)?.map(wrap))) });
        let read_as = ReadAs { name: name.into(), title: title.into(), is_own };
        Self { read_as, fit, read, read_line }
    }

    pub(super) fn named(name: &str) -> Result<Self, Error> {
        let is_named = |reader: &Self| reader.read_as.name.eq_ignore_ascii_case(name.trim());
        Puzzle::readers().into_iter().find(is_named).ok_or_else(|| {
            Error::new(format!("There is no format “{name}”. The formats are {}.", names()))
        })
    }
}

/// The formats' names, for a message.
pub(super) fn names() -> String {
    formats().into_iter().map(|format| format.name).collect::<Vec<_>>().join(", ")
}
