//! Turns the PUZZLE argument and the settings into a run.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use qpuzzle_core::input::{self, Input, MAX_FILE_BYTES};
use qpuzzle_core::{Outcome, Run};

use crate::arguments::{Changes, Source};

/// Short enough to read out, and to keep a link short.
pub fn random_seed() -> Result<u64> {
    getrandom::u32()
        .map(u64::from)
        .map_err(|error| anyhow!("No random seed could be drawn ({error}). Give --seed."))
}

/// The run, and its outcome if the source is a saved result that no setting has changed.
pub fn run(source: &Source, changes: &Changes) -> Result<(Run, Option<Outcome>)> {
    let preset = Run::preset(&source.puzzle).filter(|_| !Path::new(&source.puzzle).is_file());
    let seeded = |mut run: Run| {
        run.settings.seed = random_seed()?;
        anyhow::Ok((run, None))
    };
    let (mut run, saved) = match preset {
        Some(run) => seeded(run)?,
        None => match read(&source.puzzle)? {
            Input::Link(opened) => {
                opened.notice.iter().for_each(|notice| eprintln!("{notice}"));
                (opened.run, None)
            }
            Input::Result(saved) => (saved.0, Some(saved.1).filter(|_| changes.0.is_empty())),
            Input::Puzzles(mut all) => {
                let count = all.len();
                let Some(pick) = source
                    .pick
                    .or((count == 1).then_some(1))
                    .filter(|pick| (1..=count).contains(pick))
                else {
                    bail!(
                        "The text holds {}. Choose one with --pick, from 1 to {count}.",
                        qpuzzle_core::words::count(count, "puzzle")
                    );
                };
                seeded(Run::new(all.swap_remove(pick - 1)))?
            }
        },
    };
    changes.0.iter().try_for_each(|(key, value)| run.set(key, value))?;
    Ok((run, saved))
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
