mod common;

use common::*;
use proptest::prelude::*;
use qpuzzle_core::anneal::Ising;
use qpuzzle_core::counting::{Count, FULL_BUDGET, counter};
use qpuzzle_core::experiment::confidence_interval;
use qpuzzle_core::puzzles::Search;
use qpuzzle_core::puzzles::tiling::ExactSearch;
use qpuzzle_core::solve::methods::virtual_qpu::ChainSweep;
use qpuzzle_core::solve::model::Model;
use qpuzzle_core::wording::verdict;
use qpuzzle_core::{Answer, PRESETS, Plan, Puzzle, Run, Status, generate};

fn model_of(run: &Run) -> Model {
    Model::of(&run.task()).unwrap()
}

fn count(puzzle: &Puzzle, budget: u64) -> Count {
    counter(puzzle, budget).unwrap().finish()
}

#[test]
fn models_have_the_reference_sizes() {
    for case in reference()["tilings"].as_array().unwrap() {
        let run = run(case["puzzle"].as_str().unwrap(), "");
        let qubo = model_of(&run).qubo;
        assert_eq!(
            (qubo.variables() as u64, qubo.coupler_count()),
            (case["variables"].as_u64().unwrap(), case["couplers"].as_u64().unwrap())
        );
        assert_eq!(qubo.constant(), case["offset"]);
        let tilings = case["tilings"].as_u64().unwrap();
        assert_eq!(count(&run.puzzle, FULL_BUDGET).solutions, tilings.into());
    }
}

#[test]
fn two_squares_give_the_blackboards_qubo_and_ising_model() {
    let run = run("board: 2x4\npieces: O4 x2", "");
    let model = model_of(&run);
    let terms = model.qubo.expanded();
    assert_eq!(
        (terms.constant, terms.linear, terms.pairs),
        (12.0, vec![-7.0; 3], vec![(0, 1, 6.0), (0, 2, 2.0), (1, 2, 6.0)])
    );
    assert_eq!(
        Ising::of(&model.qubo),
        Ising {
            constant: 5.0,
            h: vec![-1.5, -0.5, -1.5],
            j: vec![(0, 1, 1.5), (0, 2, 0.5), (1, 2, 1.5)]
        }
    );
    assert_eq!(model.overview(&run.task()).ising_constant, 5.0);
    assert_eq!(model.entry([0, 1]).unwrap().shares.len(), 3);
}

#[test]
fn each_sampler_tiles_the_papers_board() {
    assert_eq!(batch("5x8", "", 100).valid, 100);
    for settings in [
        "solver=sa",
        "solver=sqa",
        "solver=exact",
        "weight-a=0.37",
        "solver=sa split=region",
        "split=qbsolv no-whole-tabu=false",
    ] {
        assert!(batch("5x8", settings, 10).valid >= 5, "{settings}");
    }
}

#[test]
fn every_pentomino_preset_is_solved_every_time() {
    for preset in PRESETS.iter().filter(|preset| preset.group == "Pentominoes") {
        assert_eq!(batch(preset.name, "", 100).valid, 100, "{}", preset.name);
    }
}

#[test]
fn the_defaults_hold_on_other_boards() {
    let cornerless =
        ".######.\n".to_owned() + &"########\n".repeat(6) + ".######.\npieces: pentominoes";
    for puzzle in [
        &cornerless,
        "board: 8x8\npieces: pentominoes, O4",
        "board: 8x10\npieces: tetrominoes x4",
        "board: 5x10\npieces: Y5 x10",
    ] {
        assert_eq!(batch(puzzle, "model=strong", 5).valid, 5, "{puzzle}");
    }
}

#[test]
fn region_splitting_meets_its_budgets() {
    for (size, most) in [(50, 30.0), (100, 10.0)] {
        let summary = batch("5x8", &format!("split=region sub-size={size}"), 100);
        assert!(
            summary.valid == 100 && summary.subproblems_per_solution.unwrap() <= most,
            "{summary:?}"
        );
    }
    let outcome = solve("5x8", "split=region sub-size=30");
    assert!(outcome.replay().unwrap().frames.iter().all(|frame| frame.state.window.len() <= 30));
}

