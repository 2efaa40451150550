//! What a run of an oracle costs, beside the other ways.

use qpuzzle_solve::report::grover::{Costs, Course, GroverReport};

use super::line::Line;
use super::numbers::{average, count, grouped};

/// The first line says which circuits all the others add up.
pub fn quantum(report: &GroverReport) -> Vec<Line> {
    let counted = match &report.course {
        Course::Known => "one shot".into(),
        Course::Duality => "one try".into(),
        Course::Tries(tries) => format!("{}, one shot each", count(tries.len(), "try")),
        Course::Counted(_) => "one shot of counting and one of the search".into(),
    };
    let search = report.oracle.search_qubits;
    let counting = report.counting_qubits().map(|bits| format!(", {bits} for counting"));
    let roles = format!("{search} for the search{}", counting.unwrap_or_default());
    let mut lines = totals(counted, &roles, report.costs);
    if report.is_duality() && report.guess() > 0.0 {
        lines.push(Line::new("Tries for a solution, on average", average(report.guess().recip())));
    }
    lines
}

pub(super) fn totals(counted: String, roles: &str, costs: Costs) -> Vec<Line> {
    let circuits = costs.circuits;
    vec![
        Line::new("Counted over", counted),
        Line::new("Qubits", format!("{} ({roles})", circuits.qubits)),
        Line::new("Gates", grouped(circuits.gates)),
        Line::new("Toffolis, once wide gates are broken down", grouped(circuits.toffolis)),
        Line::new("Depth", grouped(circuits.depth)),
        Line::new("Oracle calls", grouped(costs.oracle_calls)),
    ]
}

pub fn classical(report: &GroverReport) -> Vec<Line> {
    let states = report.states() as f64;
    let checks = states.min((states + 1.0) / (report.solutions.len() as f64 + 1.0));
    let mut lines = vec![Line::new("Brute force: checks, on average", average(checks))];
    // Backtracking was not asked to reach the threshold of the user's oracle.
    if report.own.as_ref().is_none_or(|own| own.threshold.is_none()) {
        let steps = grouped(report.backtracking_moves);
        lines.push(Line::new("Backtracking: steps to the first solution", steps));
    }
    lines
}

/// What the two lists show when they are read together.
pub fn moral(report: &GroverReport) -> &'static str {
    if report.is_duality() {
        "A try succeeds as rarely as a guess, so duality computing needs about as many oracle \
         calls as brute force needs checks. Backtracking is told more than an oracle’s yes or no: \
         it tests the rules on part of an answer."
    } else {
        "Grover’s search needs about √N oracle calls where brute force needs about N checks. \
         Backtracking is told more than an oracle’s yes or no: it tests the rules on part of an \
         answer. So it wins on all but the smallest puzzles."
    }
}

/// How to read a comparison of all methods.
pub const COMPARISON_CAVEATS: [&str; 2] = [
    "The costs are in different units and cannot be added up or ranked by size. The chance of a \
     random guess or a quantum method is exact and for one shot. That of a sampler, of \
     repeated guessing and of Grover’s rounds is its share of seeded runs on a limited budget.",
    "Guessing, Grover’s search and duality only learn whether a whole candidate is a solution. The \
     others are told more: an energy says how near a candidate is, and its model leaves out the \
     values that a clue or a given colour forbids.",
];
