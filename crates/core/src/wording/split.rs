//! A split whose sub-problems are answered by shots, and the guessing that it is compared with.

use qpuzzle_solve::report::Detail;
use qpuzzle_solve::report::sampling::{Control, Frame, Phase, Spent, Stage};

use super::Line;
use super::numbers::{count, energy, grouped, significant};

pub(crate) fn effort(subproblems: u64, spent: Option<Spent>) -> String {
    let subproblems = count(subproblems, "sub-problem");
    match spent {
        Some(spent) => format!("{subproblems} and {}", count(spent.shots, "shot")),
        None => subproblems,
    }
}

/// A clause to end a verdict with, or nothing if the run has no control.
pub(crate) fn beside_control(detail: &Detail) -> String {
    let Detail::Sampled(report) = detail else { return String::new() };
    let clause = |control: &Control| {
        let fate = match control.subproblems_per_solution() {
            Some(mean) => {
                format!("took {} for each solution", count(mean.round() as u64, "sub-problem"))
            }
            None => fate(control),
        };
        format!("; guessing with the same splitter {fate}")
    };
    report.control.as_ref().map(clause).unwrap_or_default()
}

/// Completes "Guessing …".
fn fate(control: &Control) -> String {
    let subproblems = count(control.subproblems, "sub-problem");
    let lowest = energy(control.lowest_energy);
    match control.subproblems_per_solution() {
        Some(_) if control.solutions == 1 => format!("found one solution in {subproblems}"),
        Some(mean) => {
            let each = grouped(mean.round() as u64);
            format!("found {} solutions in {subproblems}, or {each} for each", control.solutions)
        }
        None if control.was_cut_short => {
            format!(
                "had no sample below energy {lowest} when the time ran out, after {subproblems}"
            )
        }
        None => format!("had no sample below energy {lowest} in {subproblems}"),
    }
}

/// What a run or a batch spent.
pub fn lines(spent: Spent) -> Vec<Line> {
    let mean = spent.shots as f64 / spent.measured.max(1) as f64;
    let each = if mean < 100.0 { significant(mean, 3) } else { grouped(mean.round() as u64) };
    let measured = count(spent.measured, "sub-problem");
    let shots = format!("{}: {each} for each of {measured} with a choice", grouped(spent.shots));
    let mut lines = vec![Line::new("Shots", shots)];
    if spent.oracle_calls > 0 {
        lines.push(Line::new("Oracle calls", grouped(spent.oracle_calls)));
    }
    lines
}

/// What a quantum sub-solver adds to them: its qubits, and how its control fared.
pub fn quantum_lines(spent: Spent, control: Option<&Control>) -> [Line; 2] {
    let fared = match control {
        Some(control) if control.shots_each == 1 => format!("1 guess at each {}", fate(control)),
        Some(control) => {
            format!("up to {} at each {}", count(control.shots_each, "guess"), fate(control))
        }
        None => "not run, since the time ran out first; --max-steps leaves time for it".into(),
    };
    [Line::new("Largest sub-problem", count(spent.widest, "qubit")), Line::new("Control", fared)]
}

/// The name on the timeline of a frame that shows a quantum sub-solver.
pub fn step_name(frame: &Frame) -> Option<String> {
    let phase = match frame.phase.as_ref()? {
        Phase::Lifted => "lift".into(),
        Phase::Evolving(glimpse) => match glimpse.stage {
            Stage::Anneal { s } => format!("s = {s:.1}"),
            Stage::Layers(layers) => count(layers, "layer"),
            Stage::Round(round) => format!("round {round}"),
        },
        Phase::Measured(_) => "measure".into(),
    };
    Some(format!("Patch {}: {phase}", frame.state.subproblems))
}