#[test]
fn qbsolvs_switches_turn_off_its_halves() {
    let without_sub_solver = batch("5x8", "split=qbsolv no-sub-solver=true", 10);
    assert!(
        without_sub_solver.valid > 0 && without_sub_solver.subproblems_per_solution == Some(0.0)
    );
    assert_eq!(batch("5x8", "split=qbsolv no-sub-solver=true no-whole-tabu=true", 3).valid, 0);
}

/// The original program finds about 69 tilings in 100 runs. The bounds are three standard errors.
#[test]
fn qbsolv_succeeds_about_as_often_as_the_original() {
    let valid = batch("5x8", "split=qbsolv", 300).valid;
    assert!((183..=231).contains(&valid), "{valid}");
}

#[test]
fn the_virtual_chip_tiles_the_papers_board() {
    assert!(batch("5x8", "solver=virtual-qpu", 100).valid >= 95);
}

#[test]
fn chains_fail_when_too_weak_and_when_too_strong() {
    let sweep = ChainSweep::new(run("5x8", "solver=virtual-qpu seed=1").settled()).unwrap();
    let [weak, default, strong] = [0.25, 1.4, 100.0].map(|strength| sweep.at(strength, 1));
    assert!(weak.breaks.share > 0.2 && default.breaks.share < 0.02 && strong.breaks.share == 0.0);
    assert!(default.solved > weak.solved && default.solved > strong.solved);
}

#[test]
fn a_model_that_does_not_fit_names_a_size_that_does() {
    let run = run("5x8", "solver=virtual-qpu chip=chimera chip-size=2");
    let error = run.solve().unwrap_err();
    assert!(
        error.to_string().contains("chip of 32 qubits")
            && error.to_string().contains("up to 8 would fit")
    );
    assert!(Plan::new(&run.with(error.offer.unwrap().changes)).is_ok());
}

#[test]
fn impossible_is_not_not_found() {
    let reason = |puzzle: &str| {
        let outcome = solve(puzzle, "");
        assert_eq!(outcome.status, Status::Impossible);
        outcome.reason
    };
    assert!(reason("board: 5x8\npieces: tetrominoes x2, S4").contains("44 squares for 40 cells"));
    assert!(reason("4x5").contains("checkerboard"));
    assert!(reason("board: 3x4\npieces: L4 x2, Z4\nflips: no").contains("flips: yes"));
    let gave_up = solve("board: 6x10\npieces: pentominoes", "max-steps=20");
    assert_eq!((gave_up.status, &gave_up.answer), (Status::NotFound, &None));
    assert!(
        gave_up.reason.contains("a solution exists")
            && gave_up.offer.unwrap().label.contains("strong")
    );
}

#[test]
fn a_count_says_when_its_budget_ran_out() {
    let puzzle = run("6x10", "").puzzle;
    let count = count(&puzzle, 200_000);
    assert!(!count.finished);
    assert!(verdict::of_count(&count, puzzle.problem()).contains("budget ran out"));
}

#[test]
fn pieces_stay_on_a_board_away_from_the_origin_also_after_sharing() {
    let link = run(".......\n..####.\n..####.\n.......\npieces: O4 x2", "").to_link().unwrap();
    let Some(Answer::Pieces(placed)) = Run::from_link(&link).unwrap().run.solve().unwrap().answer
    else {
        panic!("not solved")
    };
    assert_eq!(placed[0].cells, [[1, 2], [1, 3], [2, 2], [2, 3]]);
    assert_eq!(placed[1].cells, [[1, 4], [1, 5], [2, 4], [2, 5]]);
}

