//! Turns the PUZZLE argument and the settings into a run.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use qpuzzle_core::input::{self, Input, MAX_FILE_BYTES};
use qpuzzle_core::settings::{self, OF_EVERY_RUN, SEED, STEP, VIEW};
use qpuzzle_core::solve::parameter::Declaration;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_core::{Outcome, Puzzle, Run};

use crate::arguments::{Changes, PuzzleArgument};

/// Short enough to read out, and to keep a link short.
pub fn random_seed() -> Result<u64> {
    getrandom::u32()
        .map(u64::from)
        .map_err(|error| anyhow!("No random seed could be drawn ({error}). Give --seed."))
}

pub struct Loaded {
    pub run: Run,
    /// The outcome, if the source is a saved result that no setting has changed.
    pub saved: Option<Outcome>,
    /// The parameters that the user gave, as flags or in a link. A preset's are not among them.
    pub asked: Vec<&'static Declaration>,
}

pub fn run(source: &PuzzleArgument, changes: &Changes) -> Result<Loaded> {
    let mut loaded = open(source)?;
    for change in &changes.0 {
        loaded.run.set(change.declaration.key, &change.text)?;
        loaded.asked.retain(|asked| *asked != change.declaration);
        loaded.asked.push(change.declaration);
    }
    let ignored = loaded.run.ignored_among(&loaded.asked);
    let keeps_result = |asked: &&Declaration| {
        ignored.contains(asked) || [&STEP.declaration, &VIEW.declaration].contains(asked)
    };
    loaded.saved.take_if(|_| !loaded.asked.iter().all(keeps_result));
    Ok(loaded)
}

fn open(source: &PuzzleArgument) -> Result<Loaded> {
    let seeded = |run: Run| {
        Ok(Loaded { run: run.with([SEED.to(random_seed()?)]), saved: None, asked: Vec::new() })
    };
    if let Some(run) = Run::preset(&source.puzzle).filter(|_| !Path::new(&source.puzzle).is_file())
    {
        return seeded(run);
    }
    match read(&source.puzzle)? {
        Input::Puzzles(all) => seeded(Run::new(picked(all, source.pick)?)),
        Input::Result(saved) => {
            Ok(Loaded { run: saved.run, saved: Some(saved.outcome), asked: Vec::new() })
        }
        Input::Link(opened) => {
            opened.notice.iter().for_each(|notice| eprintln!("{notice}"));
            let held = opened.run.settings.iter().filter_map(|it| settings::with_id(it.id));
            let asked = held.filter(|declaration| !OF_EVERY_RUN.contains(declaration)).collect();
            Ok(Loaded { run: opened.run, saved: None, asked })
        }
    }
}

fn picked(mut all: Vec<Puzzle>, pick: Option<usize>) -> Result<Puzzle> {
    let last = all.len();
    match pick.or((last == 1).then_some(1)) {
        Some(pick) if (1..=last).contains(&pick) => Ok(all.swap_remove(pick - 1)),
        _ => bail!(
            "The text holds {}. Choose one with --pick, from 1 to {last}.",
            count(last, "puzzle")
        ),
    }
}

fn read(argument: &str) -> Result<Input> {
    let reader: Box<dyn Read> = match std::fs::File::open(argument) {
        _ if argument == "-" => Box::new(std::io::stdin()),
        Ok(file) if argument.chars().any(|c| c != '.') => Box::new(file),
        Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
            bail!("Could not read {argument}: {error}")
        }
        _ => {
            let is_name = argument.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))
                && !argument.contains([':', '#', '\n', '[']);
            let hint =
                format!("There is no file or preset named “{argument}” (see `qpuzzle presets`)");
            return input::read(argument).map_err(|error| {
                match (is_name && !Run::is_link(argument), argument.len()) {
                    (true, 16 | 81) => anyhow!("{hint}. As a Sudoku: {error}"),
                    (true, _) => anyhow!("{hint}."),
                    (false, _) => error.into(),
                }
            });
        }
    };
    let mut bytes = Vec::new();
    reader
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("Could not read {argument}"))?;
    ensure!(
        bytes.len() <= MAX_FILE_BYTES,
        "The input is larger than the limit of {} MB.",
        MAX_FILE_BYTES >> 20
    );
    Ok(input::read(&input::decode(&bytes))?)
}
