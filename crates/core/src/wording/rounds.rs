//! Grover's search for the best answer in words: its verdict, its steps and its costs.

use qpuzzle_solve::report::rounds::{Moment, Round, RoundsReport};

use super::line::Line;
use super::numbers::{count, energy, grouped, percent};
use super::{cost, grover};

const METHOD: &str = "This is Dürr and Høyer’s method. The best answer so far is the threshold, \
    and each round’s oracle marks the states that keep the rules and beat it. A round does not \
    know how many those are, so each try draws its iterations from a widening range and measures \
    once.";
const ENDING: &str = "The run stops at a budget of 22.5·√N + 1.4·log₂²N oracle calls for N \
    states, so its last round finds nothing. That makes the answer very likely the best, but does \
    not prove it.";
const SIMULATION: &str = "Two-amplitude shortcut: marked states share one amplitude and the rest \
    another. The rules’ gates ran on every input. A classical table of the objective stands in \
    for the gates that compare it with the threshold, and marks the same states.";

pub const MORAL: &str = "The oracle calls grow as √N, where brute force checks all N states. But \
    the run cannot tell when it has the best answer, so it spends its whole budget, which is more \
    than N up to 9 qubits.";

/// How the method works, what its answer is worth, and how it is simulated.
pub fn notes(report: &RoundsReport) -> Vec<String> {
    let ending = report.is_unbeaten().then_some(ENDING);
    [Some(METHOD), ending, Some(SIMULATION)].into_iter().flatten().map(String::from).collect()
}

/// The part of a verdict that says how the answer came.
pub(super) fn reason(report: &RoundsReport) -> String {
    let calls = report.costs.oracle_calls;
    if report.best().is_none() {
        return format!("no measured state kept the rules in {}", count(calls, "oracle call"));
    }
    let decisive = report.decisive_round();
    let to_answer = report.calls_to_answer();
    let is_guess = report.rounds[decisive].last_try().attempt.iterations == 0;
    let mut reason = format!(
        "round {} found it after {}{}",
        decisive + 1,
        count(to_answer, "oracle call"),
        if is_guess { ", by a try with no iteration, which is a plain guess" } else { "" }
    );
    if report.is_unbeaten() {
        reason += &format!(", and {} more found nothing better", grouped(calls - to_answer));
    }
    reason
}

pub fn step_name(report: &RoundsReport, step: u32) -> String {
    let Moment { round, step, is_result, .. } = report.moment(step);
    if is_result {
        return "Result".into();
    }
    format!("Round {}: {}", round + 1, grover::step_name(report.search(round), step))
}

/// What a round looks for.
fn aim(report: &RoundsReport, round: &Round) -> String {
    match round.threshold {
        Some(best) => {
            format!("an answer whose {} beats {}", report.blueprint.name, energy(best.value))
        }
        None => "any valid answer".into(),
    }
}

/// What has just happened, as a heading.
pub fn headline(report: &RoundsReport, moment: Moment) -> &'static str {
    let has_found = report.rounds[moment.round].found().is_some();
    match moment {
        Moment { is_result: true, .. } if has_found => "The last threshold is the answer",
        Moment { is_measured: true, .. } if has_found => "The answer found is the new threshold",
        Moment { is_measured: true, .. } => "The budget of oracle calls is spent",
        Moment { step: 0, .. } => "Each round must beat the best answer so far",
        _ => grover::headline(report.search(moment.round), moment.step),
    }
}

pub fn narration(report: &RoundsReport, moment: Moment) -> String {
    let round = &report.rounds[moment.round];
    let number = moment.round + 1;
    let aim = aim(report, round);
    let name = &report.blueprint.name;
    let tries = round.tries.len();
    let iterations = count(round.last_try().attempt.iterations, "iteration");
    match round.found().map(|found| energy(found.value)) {
        Some(value) if moment.is_result && report.is_unbeaten() => format!(
            "Round {number} measured an answer whose {name} is {value}, and no later try beat it. \
             That makes it very likely the best, but is no proof."
        ),
        Some(value) if moment.is_measured => format!(
            "Try {tries} of round {number} measured, after {iterations}, an answer whose {name} is \
             {value}. That is the threshold which the next round must beat."
        ),
        None if moment.is_measured => format!(
            "Round {number} looked in vain for {aim}. After {}, the run’s budget of {} is spent.",
            count(tries, "try"),
            count(report.budget, "oracle call")
        ),
        _ if moment.step > 0 => {
            format!(
                "Round {number}: {}",
                grover::narration(report.search(moment.round), moment.step)
            )
        }
        _ if number == 1 => format!(
            "Solve simulates rounds of quantum search. The first looks for {aim}, and each later \
             one for a better answer."
        ),
        _ => format!(
            "Round {number} looks for {aim}. Its try {tries} starts with every answer equally \
             likely, and will run {iterations}."
        ),
    }
}

/// A round between its start and its measurement, told without the bars.
pub fn progress(report: &RoundsReport, moment: Moment) -> String {
    let search = report.search(moment.round);
    format!(
        "Round {} looks for {}. Each dot is an earlier try’s measurement. After {}, this try’s \
         chance is {}.",
        moment.round + 1,
        aim(report, &report.rounds[moment.round]),
        count(moment.step / 2, "iteration"),
        percent(search.success_of(search.heights(moment.step)))
    )
}

/// The columns of [`row`].
pub const COLUMNS: [&str; 6] =
    ["Round", "Threshold", "States marked", "Tries", "Oracle calls", "Found"];

/// A round that is over, as a row of a table. `position` is from 0.
pub fn row(position: usize, round: &Round) -> Vec<String> {
    vec![
        (position + 1).to_string(),
        round.threshold.map_or("none".into(), |best| energy(best.value)),
        round.marked.to_string(),
        round.tries.len().to_string(),
        round.oracle_calls().to_string(),
        round.found().map_or("nothing".into(), |found| energy(found.value)),
    ]
}

pub fn quantum_cost(report: &RoundsReport) -> Vec<Line> {
    let tries = count(report.tries().count(), "try");
    let counted = format!("{tries} in {}, one shot each", count(report.rounds.len(), "round"));
    let roles = format!("{} for the search", report.search_qubits());
    let mut lines = cost::totals(counted, &roles, report.costs);
    let to_answer = report.best().map(|_| grouped(report.calls_to_answer()));
    lines.extend(to_answer.map(|calls| Line::new("Of those, until the answer", calls)));
    lines
}

pub fn classical_cost(report: &RoundsReport) -> Vec<Line> {
    vec![Line::new("Brute force: checks", grouped(1_u64 << report.search_qubits()))]
}
