//! `qpuzzle count`.

use anyhow::Result;
use qpuzzle_core::Puzzle;
use qpuzzle_core::counting::{Count, FULL_BUDGET, Shortage, counter};
use qpuzzle_core::wording::verdict;

use crate::arguments::PuzzleArgument;
use crate::changes::Changes;
use crate::deadline::Deadline;
use crate::each::Picking;
use crate::load::Loaded;
use crate::{Exit, json, output, progress};

pub fn perform(source: &PuzzleArgument, time_limit: Option<f64>, as_json: bool) -> Result<Exit> {
    let changes = &Changes::default();
    let picking = Picking { source, changes, time_limit, as_json, unread: json::unread_count };
    picking.each(|loaded, deadline| report(&loaded, deadline, as_json))
}

fn report(Loaded { run, origin, .. }: &Loaded, deadline: Deadline, as_json: bool) -> Result<Exit> {
    let puzzle = &run.puzzle;
    let count = count(puzzle.clone(), deadline)?;
    let sentence = verdict::of_count(&count, puzzle.problem());
    if as_json && !count.finished {
        output::warn(&sentence);
    }
    output::print(&match as_json {
        true => json::count(puzzle, &count, origin)?,
        false => format!("{sentence}\nRead as {}.", origin.describe()),
    })?;
    Ok(Exit::solved_if(count.has_solutions()))
}

fn count(puzzle: Puzzle, deadline: Deadline) -> Result<Count> {
    let Some(mut counter) = deadline.limit(move || counter(&puzzle, FULL_BUDGET))?.transpose()?
    else {
        return Ok(Count { shortage: Shortage::Time, ..Count::default() });
    };
    let bar = progress::bar();
    let count = loop {
        match counter.advance() {
            Some(count) => break count,
            None if deadline.is_past() => break counter.so_far(),
            None => progress::show(&bar, counter.fraction(), "counting"),
        }
    };
    bar.finish_and_clear();
    Ok(count)
}
