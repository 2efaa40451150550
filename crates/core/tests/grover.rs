mod common;

use common::*;
use proptest::prelude::*;
use qpuzzle_core::circuit::State;
use qpuzzle_core::counting::{FULL_BUDGET, counter};
use qpuzzle_core::puzzles::Sudoku;
use qpuzzle_core::solve::report::grover::{GroverReport, Heights, Simulation};
use qpuzzle_core::wording::remarks;
use qpuzzle_core::{Answer, Puzzle, Status};

fn report(puzzle: &str, settings: &str) -> GroverReport {
    solve(puzzle, settings).grover().unwrap().clone()
}

fn grids(puzzle: &str, report: &GroverReport, states: &[u64]) -> Vec<String> {
    let puzzle = run(puzzle, "").puzzle;
    let line = |&state| match puzzle.answer(&report.oracle.code.filling(state)) {
        Answer::Grid(grid) => grid.to_line(),
        other => panic!("{other:?} is not a grid"),
    };
    states.iter().map(line).collect()
}

fn is_accepted(puzzle: &Puzzle, report: &GroverReport, state: u64) -> bool {
    puzzle.accepts(&puzzle.answer(&report.oracle.code.filling(state)))
}

#[test]
fn the_empty_2x2_overshoots_as_the_reference_says() {
    let expected = reference()["grover_2x2_empty"]["success_by_iteration"].clone();
    for (k, success) in expected.as_array().unwrap().iter().enumerate() {
        let report = report("....", &format!("iterations={k}"));
        assert_near(report.success(), success.as_f64().unwrap(), 1e-8);
        assert_eq!(report.recommended(), 2);
        assert_eq!(remarks::all(&report)[0].contains("turns past the solutions"), k > 2);
    }
}

#[test]
fn every_reference_4x4_matches_by_shortcut_and_on_the_full_state() {
    for case in reference()["grover_4x4"].as_array().unwrap() {
        let grid = case["grid"].as_str().unwrap();
        let qubits = case["search_qubits"].as_u64().unwrap();
        for full_state in [false, true].into_iter().filter(|&full| !full || qubits <= 24) {
            let outcome = solve(grid, &format!("full-state={full_state}"));
            let report = outcome.grover().unwrap();
            assert_eq!(outcome.status, Status::Solved);
            assert_eq!(report.oracle.search_qubits as u64, qubits);
            assert_eq!(report.is_marked_by_oracle, qubits <= 24);
            assert_eq!(report.solutions.len(), case["solutions"]);
            assert_eq!(report.iterations, case["iterations"]);
            assert_near(report.success(), case["success_probability"].as_f64().unwrap(), 1e-8);
            assert!(!full_state || matches!(report.simulation, Simulation::FullState(_)));
        }
    }
}

#[test]
fn the_papers_circuit_as_printed_and_repaired() {
    for (preset, key) in [
        ("paper-circuit", "paper_listing_as_printed"),
        ("paper-circuit-repaired", "paper_listing_repaired"),
    ] {
        let report = report(preset, "");
        assert_eq!(report.costs.circuits.qubits, 13);
        assert_eq!(report.solutions.len(), 2);
        for (grid, &state) in
            grids(preset, &report, &report.solutions).iter().zip(&report.solutions)
        {
            let heights = report.heights(report.last_step());
            let value = report.value(heights, state);
            let probability =
                if let Heights::Amplitudes(_) = heights { value * value } else { value };
            assert_near(
                probability,
                reference()["grover_2x2_empty"][key][grid].as_f64().unwrap(),
                1e-8,
            );
        }
    }
}

#[test]
fn amplitudes_have_the_textbook_signs() {
    let report = report("....", "");
    assert_eq!(report.heights(1), Heights::Amplitudes([-0.25, 0.25]));
    assert_eq!(report.heights(2), Heights::Amplitudes([0.625, 0.125]));
    assert_eq!(report.heights(4), Heights::Amplitudes([0.6875, -0.0625]));
}

#[test]
fn with_half_the_states_marked_nothing_helps() {
    assert_eq!(report("122.", "").iterations, 0);
    for k in 0..5 {
        let report = report("122.", &format!("iterations={k}"));
        assert_near(report.success(), 0.5, 1e-12);
        assert!(remarks::all(&report)[0].contains("50% at every k"));
    }
}

