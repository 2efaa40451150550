//! A run means the same however it was put together, and an unsound one is refused.

mod common;

use common::*;
use proptest::prelude::*;
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::counting::counter;
use qpuzzle_core::hardware::{self, Mandate, Next};
use qpuzzle_core::solve::SHOTS;
use qpuzzle_core::solve::model::WEIGHT_A;
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::{SUB_SIZE, splitting};
use qpuzzle_core::{Format, Plan, Puzzle, Run, settings};
use serde_json::{Value, json};

const MODEL: &str = "p qubo 0 2 2 1\n0 0 -2\n1 1 -3\n0 1 3";

fn assert_refused_everywhere(run: &Run) {
    assert!(Plan::new(run).is_err(), "{run:?}");
    assert!(run.solve().is_err(), "{run:?}");
    assert!(run.to_link().is_err(), "{run:?}");
    assert!(Comparison::new(run).is_err(), "{run:?}");
    assert!(Format::ALL.iter().all(|names| run.export(names.format).is_err()), "{run:?}");
    let mut remote = run.clone();
    remote.set("solver", "dwave").unwrap();
    let first = hardware::solve(remote, Mandate::default(), || 0.0).resume();
    assert!(matches!(first, Some(Next::Done(Err(_)))), "{run:?}");
}

/// A sound run as JSON, with the value at one place replaced.
fn tampered(puzzle: &str, place: &str, value: Value) -> Value {
    let sound = run(puzzle, "shots=5");
    let mut document = serde_json::to_value(&sound).unwrap();
    assert_eq!(serde_json::from_value::<Run>(document.clone()).unwrap(), sound);
    *document.pointer_mut(place).expect(place) = value;
    document
}

#[test]
fn a_run_with_a_bad_setting_is_not_deserialised() {
    for settings in [json!({ "shots": "0" }), json!({ "solver": "none" }), json!({ "hue": "1" })] {
        assert!(serde_json::from_value::<Run>(tampered("2x2", "/settings", settings)).is_err());
    }
}

#[test]
fn a_run_that_is_given_a_bad_setting_by_hand_is_refused() {
    let no_solver = settings::SOLVER.to(Some(9999));
    assert!(run("tiny-8", "").with([no_solver]).solve().is_err());
    for setting in [SHOTS.to(Some(0)), WEIGHT_A.to(f64::NAN), SUB_SIZE.to(Some(0))] {
        assert_refused_everywhere(&run("tiny-8", "").with([setting]));
    }
}

#[test]
fn a_malformed_puzzle_is_refused_however_it_was_made() {
    let pin_of_no_piece = json!([{ "piece": 9, "cells": [[0, 0], [0, 1]] }]);
    let pin_off_the_board = json!([{ "piece": 0, "cells": [[200, 0], [200, 1]] }]);
    for (sound, place, value) in [
        ("2x2", "/puzzle/Sudoku/side", json!(9)),
        ("2x2", "/puzzle/Sudoku/side", json!(0)),
        ("2x2", "/puzzle/Sudoku/cells", json!([0, 0, 0])),
        ("2x2", "/puzzle/Sudoku/cells/0", json!(200)),
        ("tiny-7", "/puzzle/Tiling/board/rows", json!(3)),
        ("tiny-7", "/puzzle/Tiling/board/columns", json!(1_u64 << 40)),
        ("tiny-7", "/puzzle/Tiling/board/open", json!([])),
        ("tiny-7", "/puzzle/Tiling/pieces", json!([])),
        ("tiny-7", "/puzzle/Tiling/pieces/0/copies", json!(u32::MAX)),
        ("tiny-7", "/puzzle/Tiling/pieces/0/shape", json!([])),
        ("tiny-7", "/puzzle/Tiling/pieces/0/shape", json!([[0, 0], [255, 255]])),
        ("tiny-7", "/puzzle/Tiling/pins", pin_of_no_piece),
        ("tiny-7", "/puzzle/Tiling/pins", pin_off_the_board),
        (MODEL, "/puzzle/Model/terms/pairs/0/1", json!(2)),
        (MODEL, "/puzzle/Model/terms/linear/0", json!(1e308)),
        (MODEL, "/puzzle/Model/labels", json!(["1"])),
    ] {
        let document = tampered(sound, place, value);
        assert!(serde_json::from_value::<Run>(document.clone()).is_err(), "{document}");
        // A puzzle on its own may get past serde, and so stands for one that was built by hand.
        let Ok(puzzle) = serde_json::from_value::<Puzzle>(document["puzzle"].clone()) else {
            continue;
        };
        assert_refused_everywhere(&Run::new(puzzle.clone()));
        assert!(counter(&puzzle, 1000).is_err(), "{document}");
        assert!(!puzzle.accepts(&solve(sound, "").answer.unwrap()), "{document}");
    }
}

#[test]
fn a_split_that_a_link_pinned_does_not_stay_when_the_solver_changes() {
    let split_after_change = |settings: &str, solver: &str| {
        let link = run("5x8", settings).to_link().unwrap();
        let mut reopened = Run::from_link(&link).unwrap().run;
        reopened.set("solver", solver).unwrap();
        splitting(&reopened.settled())
    };
    assert_eq!(split_after_change("solver=virtual-qpu", "virtual-qpu"), Splitting::Region);
    assert_eq!(split_after_change("solver=virtual-qpu", "tabu"), Splitting::None);
    assert_eq!(split_after_change("solver=tabu", "virtual-qpu"), Splitting::Region);
    // One that the user chose does.
    assert_eq!(split_after_change("solver=virtual-qpu split=qbsolv", "tabu"), Splitting::Qbsolv);
}

const CHANGES: [&str; 7] = [
    "split=qbsolv",
    "sub-size=6",
    "no-whole-tabu=true",
    "reads=3",
    "max-steps=4",
    "seed=5",
    "solver=virtual-qpu",
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(20))]

    #[test]
    fn the_order_of_settings_leaves_no_trace(order in Just(CHANGES.to_vec()).prop_shuffle()) {
        let listed = run("tiny-12", &CHANGES.join(" "));
        let shuffled = run("tiny-12", &order.join(" "));
        prop_assert_eq!(splitting(&shuffled.settled()), Splitting::Qbsolv);
        prop_assert_eq!(shuffled.to_link(), listed.to_link());
        prop_assert_eq!(shuffled.solve(), listed.solve());
    }
}
