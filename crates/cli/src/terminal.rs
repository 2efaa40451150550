//! Results as a person reads them in a terminal.

use qpuzzle_core::experiment::{Reached, Summary, confidence_interval};
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_core::solve::report::rounds::RoundsReport;
use qpuzzle_core::solve::{Finder, Nature, Tally};
use qpuzzle_core::wording::numbers::{
    count, duration, energy, grouped, mean_energy, percent, significant,
};
use qpuzzle_core::wording::{
    Line, cost, credit, grover, hardware, notes, objective, remarks, rounds, split,
};
use qpuzzle_core::{Offer, Outcome, Puzzle, Run, settings};

use crate::batch::Batch;
use crate::load::Origin;

const SHOWN_OUTCOMES: usize = 5;
const LONGEST_BAR: u32 = 30;

pub fn report(run: &Run, batch: &Batch, origin: &Origin) -> String {
    let outcome = &batch.outcome;
    let mut parts = vec![headline(batch)];
    parts.extend(outcome.nearest(&run.puzzle).map(|answer| run.puzzle.sketch(&answer)));
    let mut lines = vec![Line::new("Read as", origin.describe())];
    lines.extend(heading(run, batch));
    let mut notes = notes::of_method(run.method(), &run.settled());
    match &outcome.detail {
        Detail::Grover(report) => {
            lines.extend([cost::quantum(report), cost::classical(report)].concat());
            parts.push(outcomes(&run.puzzle, report));
            notes.push(grover::simulation(report));
            notes.extend(remarks::all(report));
        }
        Detail::Rounds(report) => {
            lines.extend([rounds::quantum_cost(report), rounds::classical_cost(report)].concat());
            parts.push(table_of_rounds(report));
            notes.extend(rounds::notes(report));
        }
        Detail::Sampled(report) => {
            lines.push(Line::new("QUBO variables", grouped(report.variable_count)));
            if let Summary { spent: Some(spent), control, .. } = batch.summary {
                lines.extend(split::lines(spent));
                if run.method().nature == Nature::SimulatedQuantum {
                    lines.extend(split::quantum_lines(spent, control.as_ref()));
                }
            }
        }
        Detail::Dynamics(report) => {
            lines.push(Line::new("Mean energy", mean_energy(report.last().mean_energy)));
            if let Some(qaoa) = report.qaoa() {
                lines.push(Line::new("Gammas", angles(&qaoa.gammas)));
                lines.push(Line::new("Betas", angles(&qaoa.betas)));
            }
            notes.push(notes::of_dynamics(report));
        }
        Detail::Exact { .. } | Detail::None => {}
    }
    lines.extend(outcome.receipt().map(hardware::receipt).unwrap_or_default());
    if batch.is_interrupted {
        lines.push(Line::new("Interrupted", after_runs(batch)));
    } else if batch.summary.runs < batch.wanted_runs {
        lines.push(Line::new("Out of time", after_runs(batch)));
    }
    if batch.summary.runs > 1 {
        lines.extend(many_runs(batch));
    }
    notes.extend(outcome.offer.iter().map(as_flags));
    parts.push(aligned(&lines));
    parts.extend((!notes.is_empty()).then(|| notes.join("\n")));
    parts.join("\n\n")
}

fn headline(batch: &Batch) -> String {
    let verdict = batch.outcome.verdict();
    match batch.summary.runs {
        0 | 1 => verdict,
        runs => {
            format!("{verdict}\nThat is one of {} runs, whose totals are below.", grouped(runs))
        }
    }
}

/// How far a batch had come when it was stopped.
pub fn after_runs(batch: &Batch) -> String {
    format!("after {} of {}", grouped(batch.summary.runs), count(batch.wanted_runs, "run"))
}

fn heading(run: &Run, batch: &Batch) -> Vec<Line> {
    let build = duration(batch.build_seconds);
    let solve = duration(batch.solve_seconds);
    let mut lines = credits(run, &batch.outcome);
    lines.push(Line::new("Seed", run.seed().to_string()));
    lines.push(Line::new("Time", format!("{build} to build, {solve} to solve")));
    lines
}

