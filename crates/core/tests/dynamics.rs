mod common;

use common::*;
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::solve::Nature;
use qpuzzle_core::solve::dynamics::LevelScan;
use qpuzzle_core::solve::report::dynamics::DynamicsReport;
use qpuzzle_core::{Answer, Puzzle, Status};

fn report(puzzle: &str, settings: &str) -> DynamicsReport {
    solve(puzzle, settings).dynamics().unwrap().clone()
}

#[test]
fn anneals_and_qaoa_match_the_reference() {
    for case in reference()["dynamics"].as_array().unwrap() {
        let puzzle = case["puzzle"].as_str().unwrap();
        for (time, success) in case["anneal_success"].as_object().unwrap() {
            let report = report(puzzle, &format!("solver=adiabatic anneal-time={time}"));
            assert_near(report.last().success, success.as_f64().unwrap(), 1e-3);
            assert_eq!(report.legend.count(), case["variables"]);
            assert_eq!(report.solutions.len(), case["tilings"]);
        }
        let list = |key: &str| case["qaoa"][key].to_string().replace(['[', ']'], "");
        let report = report(
            puzzle,
            &format!("solver=qaoa gammas={} betas={}", list("gammas"), list("betas")),
        );
        assert_near(
            report.last().success,
            case["qaoa"]["success_probability"].as_f64().unwrap(),
            1e-5,
        );
        assert_near(report.last().mean_energy, case["qaoa"]["mean_energy"].as_f64().unwrap(), 1e-5);
    }
}

#[test]
fn an_anneal_of_no_length_is_a_guess() {
    let report = report("tiny-8", "anneal-time=0");
    assert_near(report.last().success, 2.0 / 256.0, 1e-12);
    report.last().marginals.iter().for_each(|&marginal| assert_near(marginal, 0.5, 1e-12));
}

#[test]
fn several_tilings_do_not_close_the_gap() {
    let levels = LevelScan::new(run("tiny-8", "").settled()).unwrap().finish();
    assert_eq!(levels.points.last().unwrap().energies[..2], [0.0, 0.0]);
    assert_near(levels.points[0].energies[0], -8.0, 1e-6);
    assert!(levels.smallest_gap().unwrap().size > 0.1);
}

#[test]
fn more_layers_never_raise_the_energy() {
    for mixer in ["standard", "no-overlap"] {
        let report = report("tiny-9", &format!("solver=qaoa layers=10 mixer={mixer}"));
        let qaoa = report.qaoa().unwrap();
        assert_eq!((qaoa.depths.len(), qaoa.gammas.len()), (10, 10));
        assert!(
            qaoa.depths.windows(2).all(|pair| pair[1].mean_energy <= pair[0].mean_energy + 1e-9)
        );
        assert!(qaoa.depths[9].success > 2.0 / 512.0);
    }
}

#[test]
fn the_no_overlap_mixer_never_overlaps() {
    let run =
        run("tiny-12", "solver=qaoa mixer=no-overlap gammas=0.3,0.5 betas=0.9,0.7 shots=20000");
    let outcome = run.solve().unwrap();
    let Puzzle::Tiling(tiling) = &run.puzzle else { panic!("not a tiling") };
    let report = outcome.dynamics().unwrap();
    assert!(report.counts.len() > 20);
    for tally in &report.counts {
        let Answer::Pieces(placed) = run.puzzle.answer(&report.filling(tally.outcome)) else {
            panic!("not a tiling")
        };
        assert!(tiling.board.cover(&placed).iter().all(|&cover| cover <= 1));
    }
}

#[test]
fn what_is_too_large_or_malformed_is_refused() {
    assert!(refusal("5x8", "solver=adiabatic").contains("429 qubits"));
    assert!(refusal("tiny-3", "solver=qaoa gammas=1,2 betas=1").contains("2 gammas and 1 beta"));
    assert!(refusal("tiny-3", "anneal-time=1000 weight-a=1000").contains("limit"));
}

#[test]
fn a_comparison_has_every_solver_or_what_it_would_need() {
    let small: Vec<_> = Comparison::new(&run("tiny-8", "")).unwrap().collect();
    assert!(small.iter().all(|row| row.success.is_some()));
    assert_eq!(small.len(), Comparison::rows(&run("tiny-8", "")));
    assert_eq!(small[0].success, Some(2.0 / 256.0));
    let large: Vec<_> = Comparison::new(&run("5x8", ""))
        .unwrap()
        .filter(|row| row.nature == Nature::SimulatedQuantum)
        .collect();
    assert!(
        large.len() == 5
            && large.iter().all(|row| row.success.is_none() && row.cost.contains("429 qubits"))
    );
}

/// The pin leaves two lone cells, so the model has no variables and the mixer nothing to turn.
#[test]
fn a_board_on_which_no_piece_fits_is_impossible_on_no_qubits() {
    let dead_end = "board: 1x4\npieces: I2 x2\npin I2: r1c2 r1c3";
    for solver in ["adiabatic", "qaoa", "qaoa layers=1", "qaoa mixer=no-overlap"] {
        for split in ["none", "region", "qbsolv"] {
            let settings = format!("solver={solver} split={split}");
            assert_eq!(solve(dead_end, &settings).status, Status::Impossible, "{settings}");
        }
    }
}
