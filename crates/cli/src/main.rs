//! The `qpuzzle` command.

mod arguments;
mod batch;
mod bounded;
mod changes;
mod check;
mod circuit_file;
mod compare;
mod count;
mod course;
mod csv_file;
mod deadline;
mod each;
mod homework;
mod ignored;
mod interruption;
mod json;
mod load;
mod output;
mod progress;
mod remote;
mod solve;
mod source;
mod terminal;

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{CommandFactory, Parser};
use qpuzzle_core::{Format, PRESETS, generate};
use qpuzzle_figures::registry::{self, Exported};
use qpuzzle_server::{MISSING_PAGE, Proxy, Site};

use arguments::{Cli, Course, Serve, Verb};
use load::{Loaded, Origin};
use output::print;

/// The exit status, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    /// Also that of a command that solves nothing.
    Solved = 0,
    Unsolved = 1,
    Failed = 2,
    /// What a shell reports of any program that Ctrl+C has ended.
    Interrupted = 130,
    /// The same for `kill`.
    Terminated = 143,
}

impl Exit {
    fn solved_if(is_solved: bool) -> Self {
        if is_solved { Self::Solved } else { Self::Unsolved }
    }
}

fn main() -> ExitCode {
    let exit = perform(Cli::parse().verb).unwrap_or_else(|error| {
        output::warn(&format!("{error:#}"));
        let refusal = error.downcast_ref::<qpuzzle_core::Error>();
        if let Some(offer) = refusal.and_then(|refusal| refusal.quantum_offer.as_deref()) {
            output::tell(&terminal::as_flags(offer));
        }
        Exit::Failed
    });
    ExitCode::from(exit as u8)
}

fn perform(verb: Verb) -> Result<Exit> {
    let text = match verb {
        Verb::Solve(arguments) => return solve::perform(&arguments),
        Verb::Count { source, limit, json } => {
            return count::perform(&source, limit.time_limit, json);
        }
        Verb::Check(arguments) => return check::perform(&arguments),
        Verb::Course(Course::Check { folder, time_limit }) => {
            return course::perform_check(&folder, time_limit);
        }
        Verb::Assign(arguments) => return homework::assign(&arguments),
        Verb::Mark(arguments) => return homework::mark(&arguments),
        Verb::Serve(arguments) => return serve(&arguments).map(|()| Exit::Solved),
        Verb::Export { source, format, figure, settings } => {
            let loaded = load::run(&source, &settings)?;
            name_foreign_format(&loaded.origin);
            export(loaded, &format, figure.as_deref())?
        }
        Verb::Link { source, base, settings } => {
            let base = base.split('#').next().unwrap_or_default();
            let loaded = load::run(&source, &settings)?;
            name_foreign_format(&loaded.origin);
            ignored::by_solver(&loaded);
            format!("{base}#{}", loaded.run.to_link()?)
        }
        Verb::Generate { kind, blanks, pieces, seed } => {
            let seed = seed.map_or_else(load::random_seed, Ok)?;
            let puzzle = match kind[..1].parse::<usize>() {
                Ok(side) => generate::sudoku(side, blanks.unwrap_or(side * side / 2), seed),
                Err(_) => generate::tiling(pieces, seed),
            };
            format!("// seed {seed}\n{}", puzzle?.to_text())
        }
        Verb::Compare { source, limit, settings } => {
            return compare::perform(&source, &settings, limit.time_limit);
        }
        Verb::Presets => {
            PRESETS.iter().map(|p| format!("{:<24}{}: {}\n", p.name, p.group, p.title)).collect()
        }
        Verb::Runs => remote::past_runs()?,
        Verb::Solvers { region } => remote::list(&region)?,
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "qpuzzle", &mut script);
            String::from_utf8(script)?
        }
    };
    print(&text).map(|()| Exit::Solved)
}

/// For the commands whose output has no room to say it.
fn name_foreign_format(origin: &Origin) {
    if !origin.read_as.is_own {
        output::warn(&format!("Read as {}.", origin.describe()));
    }
}

fn export(loaded: Loaded, format: &str, figure: Option<&str>) -> Result<String> {
    if let Some(names) = Format::ALL.iter().find(|names| names.key == format) {
        ensure!(figure.is_none(), "--figure goes with --format svg or csv.");
        let text = loaded.run.export(names.format)?;
        ignored::by_export(&loaded, names.format);
        if let Some(notice) = loaded.run.export_notice(names.format) {
            output::warn(&notice);
        }
        return Ok(text);
    }
    ignored::by_result(&loaded, true);
    let Loaded { run, saved, .. } = loaded;
    let outcome = saved.map_or_else(|| run.solve(), Ok)?;
    let Exported { figure, caption } = registry::export(figure, &run, &outcome)?;
    Ok(if format == "svg" { figure.to_svg(&caption) } else { figure.table.to_csv() })
}

#[tokio::main]
async fn serve(arguments: &Serve) -> Result<()> {
    let mut site =
        Site::load(arguments.site.as_deref()).context("Could not read the page's folder")?;
    ensure!(site.has_page() || arguments.site.is_none(), "The --site folder has no index.html.");
    if let Some(folder) = arguments.course.clone() {
        course::files_of_course(&folder)?;
        site.set_course(Box::new(move |name| course::served_file(&folder, name)));
    }
    let proxy = Proxy::new(arguments.dwave_endpoint.as_deref(), &arguments.allow_origin)
        .map_err(|error| anyhow!(error))?;
    let host = arguments.host.as_str();
    let port = arguments.port;
    let listener = tokio::net::TcpListener::bind((host, port)).await;
    let listener = listener
        .with_context(|| format!("Could not listen on {host}:{port}. Try another --port"))?;
    print(&format!("qpuzzle is at http://{}/ (Ctrl+C stops it)", listener.local_addr()?))?;
    if !site.has_page() {
        output::tell(MISSING_PAGE);
    }
    qpuzzle_server::serve(listener, site, proxy).await;
    Ok(())
}