#[test]
fn a_solver_finishes_around_pins() {
    let pinned = "board: 5x8\npieces: tetrominoes x2\npin O4: r1c1 r1c2 r2c1 r2c2";
    for settings in ["", "model=strong split=region", "solver=exact"] {
        let Some(Answer::Pieces(placed)) = solve(pinned, settings).answer else {
            panic!("not solved")
        };
        assert!(
            placed.len() == 10
                && placed.iter().any(|piece| piece.cells == [[0, 0], [0, 1], [1, 0], [1, 1]])
        );
    }
    for solver in ["tabu", "sa", "virtual-qpu", "grover", "adiabatic", "qaoa", "exact"] {
        assert_eq!(
            solve("board: 1x2\npieces: I2\npin I2: r1c1 r1c2", &format!("solver={solver}")).status,
            Status::Solved,
            "{solver}"
        );
    }
}

#[test]
fn recording_changes_no_result() {
    let plan = Plan::new(&run("5x8", "solver=sa")).unwrap();
    let plain = plan.start(7).unwrap().finish().unwrap();
    let recorded = plan.start_recorded(7).unwrap().finish().unwrap();
    assert_eq!((&plain.answer, &plain.reason), (&recorded.answer, &recorded.reason));
    assert!(recorded.replay().unwrap().frames.len() <= 242);
}

#[test]
fn generated_puzzles_keep_their_promise_and_samplers_solve_them() {
    for seed in 0..12 {
        for (side, blanks) in [(2, 3), (4, 12), (9, 54)] {
            let puzzle = generate::sudoku(side, blanks, seed).unwrap();
            assert_eq!(puzzle.to_text().matches('.').count(), blanks);
            assert_eq!(count(&puzzle, FULL_BUDGET).solutions, 1_u8.into());
            assert_eq!(batch(&puzzle.to_text(), "solver=tabu", 2).valid, 2);
        }
        let tiling = generate::tiling(1 + seed as usize, seed).unwrap();
        assert_eq!(solve(&tiling.to_text(), "solver=exact").status, Status::Solved);
    }
    assert_ne!(generate::sudoku(4, 6, 1), generate::sudoku(4, 6, 2));
}

#[test]
fn twenty_thousand_placements_are_taken() {
    let outcome = solve("board: 20x21\npieces: pentominoes x7", "split=region max-steps=3");
    let report = outcome.sampled().unwrap();
    assert!(report.variable_count > 20_000 && report.steps == 3);
}

#[test]
fn intervals_are_wilsons() {
    // From SciPy's binomtest(48, 100).proportion_ci(method="wilson").
    let [low, high] = confidence_interval(48, 100);
    assert_near(low, 0.3846, 1e-4);
    assert_near(high, 0.5768, 1e-4);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn the_strong_model_keeps_every_tiling(
        rows in prop::collection::vec("[#.]#{3}[#.]", 3..5),
        pieces in prop::collection::vec("I2|I3|L3|L4|T4|S4|O4|P5|U5|X5|L5", 8),
    ) {
        let mut free = rows.concat().matches('#').count();
        let mut list = Vec::new();
        for piece in pieces.iter().map(String::as_str).chain(["I2", "O1", "O1"]) {
            let size: usize = piece[1..].parse().unwrap();
            if size <= free {
                free -= size;
                list.push(piece);
            }
        }
        let run = run(&format!("{}\npieces: {}", rows.join("\n"), list.join(",")), "model=strong");
        let model = model_of(&run);
        let Puzzle::Tiling(tiling) = &run.puzzle else { panic!("not a tiling") };
        let variables = model.legend.variables.iter();
        let kept: Vec<_> = variables.map(|variable| tiling.placement_of(variable)).collect();
        let all = tiling.placements();
        let mut search = ExactSearch::new(tiling, &all);
        while let Search::Found(found) = search.next_before(20_000) {
            let bit_of = |&laid: &usize| Some(kept.iter().position(|it| *it == all[laid])? as u32);
            let ones: Option<Vec<u32>> = found.iter().map(bit_of).collect();
            prop_assert_eq!(ones.map(|ones| model.qubo.sample(ones).energy), Some(0.0));
        }
    }
}
