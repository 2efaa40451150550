//! Samplers on large boards, under extreme weights, and with budgets that would take very long.

mod common;

use common::*;
use qpuzzle_core::solve::Finder;
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::splitting;
use qpuzzle_core::{Plan, Status, Step};

#[test]
fn large_boards_are_split_and_solved_by_default() {
    for board in [
        "board: 10x12\npieces: pentominoes x2",
        "board: 16x20\npieces: tetrominoes x16",
        "board: 40x40\npieces: tetrominoes x80",
    ] {
        assert_eq!(splitting(&run(board, "").settled()), Splitting::Region);
        assert_eq!(batch(board, "", 1).valid, 1, "{board}");
    }
    for (board, settings) in [
        ("6x10", ""),
        ("board: 40x40\npieces: I2 x800", ""),
        ("board: 16x20\npieces: tetrominoes x16", "solver=random"),
        ("board: 16x20\npieces: tetrominoes x16", "solver=sa sweeps=10"),
    ] {
        assert_eq!(splitting(&run(board, settings).settled()), Splitting::None, "{board}");
    }
}

/// A run that misses its own solution goes on to the end of its budget.
#[test]
fn under_extreme_weights_a_run_stops_on_energy_0() {
    const BUDGET: u64 = 3_000_000;
    let board = "board: 4x6\npieces: L4 x2, T4 x2, S4, I4";
    let sum = "rule: 1009a + 2003b + 3001c + 4001d = 5010";
    for weights in ["weight-a=1000 weight-b=0.01", "weight-a=0.013 weight-b=999.9"] {
        for (puzzle, solver) in [(board, "tabu"), ("5x8", "tabu"), (sum, "tabu"), (sum, "sa")] {
            let settings = format!("{weights} solver={solver} max-steps={BUDGET}");
            let plan = Plan::new(&run(puzzle, &settings)).unwrap();
            for outcome in (0..6).map(|seed| plan.attempt(seed).unwrap()) {
                let report = outcome.sampled().unwrap();
                assert_eq!(outcome.status, Status::Solved);
                assert_ne!(outcome.finder, Finder::Repair);
                assert_eq!(report.lowest.as_ref().unwrap().energy, 0.0, "{settings}");
                assert!(report.steps < BUDGET, "{settings}");
            }
        }
    }
}

#[test]
fn one_long_sub_problem_takes_many_slices() {
    for settings in [
        "solver=virtual-qpu reads=3000",
        "solver=random split=region sub-size=200 shots=100000",
        "solver=adiabatic split=region sub-size=16 anneal-time=1000",
    ] {
        let mut job = Plan::new(&run("5x8", settings)).unwrap().start(1).unwrap();
        for _ in 0..3 {
            assert!(matches!(job.advance().unwrap(), Step::Working(_)), "{settings}");
        }
        assert_eq!(job.give_up().sampled().unwrap().subproblems, Some(0), "{settings}");
    }
}
