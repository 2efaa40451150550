//! Chooses the format of a source, and reads it.

use qpuzzle_puzzle::{Contents, Fit, Source};

use super::hints::is_maximised;
use super::registry::names;
use super::{AnyReader, Found, Hints, MAX_FILE_BYTES, ReadError, foreign};
use crate::error::Error;
use crate::puzzle::Puzzle;

/// The readers that fit a source best, in the registry's order. There is at least one.
pub(super) struct Candidates {
    pub fit: Fit,
    pub readers: Vec<AnyReader>,
}

/// Reads a source that is neither a link nor a saved result.
pub fn puzzles(source: Source, hints: &Hints) -> Result<Found, ReadError> {
    let Candidates { fit, readers } = candidates(source, hints)?;
    let mut readings = Vec::new();
    let mut first_fault = None;
    for reader in &readers {
        match (reader.read)(source) {
            Ok(contents) => readings.push(Reading { reader, contents }),
            Err(fault) if reader.read_as.is_own && fit == Fit::Sure && hints.read_as.is_none() => {
                return Err(refused(fault));
            }
            Err(fault) => {
                let title = &reader.read_as.title;
                first_fault
                    .get_or_insert_with(|| format!("{fault} The text was taken for {title}."));
            }
        }
    }
    match first_fault {
        Some(fault) if readings.is_empty() => Err(refused(fault)),
        _ if fit == Fit::Near => Err(ambiguous(&readings)),
        _ => agreed(readings, hints),
    }
}

pub(super) fn candidates(source: Source, hints: &Hints) -> Result<Candidates, ReadError> {
    let named = hints.read_as.as_deref().map(AnyReader::named).transpose()?;
    if let Some(refusal) = foreign::refusal(source) {
        return Err(refused(refusal));
    }
    if source.bytes.len() > MAX_FILE_BYTES {
        let megabytes = MAX_FILE_BYTES >> 20;
        return Err(refused(format!("The input is larger than the limit of {megabytes} MB.")));
    }
    if source.text.trim().is_empty() {
        return Err(ReadError::Unknown(Error::new(
            "No puzzle was found, since the text is empty.",
        )));
    }
    if let Some(reader) = named {
        return Ok(Candidates { fit: Fit::Sure, readers: vec![reader] });
    }
    let mut best = Candidates { fit: Fit::No, readers: Vec::new() };
    for reader in Puzzle::readers() {
        match (reader.fit)(source) {
            Fit::Sure => return Ok(Candidates { fit: Fit::Sure, readers: vec![reader] }),
            fit if fit > best.fit => best = Candidates { fit, readers: vec![reader] },
            Fit::Possible => best.readers.push(reader),
            // Of the formats that are only near, the first speaks.
            Fit::Near | Fit::No => {}
        }
    }
    match best.fit {
        Fit::Near | Fit::No if source.text.contains('\0') => Err(refused(foreign::NOT_TEXT)),
        Fit::No => Err(unknown()),
        _ => Ok(best),
    }
}

fn refused(message: impl std::fmt::Display) -> ReadError {
    ReadError::Refused(Error::new(message))
}

fn unknown() -> ReadError {
    ReadError::Unknown(Error::new(format!(
        "No puzzle was found. Write a graph as “edges: A-B, B-C; colours: 3”, a formula as \
         “rule: a -> b”, or a knapsack as “rule: 2a + 3b <= 4; maximise: 3a + 4b”. qpuzzle also \
         reads Sudokus, tilings, marked strings and QUBOs. Its formats are {}.",
        names()
    )))
}

/// What one reader made of the source.
struct Reading<'a> {
    reader: &'a AnyReader,
    contents: Contents<Puzzle>,
}

impl Reading<'_> {
    fn hinted(self, hints: &Hints) -> Result<Found, ReadError> {
        let mut found = Found {
            read_as: self.reader.read_as.clone(),
            puzzles: Vec::new(),
            notices: self.contents.notices,
            ignored: Vec::new(),
        };
        for puzzle in self.contents.puzzles {
            let hinted = hints.apply(puzzle)?;
            found.puzzles.push(hinted.puzzle);
            found.ignored = hinted.ignored;
        }
        Ok(found)
    }
}

/// The reading that all share. Hints may bring that about: two formats that differ only in their
/// sense agree once both are maximised.
fn agreed(mut readings: Vec<Reading>, hints: &Hints) -> Result<Found, ReadError> {
    let question = ambiguous(&readings);
    // The format that needs no change is the one to name.
    let is_as_hinted =
        |reading: &Reading| hints.maximise && reading.contents.puzzles.iter().all(is_maximised);
    let place = readings.iter().position(is_as_hinted).unwrap_or(0);
    let found = readings.remove(place).hinted(hints);
    let agrees = |other: Reading| match (&found, other.hinted(hints)) {
        (Ok(found), Ok(other)) => found.puzzles == other.puzzles,
        _ => false,
    };
    if readings.into_iter().all(agrees) { found } else { Err(question) }
}

fn ambiguous(readings: &[Reading]) -> ReadError {
    ReadError::Ambiguous(readings.iter().map(|reading| reading.reader.read_as.clone()).collect())
}
