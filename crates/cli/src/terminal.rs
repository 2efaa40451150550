//! Results as a person reads them in a terminal.

use indicatif::{ProgressBar, ProgressStyle};
use qpuzzle_core::dynamics::Method;
use qpuzzle_core::experiment::{Summary, confidence_interval, distinct};
use qpuzzle_core::grover::GroverReport;
use qpuzzle_core::puzzles::tiling::Placement;
use qpuzzle_core::puzzles::{Sudoku, Tiling};
use qpuzzle_core::words::{count, duration, grouped, percent, significant};
use qpuzzle_core::{Answer, Detail, Puzzle, Run};

use crate::batch::Batch;

const BAR_STEPS: u64 = 1000;

/// Drawn on standard error, and only if that is a terminal.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style)
}

pub fn show_progress(bar: &ProgressBar, fraction: f64, activity: &str) {
    if !bar.is_hidden() {
        bar.set_position((fraction * BAR_STEPS as f64) as u64);
        bar.set_message(activity.to_owned());
    }
}

pub fn report(run: &Run, batch: &Batch) -> String {
    let (outcome, solver) = (&batch.outcome, run.solver());
    let nearest =
        if let Detail::Sampled(report) = &outcome.detail { Some(&report.best) } else { None };
    let mut parts = vec![outcome.verdict()];
    parts.extend(outcome.answer.as_ref().or(nearest).map(|answer| drawing(&run.puzzle, answer)));
    let mut facts = vec![
        ("Solver", format!("{} ({})", solver.label(), solver.nature().label())),
        ("Seed", run.settings.seed.to_string()),
        (
            "Time",
            format!(
                "{} to build, {} to solve",
                duration(batch.build_seconds),
                duration(batch.solve_seconds)
            ),
        ),
    ];
    let mut notes = run.method_notes();
    match &outcome.detail {
        Detail::Grover(report) => {
            facts.extend(report.cost_lines());
            parts.push(outcomes(report));
            notes.extend([report.method()].into_iter().chain(report.remarks()));
        }
        Detail::Sampled(report) => facts.push(("Variables", grouped(report.variable_count))),
        Detail::Dynamics(report) => {
            facts.push(("Mean energy", significant(report.last().mean_energy, 6)));
            if let Method::Qaoa(qaoa) = &report.method {
                let list = |angles: &[f64]| {
                    angles.iter().map(|&angle| significant(angle, 5)).collect::<Vec<_>>().join(",")
                };
                facts.extend([("Gammas", list(&qaoa.gammas)), ("Betas", list(&qaoa.betas))]);
            }
            notes.push(report.method_note());
        }
        Detail::Exact { .. } | Detail::None => {}
    }
    facts.extend(outcome.receipt().map(|receipt| receipt.lines()).unwrap_or_default());
    facts.extend(many_runs(batch));
    notes.extend(outcome.offer.iter().map(|offer| {
        let flags: Vec<String> = offer
            .changes
            .iter()
            .map(|change| change.spelled())
            .map(|(key, value)| format!("--{key} {value}"))
            .collect();
        format!("{}: {}", offer.label, flags.join(" "))
    }));
    let width = facts.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    parts.push(
        facts
            .iter()
            .map(|(name, value)| format!("{name:<width$}  {value}"))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    parts.extend((!notes.is_empty()).then(|| notes.join("\n")));
    parts.join("\n\n")
}

fn many_runs(batch: &Batch) -> Vec<(&'static str, String)> {
    let Summary { runs, valid, seconds_per_solution, subproblems_per_solution } =
        Summary::of(&batch.trials);
    let [low, high] = confidence_interval(valid, runs).map(percent);
    let mut facts = vec![
        (
            "Valid runs",
            format!("{} of {} (95% interval {low} to {high})", grouped(valid), grouped(runs)),
        ),
        ("Distinct answers", grouped(distinct(&batch.trials))),
    ];
    facts.extend(seconds_per_solution.map(|seconds| ("Time a solution", duration(seconds))));
    facts.extend(
        subproblems_per_solution.map(|mean| ("Sub-problems a solution", significant(mean, 3))),
    );
    if runs > 1 { facts } else { Vec::new() }
}

/// The commonest outcomes as bars, and the tries or estimates that led to them.
fn outcomes(report: &GroverReport) -> String {
    let bar = |&(state, shots): &(u64, u32)| {
        let (length, verdict) = (
            (30 * shots).div_ceil(report.shots),
            if report.is_solution(state) { "solution" } else { "" },
        );
        let line = format!(
            "{}  |{}>  {shots:>6} {} {verdict}",
            report.oracle.label(state),
            report.oracle.bits(state),
            "█".repeat(length as usize)
        );
        line.trim_end().to_owned()
    };
    let mut lines = vec![report.oracle.bit_order().to_owned()];
    lines.extend(report.counts.iter().take(5).map(bar));
    lines.extend((1..).zip(&report.tries).map(|(number, each)| {
        let verdict = if each.is_valid { "a solution" } else { "wrong" };
        format!(
            "Try {number}: {}, measured {}, {verdict}",
            count(each.iterations, "iteration"),
            report.oracle.label(each.state)
        )
    }));
    lines.join("\n")
}

fn drawing(puzzle: &Puzzle, answer: &Answer) -> String {
    match (puzzle, answer) {
        (Puzzle::Tiling(tiling), Answer::Pieces(placed)) => board(tiling, placed),
        (Puzzle::Model(file), Answer::Ones(ones)) => {
            file.values(ones).iter().map(i8::to_string).collect::<Vec<_>>().join(" ")
        }
        (_, Answer::Grid(grid)) => sudoku(grid),
        _ => String::new(),
    }
}

fn sudoku(grid: &Sudoku) -> String {
    let (side, line) = (grid.side(), grid.to_line());
    let boxed = grid.box_side().unwrap_or(side);
    walled([side, side], |row, column| {
        Some((row / boxed * side + column / boxed, line.as_bytes()[row * side + column].into()))
    })
}

/// An overlap is drawn as `*` and a gap as `.`.
fn board(tiling: &Tiling, placed: &[Placement]) -> String {
    let (board, cover) = (&tiling.board, tiling.board.cover(placed));
    walled([board.rows(), board.columns()], |row, column| {
        let cell = Some([row as u8, column as u8]).filter(|&cell| board.contains(cell))?;
        let owner = placed.iter().position(|placement| placement.cells.contains(&cell));
        Some(match (cover[board.index(cell)], owner) {
            (1, Some(owner)) => {
                (owner, tiling.pieces[placed[owner].piece].name.chars().next().unwrap_or('?'))
            }
            (0, _) => (usize::MAX, '.'),
            _ => (usize::MAX - 1, '*'),
        })
    })
}

/// Draws symbols with walls between squares of different regions.
fn walled(
    [rows, columns]: [usize; 2],
    square: impl Fn(usize, usize) -> Option<(usize, char)>,
) -> String {
    const JOINTS: [char; 16] =
        [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];
    // Shifted by one, so that the margin has positions too.
    let at = |row: usize, column: usize| {
        ((1..=rows).contains(&row) && (1..=columns).contains(&column))
            .then(|| square(row - 1, column - 1))
            .flatten()
    };
    let differ =
        |a: [usize; 2], b: [usize; 2]| at(a[0], a[1]).map(|s| s.0) != at(b[0], b[1]).map(|s| s.0);
    let mut lines = Vec::new();
    for r in 0..=rows {
        let (mut walls, mut symbols) = (String::new(), String::new());
        for c in 0..=columns {
            let arms = [
                ([r, c], [r, c + 1]),
                ([r + 1, c], [r + 1, c + 1]),
                ([r, c], [r + 1, c]),
                ([r, c + 1], [r + 1, c + 1]),
            ]
            .map(|(a, b)| differ(a, b));
            walls.push(
                JOINTS[arms.iter().rev().fold(0, |joint, &arm| 2 * joint + usize::from(arm))],
            );
            walls += if arms[3] { "───" } else { "   " };
            symbols.extend([
                if arms[1] { '│' } else { ' ' },
                ' ',
                at(r + 1, c + 1).map_or(' ', |s| s.1),
                ' ',
            ]);
        }
        lines.extend([walls, symbols].map(|line| line.trim_end().to_owned()));
    }
    lines.join("\n").trim_end().trim_start_matches('\n').into()
}
