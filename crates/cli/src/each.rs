//! `--pick all`: does one command's work on each puzzle of a source.

use anyhow::Result;
use serde_json::json;

use crate::arguments::{Pick, PuzzleArgument};
use crate::changes::Changes;
use crate::load::{self, Loaded};
use crate::{Exit, output};

/// Works on the puzzles that are picked. Of several, one that fails is reported and the rest go on,
/// and the worst exit status counts.
pub fn picked(
    source: &PuzzleArgument,
    changes: &Changes,
    as_json: bool,
    work: impl Fn(Loaded) -> Result<Exit>,
) -> Result<Exit> {
    if source.pick != Some(Pick::All) {
        return work(load::run(source, changes)?);
    }
    let mut worst = Exit::Solved;
    for (loaded, number) in load::each(source, changes)?.zip(1..) {
        if !as_json {
            output::print(&format!("{}Problem {number}", if number == 1 { "" } else { "\n" }))?;
        }
        let exit = loaded.and_then(&work).or_else(|error| {
            let error = format!("{error:#}");
            output::warn(&format!("Problem {number}: {error}"));
            let line = match as_json {
                true => json!({ "problem": number, "error": error }).to_string(),
                false => "Refused.".into(),
            };
            output::print(&line).map(|()| Exit::Failed)
        })?;
        worst = worst.max(exit);
        if output::is_closed() {
            break;
        }
    }
    Ok(worst)
}