/// The solver carries its label only if it made the result.
fn credits(run: &Run, outcome: &Outcome) -> Vec<Line> {
    let solver = run.method().label;
    if outcome.finder == Finder::Method {
        vec![Line::new("Solver", format!("{solver} ({})", outcome.badge()))]
    } else {
        vec![Line::new("Made by", outcome.badge()), Line::new("Solver asked for", solver)]
    }
}

fn angles(angles: &[f64]) -> String {
    angles.iter().map(|&angle| significant(angle, 5)).collect::<Vec<_>>().join(",")
}

pub fn as_flags(offer: &Offer) -> String {
    let spelled = offer.changes.iter().filter_map(settings::spell);
    let flags: Vec<String> = spelled.map(|it| format!("--{} {}", it.key, it.value)).collect();
    format!("{}: {}", offer.label, flags.join(" "))
}

fn aligned(lines: &[Line]) -> String {
    let width = lines.iter().map(|line| line.name.chars().count()).max().unwrap_or(0);
    let padded = lines.iter().map(|Line { name, value }| format!("{name:<width$}  {value}"));
    padded.collect::<Vec<_>>().join("\n")
}

fn many_runs(batch: &Batch) -> Vec<Line> {
    let summary = &batch.summary;
    let share = |some: usize| {
        let [low, high] = confidence_interval(some, summary.runs).map(percent);
        format!("{} of {} (95% interval {low} to {high})", grouped(some), grouped(summary.runs))
    };
    let mut lines = Vec::new();
    if let Some(Reached { score, runs }) = &summary.best {
        lines.push(Line::new(objective::heading(score), energy(score.value)));
        lines.push(Line::new("Runs that reached it", share(*runs)));
        lines.push(Line::new("Proved the best", objective::proof(score)));
        lines.extend(
            (summary.valid < summary.runs).then(|| Line::new("Valid runs", share(summary.valid))),
        );
    } else {
        lines.push(Line::new("Valid runs", share(summary.valid)));
        if summary.own < summary.valid {
            lines.push(Line::new("By the solver itself", share(summary.own)));
        }
        let time = summary.seconds_per_solution.map(duration);
        lines.extend(time.map(|time| Line::new("Time a solution", time)));
        let subproblems = summary.subproblems_per_solution.map(|mean| significant(mean, 3));
        lines.extend(subproblems.map(|mean| Line::new("Sub-problems a solution", mean)));
    }
    let helped = credit::helped(summary.repaired, summary.presolved);
    lines.extend(helped.map(|helped| Line::new("Not the solver’s own", helped)));
    lines.push(Line::new("Distinct answers", grouped(batch.distinct_answers)));
    lines
}

/// The commonest outcomes as bars, and the tries that led to them.
fn outcomes(puzzle: &Puzzle, report: &GroverReport) -> String {
    let code = &report.oracle.code;
    let bar = |&Tally { outcome: state, shots }: &Tally| {
        let bar = "█".repeat((LONGEST_BAR * shots).div_ceil(report.shots) as usize);
        let verdict = if report.is_solution(state) { " solution" } else { "" };
        format!("{}  |{}>  {shots:>6} {bar}{verdict}", code.label(state), code.bits(state))
    };
    let mut lines = vec![report.oracle.bit_order(puzzle.problem())];
    lines.extend(report.counts.iter().take(SHOWN_OUTCOMES).map(bar));
    lines.extend((1..).zip(report.tries()).map(|(number, each)| {
        let iterations = count(each.iterations, "iteration");
        let verdict = if each.is_valid { "a solution" } else { "wrong" };
        format!("Try {number}: {iterations}, measured {}, {verdict}", code.label(each.state))
    }));
    lines.join("\n")
}

fn table_of_rounds(report: &RoundsReport) -> String {
    let mut rows = vec![rounds::COLUMNS.map(String::from).to_vec()];
    rows.extend(report.rounds.iter().enumerate().map(|(place, round)| rounds::row(place, round)));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let padded = |(column, cell): (usize, &String)| format!("{cell:>0$}", width(column));
    let line =
        |row: &Vec<String>| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
