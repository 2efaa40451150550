//! What it takes to read one format. The core's registry chooses among the readers of all kinds.

use crate::TextError;

/// A file or a text, as it came and as characters.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// Only a binary format needs these.
    pub bytes: &'a [u8],
    /// Decoded, with no byte-order mark.
    pub text: &'a str,
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), text: text.trim_start_matches('\u{feff}') }
    }
}

/// One format of one kind of puzzle.
pub struct Reader<K> {
    /// The value of `--read-as` and of the JSON key `read_as`. It never changes.
    pub name: &'static str,
    /// Completes the sentence "Read as …".
    pub title: &'static str,
    /// It is asked of every source, so it must be quick on a large one of another format.
    pub fit: fn(Source) -> Fit,
    pub read: fn(Source) -> Result<Contents<K>, TextError>,
    /// For a collection with a puzzle on each line, which can then be read without holding it.
    pub read_line: Option<LineReader<K>>,
}

/// Gives nothing for a line that holds no puzzle, such as a heading. An error is the cause alone.
pub type LineReader<K> = fn(&str) -> Result<Option<K>, String>;

/// How well a source fits a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// It has a fault. If nothing fits better, this format's message is the most helpful.
    Near,
    /// It can be read this way, but does not say so. Between two such formats the user chooses.
    Possible,
    /// A keyword, a signature or a convention settles it, whether or not it has a fault.
    Sure,
}

impl Fit {
    pub(crate) fn sure_if(is_sure: bool) -> Self {
        if is_sure { Self::Sure } else { Self::No }
    }
}

/// What a source holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Contents<K> {
    /// There is at least one.
    pub puzzles: Vec<K>,
    /// Whole sentences about whatever was read in a way that the user might not expect.
    pub notices: Vec<String>,
}

impl<K> Contents<K> {
    pub(crate) fn one(puzzle: K) -> Self {
        Self::all(vec![puzzle])
    }

    pub(crate) fn all(puzzles: Vec<K>) -> Self {
        Self { puzzles, notices: Vec::new() }
    }
}
