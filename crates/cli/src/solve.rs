//! `qpuzzle solve`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use qpuzzle_core::experiment::{self, Trial};
use qpuzzle_core::settings::SOLVER;
use qpuzzle_core::solve::Nature;
use qpuzzle_core::solve::parameter::Declaration;
use qpuzzle_core::{Run, Status};

use crate::arguments::{Pick, Solve};
use crate::batch::{self, Batch};
use crate::csv_file::CsvFile;
use crate::deadline::Deadline;
use crate::each::Picking;
use crate::load::{Loaded, Origin};
use crate::remote::{self, Paid};
use crate::{Exit, ignored, interruption, json, output, terminal};

pub fn perform(arguments: &Solve) -> Result<Exit> {
    if arguments.source.pick == Some(Pick::All) {
        ensure!(
            arguments.csv.is_none() && arguments.hardware.save.is_none(),
            "--csv and --save write the file of one puzzle, so they do not go with --pick all. \
             With --json, each puzzle prints one line."
        );
        // The caps hold for one run, so many runs could spend many times as much.
        ensure!(
            !arguments.settings.names_hardware(),
            "D-Wave takes one puzzle at a time, so that the caps hold. Choose one with --pick N."
        );
    }
    let picking = Picking {
        source: &arguments.source,
        changes: &arguments.settings,
        time_limit: arguments.time_limit,
        as_json: arguments.json,
        unread: json::unread_solve,
    };
    picking.each(|loaded, deadline| solve(loaded, arguments, deadline))
}

fn solve(loaded: Loaded, arguments: &Solve, deadline: Deadline) -> Result<Exit> {
    let ignored = ignored::by_result(&loaded, false);
    let Loaded { run, saved, origin, .. } = loaded;
    let is_hardware = run.method().nature == Nature::Hardware;
    ensure!(
        is_hardware || arguments.hardware.save.is_none(),
        "--save keeps D-Wave results. A local run replays from its link."
    );
    if !is_hardware {
        ignored::by_local_run(&arguments.hardware);
    }
    let csv = open_csv(arguments)?;
    let solving = Solving { run, arguments, ignored, origin };
    let run = &solving.run;
    match saved {
        Some(outcome) => solving.report_paid(remote::reopen(run, outcome, arguments)?, csv),
        None if !is_hardware => solving.locally(deadline, csv),
        None if arguments.settings.has(&SOLVER.declaration) => {
            solving.report_paid(remote::solve(run, arguments)?, csv)
        }
        None => bail!(
            "This run would spend D-Wave quota. Add --solver {} to allow that, or choose \
             another solver.",
            run.method().key
        ),
    }
}

fn open_csv(arguments: &Solve) -> Result<Option<CsvFile>> {
    let others = [
        Some(Path::new(&arguments.source.puzzle)),
        arguments.settings.oracle_file.as_deref(),
        arguments.hardware.save.as_deref(),
    ];
    let open = |path| CsvFile::open(path, others.into_iter().flatten());
    arguments.csv.as_deref().map(open).transpose()
}

/// One run, with all that its report needs besides the result.
struct Solving<'a> {
    run: Run,
    arguments: &'a Solve,
    ignored: Vec<&'static Declaration>,
    origin: Origin,
}

impl Solving<'_> {
    fn locally(&self, deadline: Deadline, csv: Option<CsvFile>) -> Result<Exit> {
        let batch =
            interruption::deferred(|| batch::run(&self.run, self.arguments, deadline, csv))?;
        let Some(batch) = batch else {
            output::warn("Interrupted before any run had finished.");
            return Ok(interruption::caught().unwrap_or(Exit::Failed));
        };
        let exit = self.report(&batch, None)?;
        if batch.is_interrupted {
            output::warn(&format!("Interrupted {}.", terminal::after_runs(&batch)));
        }
        Ok(interruption::caught().unwrap_or(exit))
    }

    fn report_paid(&self, paid: Paid, csv: Option<CsvFile>) -> Result<Exit> {
        let batch = Batch::of_one(&self.run, paid.outcome);
        let exit = self.report(&batch, paid.kept_in.as_deref())?;
        if let Some(mut csv) = csv {
            let seed = self.run.seed();
            let trial = Trial::new(&self.run.puzzle, seed, batch.solve_seconds, &batch.outcome);
            csv.write(&experiment::to_csv(&[trial]))?;
        }
        match paid.failure {
            Some(failure) if exit != Exit::Solved => bail!("{failure}"),
            Some(failure) => output::warn(&failure),
            None => {}
        }
        Ok(exit)
    }

    fn report(&self, batch: &Batch, kept_in: Option<&Path>) -> Result<Exit> {
        let Self { run, ignored, origin, .. } = self;
        output::print(&if self.arguments.json {
            let kept = serde_json::json!({ "saved_to": kept_in.map(Path::to_string_lossy) });
            json::merged([json::solve(run, batch, ignored, origin), kept]).to_string()
        } else {
            terminal::report(run, batch, origin)
        })?;
        Ok(Exit::solved_if(batch.outcome.status == Status::Solved))
    }
}
