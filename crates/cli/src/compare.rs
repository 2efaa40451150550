//! `qpuzzle compare`.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use qpuzzle_core::compare::{Comparison, Row};
use qpuzzle_core::solve::methods;
use qpuzzle_core::wording::cost::COMPARISON_CAVEATS;
use qpuzzle_core::wording::credit;

use crate::arguments::PuzzleArgument;
use crate::changes::Changes;
use crate::deadline::Deadline;
use crate::output::{self, print};
use crate::{Exit, ignored, load};

pub fn perform(source: &PuzzleArgument, changes: &Changes, limit: Option<f64>) -> Result<Exit> {
    let deadline = Deadline::after(limit);
    let Some(loaded) = load::run_before(deadline, source, changes)? else {
        output::warn(load::NOT_READ_IN_TIME);
        return Ok(Exit::Unsolved);
    };
    ignored::by_comparison(&loaded);

    // A stand-in for each row that is still to come. Whoever takes it prints that row.
    let owed = Arc::new(Mutex::new(Comparison::rows_out_of_time(&loaded.run).into_iter()));
    let run = loaded.run.clone();
    let owed_by_worker = owed.clone();
    let work = move || -> Result<()> {
        for row in Comparison::until(&run, move || deadline.is_past())? {
            let mut owed = owed_by_worker.lock().unwrap_or_else(PoisonError::into_inner);
            if owed.next().is_some() {
                print_row(&row)?;
            }
        }
        Ok(())
    };
    deadline.limit(work)?.transpose()?;
    owed.lock().unwrap_or_else(PoisonError::into_inner).try_for_each(|row| print_row(&row))?;

    print(&format!("\n{}\nRead as {}.", COMPARISON_CAVEATS.join("\n"), loaded.origin.describe()))?;
    Ok(Exit::Solved)
}

fn print_row(row: &Row) -> Result<()> {
    // Rows are printed as they come, so the first column must fit any name.
    let variants = methods::ALL.iter().filter_map(|method| Some(method.variant?.label));
    let names = methods::ALL.iter().map(|method| method.label).chain(variants);
    let width = names.map(|name| name.chars().count()).max().unwrap_or(0);
    let nature = credit::nature(row.nature);
    print(&format!("{:<width$}  {nature:<19}{:>13}  {}", row.name, row.chance, row.cost))
}
