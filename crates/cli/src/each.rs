//! Does one command's work on the puzzle that is picked, or with `--pick all` on each.

use anyhow::Result;
use serde_json::{Value, json};

use crate::arguments::{Pick, PuzzleArgument};
use crate::changes::Changes;
use crate::deadline::{self, Deadline};
use crate::load::{self, Loaded};
use crate::{Exit, interruption, output};

pub struct Picking<'a> {
    pub source: &'a PuzzleArgument,
    pub changes: &'a Changes,
    pub time_limit: Option<f64>,
    pub as_json: bool,
    /// The command's JSON if the time runs out before there is a puzzle.
    pub unread: fn() -> Value,
}

impl Picking<'_> {
    pub fn each(&self, work: impl Fn(Loaded, Deadline) -> Result<Exit>) -> Result<Exit> {
        if self.source.pick == Some(Pick::All) {
            return self.all(work);
        }
        let deadline = Deadline::after(self.time_limit);
        if let Some(loaded) = load::run_before(deadline, self.source, self.changes)? {
            return work(loaded, deadline);
        }
        output::warn(load::NOT_READ_IN_TIME);
        if self.as_json {
            output::print(&(self.unread)().to_string())?;
        }
        Ok(Exit::Unsolved)
    }

    /// A puzzle that fails is reported and the rest go on, and the worst exit status counts.
    fn all(&self, work: impl Fn(Loaded, Deadline) -> Result<Exit>) -> Result<Exit> {
        let mut worst = Exit::Solved;
        for (loaded, number) in load::each(self.source, self.changes)?.zip(1..) {
            deadline::wait_for_abandoned_work();
            if !self.as_json {
                let gap = if number == 1 { "" } else { "\n" };
                output::print(&format!("{gap}Problem {number}"))?;
            }
            let exit = loaded.and_then(|loaded| work(loaded, Deadline::after(self.time_limit)));
            worst = worst.max(exit.or_else(|error| self.refuse(number, &error))?);
            if output::is_closed() || interruption::caught().is_some() {
                break;
            }
        }
        Ok(worst)
    }

    fn refuse(&self, number: usize, error: &anyhow::Error) -> Result<Exit> {
        let error = format!("{error:#}");
        output::warn(&format!("Problem {number}: {error}"));
        let line = match self.as_json {
            true => json!({ "problem": number, "error": error }).to_string(),
            false => "Refused.".into(),
        };
        output::print(&line).map(|()| Exit::Failed)
    }
}
