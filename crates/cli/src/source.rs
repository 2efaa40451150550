//! Finds what the PUZZLE argument names, and reads it whole or as a stream.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use qpuzzle_core::Run;
use qpuzzle_core::input::{self, Arrival, Collection, Hints, Input, MAX_FILE_BYTES, ReadError};
use qpuzzle_core::puzzles::{Missing, Source};

use crate::arguments::{Pick, PuzzleArgument};

pub enum Opened {
    Preset(Run),
    Whole(Input),
    Stream(Collection),
}

pub fn open(source: &PuzzleArgument) -> Result<Opened> {
    let argument = source.puzzle.as_str();
    if let Some(run) = Run::preset(argument).filter(|_| !Path::new(argument).is_file()) {
        return Ok(Opened::Preset(run));
    }
    match std::fs::File::open(argument) {
        _ if argument == "-" => from_stream(std::io::stdin(), source),
        Ok(file) if argument.chars().any(|c| c != '.') => from_stream(file, source),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            bail!("Could not read {argument}: {error}")
        }
        _ => from_argument(argument, &source.hints()).map(Opened::Whole),
    }
}

fn from_stream(stream: impl Read + 'static, source: &PuzzleArgument) -> Result<Opened> {
    let hints = source.hints();
    let bytes = match Arrival::of(stream, &hints, MAX_FILE_BYTES >> 20)? {
        Arrival::Collection(collection) => return Ok(Opened::Stream(collection)),
        Arrival::Whole(bytes) => bytes,
    };
    let whole = input::read_with(Source { bytes: &bytes, text: &input::decode(&bytes) }, &hints);
    // Taken in turn, a collection's good lines do not depend on its faulty ones.
    if whole.is_err()
        && source.pick == Some(Pick::All)
        && let Some(collection) = Collection::of(bytes, &hints)
    {
        return Ok(Opened::Stream(collection));
    }
    whole.map(Opened::Whole).map_err(with_advice)
}

/// An argument that is no file is either a puzzle's text or a mistaken name.
fn from_argument(argument: &str, hints: &Hints) -> Result<Input> {
    input::read_with(argument.into(), hints).map_err(|error| {
        let may_be_name = argument.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))
            && !argument.contains([':', '#', '\n', '[', '{'])
            && !Run::is_link(argument);
        let may_be_text =
            matches!(argument.len(), 16 | 81) || argument.contains([' ', '&', '|', '^', '=', '(']);
        let missing =
            format!("There is no file or preset named “{argument}” (see `qpuzzle presets`)");
        match error {
            _ if !may_be_name => with_advice(error),
            ReadError::Refused(error) if may_be_text => anyhow!("{missing}. As a puzzle: {error}"),
            _ => anyhow!("{missing}."),
        }
    })
}

/// Adds the flags that answer a question.
pub fn with_advice(error: ReadError) -> anyhow::Error {
    match &error {
        ReadError::Refused(_) | ReadError::Unknown(_) => error.into(),
        ReadError::Ambiguous(formats) => {
            let flags: Vec<_> = formats.iter().map(|it| format!("--read-as {}", it.name)).collect();
            anyhow!("{error} Add {}.", flags.join(" or "))
        }
        ReadError::Lacks(Missing::Colours) => {
            anyhow!("{error} Add --colours K, or --read-as maxcut for its heaviest cut.")
        }
    }
}
