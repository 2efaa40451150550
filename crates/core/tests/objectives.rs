//! On a model file any sample is valid, so every claim about one must rest on its energy.

mod common;

use common::*;
use qpuzzle_core::solve::methods::virtual_qpu::ChainSweep;
use qpuzzle_core::{Answer, Plan, Status};
use serde_json::json;

const SAMPLERS: [&str; 6] = [
    "solver=tabu",
    "solver=sa",
    "solver=sqa",
    "solver=virtual-qpu",
    "solver=random",
    "solver=tabu split=qbsolv sub-size=2",
];
const DYNAMICS: [&str; 3] =
    ["solver=adiabatic", "solver=qaoa", "solver=qaoa gammas=0.4 betas=-0.3"];

/// `offset + scale · (-2a - 3b + c + 3ab - 2bc)`. Of its 8 states, 011 alone is lowest, at -4.
fn model(offset: f64, scale: f64) -> String {
    let document = json!({
        "variable_labels": ["a", "b", "c"],
        "variable_type": "BINARY",
        "offset": offset,
        "linear_biases": [-2.0 * scale, -3.0 * scale, scale],
        "quadratic_head": [0, 1],
        "quadratic_tail": [1, 2],
        "quadratic_biases": [3.0 * scale, -2.0 * scale],
    });
    document.to_string()
}

fn chance(model: &str, settings: &str) -> f64 {
    let outcome = solve(model, settings);
    let report = outcome.dynamics().unwrap();
    assert_eq!(report.solutions, [0b011], "{settings}");
    report.last().success
}

#[test]
fn a_job_that_is_given_up_at_once_has_no_sample() {
    for settings in SAMPLERS.iter().chain(&DYNAMICS) {
        let plan = Plan::new(&run(&model(0.0, 1.0), settings)).unwrap();
        let outcome = plan.start_recorded(1).unwrap().give_up();
        assert_eq!(outcome.status, Status::NotFound, "{settings}");
        assert_eq!(outcome.answer, None, "{settings}");
        assert!(outcome.sampled().is_none_or(|report| report.lowest.is_none()), "{settings}");
    }
}

#[test]
fn a_huge_offset_changes_no_probability() {
    // Whole weights stay exact beside the offset, and fractions do not.
    for scale in [1.0, 0.1, 0.001] {
        for settings in DYNAMICS {
            let plain = chance(&model(0.0, scale), settings);
            assert!(plain < 0.9999, "{settings}");
            assert_near(chance(&model(1e12, scale), settings), plain, 1e-12);
        }
    }
}

#[test]
fn a_huge_offset_changes_no_sample_and_is_in_the_energy() {
    for settings in SAMPLERS {
        let outcome = solve(&model(1e12, 1.0), settings);
        assert_eq!(outcome.answer, Some(Answer::Ones(vec![1, 2])), "{settings}");
        assert_eq!(outcome.sampled().unwrap().lowest.as_ref().unwrap().energy, 1e12 - 4.0);
    }
}

#[test]
fn tiny_weights_do_not_make_every_state_a_lowest_one() {
    let tiny = model(0.0, 1e-12);
    // The uniform state is the mixer's own, and such weights cannot turn it in the time given.
    assert_near(chance(&tiny, "solver=adiabatic"), 1.0 / 8.0, 1e-6);
    assert_near(chance(&tiny, "solver=qaoa gammas=0.4 betas=-0.3"), 1.0 / 8.0, 1e-6);
    // Angles that are tuned make up for the scale.
    assert_near(chance(&tiny, "solver=qaoa"), chance(&model(0.0, 1.0), "solver=qaoa"), 1e-3);
}

#[test]
fn tiny_weights_change_no_sample() {
    for settings in SAMPLERS {
        let outcome = solve(&model(0.0, 1e-12), settings);
        assert_eq!(outcome.answer, Some(Answer::Ones(vec![1, 2])), "{settings}");
    }
}

#[test]
fn tiny_weights_do_not_make_every_read_of_a_chip_a_success() {
    let solved_with_strong_chains = |scale| {
        let task = run(&model(0.0, scale), "solver=virtual-qpu chip=chimera").settled();
        ChainSweep::new(task).unwrap().at(100.0, 1).solved
    };
    assert!(solved_with_strong_chains(1.0) < 1.0);
    assert_near(solved_with_strong_chains(1e-12), solved_with_strong_chains(1.0), 1e-12);
}

#[test]
fn a_batch_is_measured_by_the_runs_that_reach_its_lowest_energy() {
    let one_guess = "solver=random shots=1";
    let plan = Plan::new(&run(&model(0.0, 1.0), one_guess)).unwrap();
    let is_lowest =
        |&seed: &u64| plan.attempt(seed).unwrap().answer == Some(Answer::Ones(vec![1, 2]));
    let lucky = (0..80).filter(is_lowest).count();
    assert!((2..=20).contains(&lucky), "about one guess in 8 is right, not {lucky} in 80");
    for [offset, scale] in [[0.0, 1.0], [1e12, 1.0], [0.0, 1e-12]] {
        let lowest = batch(&model(offset, scale), one_guess, 80).best.unwrap();
        assert_near(lowest.score.energy, offset - 4.0 * scale, 1e-3 * scale);
        assert_eq!(lowest.runs, lucky, "offset {offset}, scale {scale}");
    }
}
