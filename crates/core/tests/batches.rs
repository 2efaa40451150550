//! Totals that are added up as runs come, and a comparison that runs out of time.

use std::cell::Cell;

use qpuzzle_core::Run;
use qpuzzle_core::compare::{Comparison, Row};
use qpuzzle_core::experiment::{Summary, Trial};
use qpuzzle_core::score::Score;

#[test]
fn the_runs_that_reached_the_best_are_judged_against_the_last_best() {
    let run = Run::preset("knapsack").unwrap();
    let solved = Trial::new(&run.puzzle, 0, 0.0, &run.solve().unwrap());
    let ending_on = |energy: f64| Trial {
        energy: Some(energy),
        score: Some(Score { energy, ..solved.score.clone().unwrap() }),
        rounding: 1.0,
        ..solved.clone()
    };
    // Within 1 of the lowest are 3.5, 3.5, 2.75 and 3.75, though 4.25 was near the best for a while.
    let trials = [4.25, 3.5, 9.0, 3.5, 2.75, 3.75, 4.0].map(ending_on);
    let best = Summary::of(&trials).best.unwrap();
    assert_eq!((best.score.energy, best.runs), (2.75, 4));
}

/// The rows by a clock that can be read only so often.
fn rows_within(run: &Run, readings: u32) -> Vec<Row> {
    let read = Cell::new(0);
    let is_late = move || read.replace(read.get() + 1) >= readings;
    Comparison::until(run, is_late).unwrap().collect()
}

#[test]
fn a_comparison_is_cut_off_inside_a_row() {
    let run = Run::preset("tiny-8").unwrap();
    assert_eq!(rows_within(&run, 0), Comparison::rows_out_of_time(&run));

    let rows = rows_within(&run, 15);
    assert_eq!(rows.len(), Comparison::rows(&run));
    let cut = rows.iter().position(|row| row.cost.contains("cut it short of 20 runs")).unwrap();
    // Tabu search never fails on this board, so the runs that were not made must not count.
    assert_eq!((&*rows[cut].name, rows[cut].success), ("Tabu search", Some(1.0)));
    assert!(rows[cut + 1..].iter().all(|row| row.chance == "out of time"));
}
