//! A batch of runs in numbers. The solver is credited only with the answers that it found itself.

use qpuzzle_core::experiment::{Reached, Summary, Trial, confidence_interval, distinct};
use qpuzzle_core::solve::report::sampling::Control;
use qpuzzle_core::wording::credit::helped;
use qpuzzle_core::wording::numbers::{count, duration, energy, percent, significant};
use qpuzzle_core::wording::objective;
use qpuzzle_figures::Table;

const UNKNOWN: &str = "–";
const COLUMNS: &[&str] =
    &["Source", "Valid", "95% interval", "By the solver itself", "Time a solution", "Sub-problems"];

struct Published {
    source: &'static str,
    valid_of_100: usize,
    time: &'static str,
    subproblems: &'static str,
}

const PAPERS: [Published; 2] = [
    Published {
        source: "The paper, no chip",
        valid_of_100: 48,
        time: "1.62 s a run",
        subproblems: UNKNOWN,
    },
    Published {
        source: "The paper, D-Wave 2000Q",
        valid_of_100: 51,
        time: "436 s a run",
        subproblems: "297",
    },
];

/// `trials` are there once the batch has been started; `control` is the exact search's.
pub fn scoreboard(trials: Option<&[Trial]>, control: &[Trial], is_papers_board: bool) -> Table {
    let mut rows = Vec::new();
    if let Some(summary) = trials.map(Summary::of) {
        // With an objective, to count the valid answers would say little.
        if let Some(Reached { score, runs }) = &summary.best {
            let row =
                vec![energy(score.value), share(*runs, summary.runs), objective::proof(score)];
            let heading = objective::heading(score);
            return Table::new(&[&heading, "Runs that reached it", "Proved the best"], [row]);
        }
        rows.push(row("These runs", &summary, interval(summary.valid, summary.runs)));
        rows.extend(summary.control.as_ref().map(guessing_row));
        if trials.into_iter().flatten().all(|trial| !trial.has_objective) {
            // Beside a quantum sub-solver, guessing is the control.
            let name = summary.control.map_or("Exact search, the control", |_| "Exact search");
            rows.push(row(name, &Summary::of(control), UNKNOWN.into()));
        }
    }
    rows.extend(PAPERS.iter().filter(|_| is_papers_board).map(|paper| {
        vec![
            paper.source.into(),
            share(paper.valid_of_100, 100),
            interval(paper.valid_of_100, 100),
            UNKNOWN.into(),
            paper.time.into(),
            paper.subproblems.into(),
        ]
    }));
    Table::new(COLUMNS, rows)
}

fn row(source: &str, summary: &Summary, interval: String) -> Vec<String> {
    vec![
        source.into(),
        share(summary.valid, summary.runs),
        interval,
        share(summary.own, summary.runs),
        summary.seconds_per_solution.map_or(UNKNOWN.into(), duration),
        summary.subproblems_per_solution.map_or(UNKNOWN.into(), |mean| significant(mean, 3)),
    ]
}

/// It ran inside the runs above, so it has no time of its own.
fn guessing_row(control: &Control) -> Vec<String> {
    let subproblems = control.subproblems_per_solution().map(|mean| significant(mean, 3));
    let found = format!("{} found", control.solutions);
    let mut row = vec!["The control: guessing, with the same splitter".into(), found];
    row.resize(COLUMNS.len() - 1, UNKNOWN.into());
    row.push(subproblems.unwrap_or(UNKNOWN.into()));
    row
}

fn share(some: usize, all: usize) -> String {
    format!("{some} of {all}")
}

fn interval(valid: usize, runs: usize) -> String {
    let [low, high] = confidence_interval(valid, runs).map(|bound| 100.0 * bound);
    format!("{low:.0} to {high:.0}%")
}

/// The batch in a sentence or two.
pub fn tally(trials: &[Trial]) -> String {
    let summary = Summary::of(trials);
    let runs = count(summary.runs, "run");
    if let Some(Reached { score, runs: reached }) = &summary.best {
        let value = format!("the {} {}", score.name, energy(score.value));
        return format!("{reached} of {runs} reached {value}, {}.", objective::standing(score));
    }
    let valid = percent(summary.valid as f64 / summary.runs.max(1) as f64);
    let answers = count(distinct(trials), "distinct answer");
    let help = helped(summary.repaired, summary.presolved);
    let help = help.map(|help| format!(" Not the solver’s own: {help}.")).unwrap_or_default();
    format!("{valid} of {runs} were valid, with {answers}.{help}{}", beside_guessing(&summary))
}

/// Guessing is valid in the end too, so the sub-problems are what tells them apart.
fn beside_guessing(summary: &Summary) -> String {
    let guessing = summary.control.and_then(|control| control.subproblems_per_solution());
    let Some((own, guessing)) = summary.subproblems_per_solution.zip(guessing) else {
        return String::new();
    };
    let [own, guessing] = [own, guessing].map(|mean| significant(mean, 3));
    format!(" Each took {own} sub-problems on average, and guessing took {guessing}.")
}

#[cfg(test)]
mod tests {
    use qpuzzle_core::Status;
    use qpuzzle_core::puzzles::Sense;
    use qpuzzle_core::score::{Optimality, Score};
    use qpuzzle_core::solve::Finder;

    use super::*;

    #[test]
    fn a_batch_on_an_objective_gives_its_best_value_and_no_valid_count() {
        let trial = |energy: f64| Trial {
            seed: 0,
            status: Status::Solved,
            finder: Finder::Method,
            seconds: 0.0,
            energy: Some(energy),
            has_objective: true,
            score: Some(Score {
                name: "cut".into(),
                sense: Sense::Maximise,
                value: -energy,
                energy,
                optimality: Optimality::Unknown,
            }),
            rounding: 0.0,
            subproblems: None,
            spent: None,
            control: None,
            answer: None,
        };
        let trials = [trial(-3.0), trial(1.0), trial(-3.0)];
        let rows = scoreboard(Some(&trials), &[], false).rows;
        assert_eq!(rows, [["3", "2 of 3", "no: a better one may exist"]]);
        let sentence = "2 of 3 runs reached the cut 3, which is not proved to be the highest.";
        assert_eq!(tally(&trials), sentence);
    }
}
