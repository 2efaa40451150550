//! One filling followed through the oracle, against the puzzle's own checker.

mod common;

use std::sync::Arc;

use qpuzzle_core::solve::oracle::{Oracle, Role};
use qpuzzle_core::wording::trace::narration;

use common::{run, solve};

const ALL_GATES: usize = usize::MAX;

fn oracle(puzzle: &str, settings: &str) -> Arc<Oracle> {
    solve(puzzle, &format!("solver=grover {settings}")).grover().unwrap().oracle.clone()
}

fn states(oracle: &Oracle) -> std::ops::Range<u64> {
    0..1 << oracle.search_qubits
}

fn gates_until_last(oracle: &Oracle, role: Role) -> usize {
    oracle.stops().iter().rposition(|stop| stop.role == role).unwrap() + 1
}

#[test]
fn every_wire_comes_back_and_only_a_solution_changes_sign() {
    for preset in ["2x2", "paper-circuit-repaired", "4x4-3", "tiny-3", "tiny-7", "marked-6"] {
        let puzzle = run(preset, "").puzzle;
        let oracle = oracle(preset, "");
        for state in states(&oracle) {
            let before = oracle.passage(state, 0);
            let after = oracle.passage(state, ALL_GATES);
            assert!(!before.bits[oracle.search_qubits..].contains(&true), "{state} of {preset}");
            assert_eq!(after.bits, before.bits, "{state} of {preset}");
            let is_solution = puzzle.accepts(&puzzle.answer(&oracle.code.filling(state)));
            assert_eq!(after.is_negated, is_solution, "{state} of {preset}");
        }
    }
}

#[test]
fn the_top_wires_hold_the_filling_that_is_named() {
    let oracle = oracle("4x4-3", "");
    // Digit d is stored as d - 1, high bit first.
    let state = oracle.code.state_labelled("2 3 4").unwrap();
    assert_eq!(oracle.passage(state, 0).bits[..6], [false, true, true, false, true, true]);
    assert!(narration(&oracle, state, 0).contains("the filling 234,"));
    for wrong in ["", "23", "2341", "235", "230", "2x4"] {
        assert_eq!(oracle.code.state_labelled(wrong), None, "{wrong}");
    }
}

#[test]
fn each_check_is_told_as_kept_or_broken_as_its_two_cells_are() {
    let oracle = oracle("2x2", "");
    assert_eq!(oracle.checks.len(), 4);
    for state in states(&oracle) {
        let digit = |cell: usize| state >> (3 - cell) & 1;
        for (rule, check) in oracle.checks.iter().enumerate() {
            let is_kept = digit(check.cells[0]) != digit(check.cells[1]);
            let told = narration(&oracle, state, gates_until_last(&oracle, Role::Check(rule)));
            assert!(told.ends_with(if is_kept { "is kept." } else { "is broken." }), "{told}");
        }
    }
}

#[test]
fn scratch_that_is_left_set_is_counted_and_told() {
    // Without the undoing, 1111 leaves all four alarms on, 1122 two, and a solution none.
    let oracle = oracle("2x2", "oracle=no-uncompute");
    for (label, alarms, ending) in [
        ("1111", 4, "not back at 0 on 4 wires"),
        ("1122", 2, "not back at 0 on 2 wires"),
        ("1221", 0, "Every scratch wire is back at 0"),
    ] {
        let state = oracle.code.state_labelled(label).unwrap();
        assert_eq!(oracle.dirty_wires(&oracle.passage(state, ALL_GATES)).len(), alarms);
        let told = narration(&oracle, state, oracle.stops().len());
        assert!(told.contains(ending), "{told}");
    }
}

#[test]
fn the_published_circuit_marks_rightly_but_leaves_scratch_set() {
    let oracle = oracle("paper-circuit", "");
    let ends: Vec<_> = states(&oracle).map(|state| oracle.passage(state, ALL_GATES)).collect();
    let negated: Vec<usize> = (0..ends.len()).filter(|&state| ends[state].is_negated).collect();
    assert_eq!(negated, [0b0110, 0b1001]);
    assert!(ends.iter().any(|end| !oracle.dirty_wires(end).is_empty()));
}
