//! Marked strings, and the control that guesses them.

mod common;

use common::*;
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::solve::Finder;
use qpuzzle_core::{Answer, Plan, Status};

fn chance(puzzle: &str, settings: &str) -> f64 {
    solve(puzzle, settings).detail.odds().unwrap().chance
}

/// The runs among the first seeds that the method itself solves.
fn own_share(puzzle: &str, settings: &str, runs: u32) -> f64 {
    let plan = Plan::new(&run(puzzle, settings)).unwrap();
    let outcomes = (0..runs).map(|seed| plan.attempt(seed.into()).unwrap());
    let own = outcomes.filter(|it| it.status == Status::Solved && it.finder == Finder::Method);
    own.count() as f64 / f64::from(runs)
}

#[test]
fn one_of_eight_is_the_textbooks_search() {
    // sin²(5θ) with sin²θ = 1/8.
    assert_near(chance("marked: 101", ""), 121.0 / 128.0, 1e-12);
    assert_eq!(solve("marked: 110", "").answer, Some(Answer::Bits("110".into())));
}

#[test]
fn a_string_too_long_to_scan_is_found_by_the_named_shortcut() {
    let string = "110".repeat(10);
    let outcome = solve(&format!("marked: {string}"), "");
    assert!(!outcome.grover().unwrap().is_marked_by_oracle);
    assert_eq!(outcome.answer, Some(Answer::Bits(string)));
}

#[test]
fn helper_bits_are_no_part_of_an_answer() {
    // An anneal of no length is a uniform guess at the bits, whatever the helpers hold.
    let no_anneal = "solver=adiabatic anneal-time=0";
    assert_near(chance("marked: 000, 111", no_anneal), 2.0 / 8.0, 1e-12);
    assert_near(chance("marked: 00, 01, 10, 11", no_anneal), 1.0, 1e-12);

    let settings = "solver=random split=qbsolv no-whole-tabu=true sub-size=2 shots=1 max-steps=1";
    let plan = Plan::new(&run("marked: 000, 111", settings)).unwrap();
    assert!((0..50).all(|seed| plan.attempt(seed).unwrap().finder != Finder::Repair));
}

#[test]
fn compare_has_no_mixer_against_overlaps_where_nothing_overlaps() {
    let has_row = |puzzle| {
        Comparison::new(&run(puzzle, "")).unwrap().any(|row| row.name.contains("no overlaps"))
    };
    assert!(has_row("tiny-3"));
    assert!(!has_row("marked: 101"));
}

#[test]
fn one_guess_succeeds_with_chance_m_over_n() {
    const RUNS: u32 = 4000;
    for (puzzle, expected) in
        [("marked: 101", 1.0_f64 / 8.0), ("2x2", 2.0 / 16.0), ("tiny-3", 0.125)]
    {
        let four_errors = 4.0 * (expected * (1.0 - expected) / f64::from(RUNS)).sqrt();
        assert_near(own_share(puzzle, "solver=random shots=1", RUNS), expected, four_errors);
    }
    let within_three = 1.0 - (7.0_f64 / 8.0).powi(3);
    assert_near(own_share("marked: 101", "solver=random shots=3", RUNS), within_three, 0.03);
}

#[test]
fn a_guess_of_no_bits_is_not_credited() {
    let outcome = solve("4x4-3", "solver=random encoding=pruned");
    assert_eq!(outcome.status, Status::Solved);
    assert_eq!(outcome.badge(), "classical presolve");
}

#[test]
fn a_failed_split_names_the_tabu_search_that_reached_its_lowest_state() {
    let settings = "model=paper solver=random shots=1 split=qbsolv max-steps=1 seed=1";
    let outcome = solve("6x10", settings);
    assert_eq!(outcome.status, Status::NotFound);
    assert_eq!(outcome.badge(), "classical tabu search");
}

#[test]
fn the_mixer_against_overlaps_is_ignored_where_nothing_overlaps() {
    let standard = chance("marked: 101", "solver=qaoa");
    assert_eq!(chance("marked: 101", "solver=qaoa mixer=no-overlap"), standard);
}

#[test]
fn a_gain_too_small_to_print_is_no_better_than_guessing() {
    let reason = solve("marked: 101", "solver=adiabatic anneal-time=0.01").reason;
    assert!(reason.contains("no better than guessing (12.5%)"), "{reason}");
}
