#![allow(dead_code, reason = "each test file uses its own share of these")]

use qpuzzle_core::experiment::{Summary, Trial};
use qpuzzle_core::{Outcome, Plan, Run};
use serde_json::Value;

pub fn reference() -> Value {
    serde_json::from_str(include_str!("../../../../tests/vectors/reference.json")).unwrap()
}

/// `settings` is like `solver=sa seed=3`.
pub fn run(puzzle: &str, settings: &str) -> Run {
    let mut run = Run::preset(puzzle).unwrap_or_else(|| Run::new(puzzle.parse().unwrap()));
    for (key, value) in settings.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        run.set(key, value).unwrap();
    }
    run
}

pub fn solve(puzzle: &str, settings: &str) -> Outcome {
    run(puzzle, settings).solve().unwrap()
}

pub fn refusal(puzzle: &str, settings: &str) -> String {
    run(puzzle, settings).solve().unwrap_err().to_string()
}

/// Runs with the seeds from 0 on.
pub fn batch(puzzle: &str, settings: &str, runs: u64) -> Summary {
    let run = run(puzzle, settings);
    let plan = Plan::new(&run).unwrap();
    let trial = |seed| Trial::new(&run.puzzle, seed, 0.0, &plan.attempt(seed).unwrap());
    Summary::of(&(0..runs).map(trial).collect::<Vec<_>>())
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
