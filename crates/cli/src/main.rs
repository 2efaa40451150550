//! The `qpuzzle` command.

mod arguments;
mod batch;
mod json;
mod load;
mod remote;
mod terminal;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{CommandFactory, Parser};
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::hardware::Saved;
use qpuzzle_core::{Counter, Format, Nature, PRESETS, Run, Status, experiment, generate};
use qpuzzle_server::{MISSING_PAGE, Proxy, Site};

use arguments::{Changes, Cli, Serve, Solve, Source, Task};
use batch::Batch;

fn main() -> ExitCode {
    match perform(Cli::parse().task) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("qpuzzle: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// A closed pipe, as after `| head`, is no error.
fn print(text: &str) -> Result<()> {
    let end = if text.ends_with('\n') { "" } else { "\n" };
    match write!(std::io::stdout(), "{text}{end}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Returns whether the puzzle, if the task has one, came out solvable.
fn perform(task: Task) -> Result<bool> {
    let text = match task {
        Task::Solve(arguments) => return solve(&arguments),
        Task::Count { source, json } => return count(&source, json),
        Task::Serve(arguments) => return serve(&arguments).map(|()| true),
        Task::Export { source, format, figure, settings } => {
            export(&load::run(&source, &settings)?.0, &format, figure.as_deref())?
        }
        Task::Link { source, base, settings } => {
            let base = base.split('#').next().unwrap_or_default();
            format!("{base}#{}", load::run(&source, &settings)?.0.to_link()?)
        }
        Task::Generate { kind, blanks, pieces, seed } => {
            let seed = seed.map_or_else(load::random_seed, Ok)?;
            let puzzle = match kind[..1].parse::<usize>() {
                Ok(side) => generate::sudoku(side, blanks.unwrap_or(side * side / 2), seed),
                Err(_) => generate::tiling(pieces, seed),
            };
            format!("// seed {seed}\n{}", puzzle?.to_text())
        }
        Task::Compare { source, settings } => {
            for row in Comparison::new(&load::run(&source, &settings)?.0)? {
                print(&format!(
                    "{:<25}{:<19}{:>13}  {}",
                    row.name, row.nature, row.chance, row.cost
                ))?;
            }
            return Ok(true);
        }
        Task::Presets => {
            PRESETS.iter().map(|p| format!("{:<24}{}: {}\n", p.name, p.group, p.title)).collect()
        }
        Task::Solvers { region } => remote::list(&region)?,
        Task::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "qpuzzle", &mut script);
            String::from_utf8(script)?
        }
    };
    print(&text).map(|()| true)
}

fn solve(arguments: &Solve) -> Result<bool> {
    let (run, saved) = load::run(&arguments.source, &arguments.settings)?;
    let is_hardware = run.solver().nature() == Nature::Hardware;
    ensure!(
        is_hardware || arguments.hardware.save.is_none(),
        "--save keeps D-Wave results. A local run replays from its link."
    );
    let is_fresh = saved.is_none();
    let batch = match saved {
        Some(outcome) => Batch::of_one(&run, outcome),
        None if !is_hardware => batch::run(&run, arguments)?,
        None if arguments.settings.has("solver") => {
            Batch::of_one(&run, remote::solve(&run, arguments)?)
        }
        None => bail!(
            "This run would spend D-Wave quota. Add --solver {} to allow that, or choose another solver.",
            run.solver().key()
        ),
    };
    print(&if arguments.json {
        json::solve(&run, &batch).to_string()
    } else {
        terminal::report(&run, &batch)
    })?;
    let write = |path: &std::path::Path, text: String| {
        std::fs::write(path, text).with_context(|| format!("Could not write {}", path.display()))
    };
    if let Some(path) = &arguments.csv {
        write(path, experiment::to_csv(&batch.trials))?;
    }
    if let Some(receipt) = batch.outcome.receipt().filter(|_| is_fresh) {
        if let Some(path) = &arguments.hardware.save {
            write(path, Saved::write(&run, receipt)?)?;
        }
        if let Some(failure) =
            receipt.failure.as_ref().filter(|_| batch.outcome.status != Status::Solved)
        {
            bail!("{failure}");
        }
    }
    Ok(batch.outcome.status == Status::Solved)
}

fn count(source: &Source, as_json: bool) -> Result<bool> {
    let mut counter =
        Counter::new(&load::run(source, &Changes(Vec::new()))?.0.puzzle, Counter::FULL_BUDGET)?;
    let bar = terminal::progress_bar();
    let count = loop {
        match counter.advance() {
            Some(count) => break count,
            None => terminal::show_progress(&bar, counter.fraction(), "counting"),
        }
    };
    bar.finish_and_clear();
    if as_json && !count.finished {
        eprintln!("{}", count.sentence());
    }
    print(&if as_json { json::count(&count).to_string() } else { count.sentence() })?;
    Ok(count.solutions > 0)
}

fn export(run: &Run, format: &str, figure: Option<&str>) -> Result<String> {
    if let Some((format, ..)) = Format::ALL.iter().find(|known| known.1 == format) {
        ensure!(figure.is_none(), "--figure goes with --format svg or csv.");
        return Ok(run.export(*format)?);
    }
    let figure = qpuzzle_figures::named(figure, run, &run.solve()?)?;
    Ok(if format == "svg" { figure.to_svg() } else { figure.table.to_csv() })
}

#[tokio::main]
async fn serve(arguments: &Serve) -> Result<()> {
    let site = Site::load(arguments.site.as_deref()).context("Could not read the page's folder")?;
    ensure!(site.has_page() || arguments.site.is_none(), "The --site folder has no index.html.");
    let proxy = Proxy::new(arguments.dwave_endpoint.as_deref(), &arguments.allow_origin)
        .map_err(|error| anyhow!(error))?;
    let (host, port) = (arguments.host.as_str(), arguments.port);
    let listener = tokio::net::TcpListener::bind((host, port)).await;
    let listener = listener
        .with_context(|| format!("Could not listen on {host}:{port}. Try another --port"))?;
    print(&format!("qpuzzle is at http://{}/ (Ctrl+C stops it)", listener.local_addr()?))?;
    if !site.has_page() {
        eprintln!("{MISSING_PAGE}");
    }
    qpuzzle_server::serve(listener, site, proxy).await;
    Ok(())
}
