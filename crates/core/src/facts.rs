//! Single numbers about a run, by name, for lessons to quote.

use crate::dynamics::LevelScan;
use crate::experiment::{confidence_interval, seed_of};
use crate::grover::{GroverReport, Levels};
use crate::qubo::Model;
use crate::words::{energy, grouped, percent, significant};
use crate::{Counter, Error, Plan, Run, Status};

const TRIAL_RUNS: u32 = 20;

/// `name` is a word, then any whole numbers that it takes. Timeline facts are at the run's step.
pub fn of(run: &Run, name: &str) -> Result<String, Error> {
    let mut words = name.split_whitespace();
    let word = words.next().unwrap_or_default();
    let numbers: Vec<usize> = words.filter_map(|number| number.parse().ok()).collect();
    let counted = || Counter::new(&run.puzzle, Counter::FULL_BUDGET).map(Counter::finish);
    let fact = match (word, &numbers[..]) {
        ("solutions", []) => Some(grouped(counted()?.solutions)),
        ("classes", []) => counted()?.up_to_symmetry.map(grouped),
        ("variables", []) => Some(grouped(Model::new(run).qubo.variables())),
        ("couplers", []) => Some(grouped(Model::new(run).qubo.coupler_count())),
        ("constant", []) => Some(energy(Model::new(run).qubo.constant())),
        ("weight", &[i, j]) => Model::new(run).entry([i, j]).map(|entry| energy(entry.weight)),
        ("ising", &[i, j]) => Model::new(run).entry([i, j]).map(|entry| energy(entry.ising)),
        ("interval", &[valid, runs]) => Some(
            confidence_interval(valid, runs)
                .map(|share| format!("{:.0}%", 100.0 * share))
                .join(" to "),
        ),
        ("gap", []) => {
            LevelScan::new(run)?.finish().smallest_gap().map(|[_, gap]| significant(gap, 2))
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
        let mut job = plan.start(seed_of(run.settings.seed, number))?;
        job.skip_proof();
        Ok(u32::from(job.finish()?.status == Status::Solved))
    };
    (0..TRIAL_RUNS).map(is_valid).sum()
}

fn of_outcome(run: &Run, word: &str) -> Result<Option<String>, Error> {
    let (outcome, step) = (run.solve()?, run.settings.step.unwrap_or(u32::MAX));
    let chains =
        outcome.replay().and_then(|replay| replay.chip.as_ref()).map(|layout| &layout.chains);
    Ok(match (word, outcome.grover(), outcome.dynamics()) {
        ("status", ..) => Some(outcome.status.label().to_ascii_lowercase()),
        ("longest-chain", ..) => {
            chains.and_then(|chains| chains.iter().map(Vec::len).max()).map(grouped)
        }
        (_, Some(report), _) => of_grover(report, word, step),
        ("success", _, Some(report)) => Some(percent_to_a_tenth(
            report.moments.get(step as usize).unwrap_or(report.last()).success,
        )),
        _ => None,
    })
}

/// The integrator is good to a few parts in ten thousand.
fn percent_to_a_tenth(probability: f64) -> String {
    format!("{:.1}%", 100.0 * probability)
}

fn of_grover(report: &GroverReport, word: &str, step: u32) -> Option<String> {
    let amplitudes = if let Levels::Amplitudes(amplitudes) = report.levels(step) {
        Some(amplitudes)
    } else {
        None
    };
    Some(match word {
        "success" => percent(report.success_of(report.levels(step))),
        "success-at-end" => percent(report.success()),
        "marked-amplitude" => significant(amplitudes?[0], 4),
        "other-amplitude" => significant(amplitudes?[1], 4),
        "mean" => significant(report.mean(amplitudes?), 4),
        "theta" => significant(report.rotation().theta().to_degrees(), 3),
        "states" => grouped(report.states()),
        "marked" => grouped(report.marked.len()),
        "iterations" => grouped(report.iterations),
        "search-qubits" => grouped(report.oracle.search_qubits),
        "qubits" => grouped(report.costs.circuit.qubits),
        "rules" => grouped(report.oracle.rules.len()),
        "backtracking" => grouped(report.costs.backtracking_steps),
        "estimate" => grouped(report.counting.as_ref()?.estimate),
        _ => return None,
    })
}