#[test]
fn assuming_one_solution_overshoots() {
    assert_near(report(".2.4.4.221434321", "iterations=12").success(), 0.6416, 5e-5);
}

#[test]
fn no_solution_is_impossible_and_stays_uniform() {
    for k in 0..4 {
        let outcome = solve("1..2", &format!("iterations={k}"));
        let report = outcome.grover().unwrap();
        assert_eq!((outcome.status, &outcome.answer), (Status::Impossible, &None));
        assert!((0..4).all(|state| report.value(report.heights(2 * k), state) == 0.5));
    }
    assert!(solve("11..............", "").verdict().starts_with("Impossible: r1c1 and r1c2"));
}

#[test]
fn a_full_grid_needs_no_qubits() {
    let outcome = solve("1234341221434321", "");
    assert_eq!(
        (outcome.status, outcome.grover().unwrap().costs.circuits.qubits),
        (Status::Solved, 0)
    );
}

#[test]
fn bits_run_in_reading_order() {
    let report = report("..34341221434321", "iterations=3");
    let commonest = report.counts[0].outcome;
    assert_eq!(report.oracle.code.label(commonest), "12");
    assert_eq!(report.oracle.code.bits(commonest), "00 01");
    assert_eq!(report.counts.iter().map(|tally| tally.shots).sum::<u32>(), 1024);
}

#[test]
fn the_box_rule_holds_on_both_diagonals() {
    let puzzle = "1.3.43213.1.2143";
    let report = report(puzzle, "");
    assert_eq!(grids(puzzle, &report, &report.marked), ["1234432134122143"]);
}

#[test]
fn a_rule_left_out_marks_wrong_states_unless_the_others_imply_it() {
    let implied = report("....", "skip-rule=1");
    assert_eq!(implied.marked, implied.solutions);
    assert!(remarks::all(&implied)[0].contains("changes nothing"));
    // Three of sixteen are marked, and each gets a third of sin²((2k + 1)θ).
    let theta = (3.0_f64 / 16.0).sqrt().asin();
    let after_three = report("4x4-2", "skip-rule=1 iterations=3");
    assert_near(after_three.success(), (7.0 * theta).sin().powi(2) / 3.0, 1e-12);
}

#[test]
fn readout_error_follows_its_formula() {
    // The two solutions differ in all four bits. Of the 14 others, 8 are at distance 1 or 3, and 6
    // are at distance 2.
    let p = 0.1_f64;
    let good = 0.6875_f64.powi(2);
    let bad = 0.0625_f64.powi(2);
    let reach = (1.0 - p).powi(4) + p.powi(4);
    assert_near(
        report("....", "readout-error=0.1").success(),
        2.0 * (good * reach + bad * (1.0 - reach)),
        1e-12,
    );
}

#[test]
fn quantum_counting_finds_the_solutions_not_the_rest() {
    for (puzzle, solutions, gate_by_gate) in
        [("....", 2, true), ("4x4-4", 2, false), ("4x4-12", 1, false), ("1..2", 0, true)]
    {
        let report = report(puzzle, "schedule=counting");
        let counting = report.counting().unwrap();
        assert_eq!((counting.estimate, counting.gate_by_gate), (solutions, gate_by_gate));
    }
}

#[test]
fn the_random_schedule_keeps_its_bound() {
    let calls = (0..100).map(|seed| {
        let report = report("4x4-6", &format!("schedule=bbht seed={seed}"));
        let (last, earlier) = report.tries().split_last().unwrap();
        assert!(
            last.is_valid
                && earlier.iter().all(|each| !each.is_valid && each.iterations < each.bound)
        );
        report.costs.oracle_calls
    });
    // Boyer, Brassard, Høyer and Tapp bound the mean by (9/4)·√(N/M).
    assert!(calls.sum::<u64>() <= 100 * 144);
}

#[test]
fn duality_succeeds_like_a_guess() {
    let report = report("....", "solver=duality shots=100000");
    assert_near(report.success(), 0.125, 1e-12);
    assert_near(
        report.valid_shots().into(),
        12_500.0,
        4.0 * (100_000.0_f64 * 0.125 * 0.875).sqrt(),
    );
    assert!(report.counts.iter().all(|tally| report.is_solution(tally.outcome)));
}

