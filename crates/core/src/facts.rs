//! Single numbers about a run, by name, for lessons to quote.

use qpuzzle_solve::dynamics::LevelScan;
use qpuzzle_solve::model::Model;
use qpuzzle_solve::report::grover::{GroverReport, Heights};

use crate::counting::{Counter, FULL_BUDGET, counter};
use crate::error::Error;
use crate::experiment::{Trial, confidence_interval, seed_of};
use crate::job::Plan;
use crate::run::Run;
use crate::settings::STEP;
use crate::wording::numbers::{energy, grouped, grouped_in_full, percent, significant};

const TRIAL_RUNS: u32 = 20;

/// `name` is a word, then any whole numbers that it takes. Timeline facts are at the run's step.
pub fn of(run: &Run, name: &str) -> Result<String, Error> {
    let mut words = name.split_whitespace();
    let word = words.next().unwrap_or_default();
    let numbers: Vec<usize> = words.filter_map(|number| number.parse().ok()).collect();
    let counted = || counter(&run.puzzle, FULL_BUDGET).map(Counter::finish);
    let model = || Model::of(&run.task());
    let fact = match (word, &numbers[..]) {
        ("solutions", []) => Some(grouped_in_full(&counted()?.solutions)),
        ("classes", []) => counted()?.up_to_symmetry.as_ref().map(grouped_in_full),
        ("variables", []) => Some(grouped(model()?.qubo.variables())),
        ("couplers", []) => Some(grouped(model()?.qubo.coupler_count())),
        ("constant", []) => Some(energy(model()?.with_offset().constant())),
        ("weight", &[i, j]) => model()?.entry([i, j]).map(|entry| energy(entry.weight)),
        ("ising", &[i, j]) => model()?.entry([i, j]).map(|entry| energy(entry.ising)),
        ("interval", &[valid, runs]) => Some(
            confidence_interval(valid, runs)
                .map(|share| format!("{:.0}%", 100.0 * share))
                .join(" to "),
        ),
        ("gap", []) => {
            LevelScan::new(run.task())?.finish().smallest_gap().map(|gap| significant(gap.size, 2))
        }
        ("valid-runs", []) => Some(format!("{} of {TRIAL_RUNS}", valid_runs(run)?)),
        (_, []) => of_outcome(run, word)?,
        _ => None,
    };
    fact.ok_or_else(|| Error::new(format!("This run has no fact “{name}”.")))
}

fn valid_runs(run: &Run) -> Result<u32, Error> {
    let plan = Plan::new(run)?;
    let is_valid = |number| {
        let seed = seed_of(run.seed(), number);
        Ok(u32::from(Trial::new(&run.puzzle, seed, 0.0, &plan.attempt(seed)?).is_valid()))
    };
    (0..TRIAL_RUNS).map(is_valid).sum()
}

fn of_outcome(run: &Run, word: &str) -> Result<Option<String>, Error> {
    let outcome = run.solve()?;
    let step = run.get(&STEP).unwrap_or(u32::MAX);
    let chains =
        outcome.replay().and_then(|replay| replay.chip.as_ref()).map(|layout| &layout.chains);
    Ok(match (word, outcome.grover(), outcome.dynamics()) {
        ("status", ..) => Some(outcome.status.label().to_ascii_lowercase()),
        ("longest-chain", ..) => {
            chains.and_then(|chains| chains.iter().map(Vec::len).max()).map(grouped)
        }
        (_, Some(report), _) => of_grover(report, word, step),
        ("success", _, Some(report)) => Some(percent_to_a_tenth(report.moment(step).success)),
        _ => None,
    })
}

/// The integrator is good to a few parts in ten thousand.
fn percent_to_a_tenth(probability: f64) -> String {
    format!("{:.1}%", 100.0 * probability)
}

fn of_grover(report: &GroverReport, word: &str, step: u32) -> Option<String> {
    let amplitudes = if let Heights::Amplitudes(amplitudes) = report.heights(step) {
        Some(amplitudes)
    } else {
        None
    };
    Some(match word {
        "success" => percent(report.success_of(report.heights(step))),
        "success-at-end" => percent(report.success()),
        "marked-amplitude" => significant(amplitudes?[0], 4),
        "other-amplitude" => significant(amplitudes?[1], 4),
        "mean" => significant(report.mean(amplitudes?), 4),
        "theta" => significant(report.rotation().theta().to_degrees(), 3),
        "states" => grouped(report.states()),
        "marked" => grouped(report.marked.len()),
        "iterations" => grouped(report.iterations),
        "search-qubits" => grouped(report.oracle.search_qubits),
        "qubits" => grouped(report.costs.circuits.qubits),
        "rules" => grouped(report.oracle.checks.len()),
        "backtracking" => grouped(report.backtracking_moves),
        "estimate" => grouped(report.counting()?.estimate),
        _ => return None,
    })
}