#[test]
fn a_9x9_runs_as_far_as_it_fits() {
    assert_eq!(solve("9x9-late", "solver=grover").status, Status::Solved);
    let error = run("9x9", "solver=grover").solve().unwrap_err();
    assert!(
        error.to_string().contains("search qubits") && error.to_string().contains("iterations")
    );
    assert_eq!(
        run("9x9", "").with(error.offer.unwrap().changes).solve().unwrap().status,
        Status::Solved
    );
}

#[test]
fn limits_are_named() {
    assert!(refusal("4x4-empty", "full-state=true").contains("limit of 24"));
    assert!(refusal("4x4-8", "oracle=no-uncompute").contains("limit is 20"));
    assert!(refusal("2x2", "gate-noise=0.1 iterations=101").contains("limit is 100"));
    assert!(refusal("4x4-2", "oracle=paper").contains("empty 2x2"));
    assert!(refusal("5x8", "solver=grover").contains("429 search qubits"));
}

/// Runs the oracle's gates on every basis input, in the plain simulator.
fn check_every_input(puzzle: &str, settings: &str) {
    let run = run(puzzle, settings);
    let report = report(puzzle, settings);
    let oracle = &report.oracle;
    let wires = oracle.wires.len();
    let gates = oracle.marking();
    for input in 0..1_u64 << oracle.search_qubits {
        // With the phase qubit at 0 instead of in |−⟩, a sign flip shows as a bit flip.
        let start = (input as usize) << (wires - oracle.search_qubits);
        let mut state = State::basis(wires, start).unwrap();
        gates.iter().for_each(|gate| state.apply(gate));
        let is_valid = is_accepted(&run.puzzle, &report, input);
        assert_eq!(
            state.amplitudes()[start + usize::from(is_valid)].re,
            1.0,
            "{puzzle} at {input}"
        );
        assert_eq!(oracle.failed_checks(input).is_empty(), is_valid);
    }
}

#[test]
fn small_oracles_are_right_on_every_input() {
    for code in 0..81_u32 {
        let grid: String = (0..4)
            .map(|place| char::from_digit(code / 3_u32.pow(place) % 3, 10).unwrap())
            .collect();
        if grid.parse::<Sudoku>().unwrap().clash_reason().is_some() {
            assert_eq!(solve(&grid, "").status, Status::Impossible, "{grid}");
            continue;
        }
        check_every_input(&grid, "");
        check_every_input(&grid, "encoding=pruned");
    }
    check_every_input("4x4-3", "");
    check_every_input("tiny-3", "solver=grover");
}

#[test]
fn tiling_oracles_mark_exactly_the_tilings() {
    for preset in ["tiny-7", "tiny-8", "tiny-9", "tiny-12", "tiny-20"] {
        let report = report(preset, "solver=grover");
        let count = counter(&run(preset, "").puzzle, FULL_BUDGET).unwrap().finish().solutions;
        assert_eq!(report.marked.len().to_string(), count.to_string());
        assert_eq!(report.marked, report.solutions);
    }
}

#[test]
fn a_tiling_of_up_to_40_placements_gets_the_shortcut() {
    // A 2 x 14 strip has 3 · 14 - 2 places for a domino, and the Fibonacci number 610 of tilings.
    let report = report("board: 2x14\npieces: I2 x14", "solver=grover");
    assert_eq!(report.oracle.search_qubits, 40);
    assert_eq!(report.marked.len(), 610);
    assert!(report.uses_shortcut() && !report.is_marked_by_oracle);
    assert!(report.valid_shots() > 1000);
    assert!(refusal("board: 2x15\npieces: I2 x15", "solver=grover").contains("43 search qubits"));
}

/// A cell and its new digit, which is mostly a blank.
fn edit() -> impl Strategy<Value = (usize, u8)> {
    (0..16_usize, prop_oneof![9 => Just(0), 1 => 1..=4_u8])
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn oracles_mark_what_the_checker_accepts(
        edits in prop::collection::vec(edit(), 1..8),
        encoding in "plain|pruned",
    ) {
        let grid = "1234341221434321".parse::<Sudoku>().unwrap().with(edits);
        let run = run(&grid.to_line(), &format!("encoding={encoding}"));
        if let Some(report) = run.solve().unwrap().grover() {
            let passes = |&state: &u64| is_accepted(&run.puzzle, report, state);
            let accepted: Vec<u64> = (0..report.states()).filter(passes).collect();
            prop_assert_eq!(&report.marked, &accepted);
        } else {
            prop_assert!(grid.clash_reason().is_some());
        }
    }
}
