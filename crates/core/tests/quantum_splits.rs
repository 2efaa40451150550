//! Any method as the sub-solver of a split, and the guessing that a quantum one is compared with.

mod common;

use common::*;
use qpuzzle_core::solve::report::sampling::{Phase, Stage};
use qpuzzle_core::solve::{Finder, Nature, methods};
use qpuzzle_core::{Outcome, Plan, Run, Status};

const PAPERS_BOARD: &str = "board: 5x8\npieces: tetrominoes x2";
const RING: &str = "#####\n#...#\n#####\npieces: L3 x2, I3 x2";

fn attempts(text: &str, settings: &str, runs: u64) -> Vec<Outcome> {
    let plan = Plan::new(&run(text, settings)).unwrap();
    (0..runs).map(|seed| plan.attempt(seed).unwrap()).collect()
}

fn subproblems(outcome: &Outcome) -> u64 {
    outcome.sampled().unwrap().subproblems.unwrap()
}

#[test]
fn annealing_a_dozen_qubits_tiles_the_papers_board_far_sooner_than_guessing() {
    let outcomes = attempts(PAPERS_BOARD, "solver=adiabatic split=region anneal-time=10", 30);
    let mut guessed = 0;
    for outcome in &outcomes {
        let report = outcome.sampled().unwrap();
        let spent = report.spent.unwrap();
        assert_eq!((outcome.status, outcome.finder), (Status::Solved, Finder::Method));
        assert!(spent.widest <= 12);
        assert_eq!(spent.shots, spent.measured, "one shot for each sub-problem");
        guessed += report.control.unwrap().subproblems;
    }
    let measured: u64 = outcomes.iter().map(subproblems).sum();
    assert!(measured <= 60 * 30, "{measured}");
    assert!(guessed >= 8 * measured, "{guessed} against {measured}");
}

#[test]
fn each_quantum_method_tiles_other_boards_and_is_labelled_with_both_parts() {
    for solver in ["adiabatic", "qaoa", "qaoa mixer=no-overlap", "grover"] {
        for text in [RING, "board: 4x6\npieces: L4 x4, O4 x2"] {
            let settings = format!("solver={solver} split=region sub-size=8");
            let outcome = attempts(text, &settings, 1).remove(0);
            assert_eq!((outcome.status, outcome.finder), (Status::Solved, Finder::Method));
            assert_eq!(outcome.made_by, Nature::SimulatedQuantum);
            assert_eq!(outcome.badge(), "simulated quantum with classical splitting");
            assert!(outcome.reason.contains("guessing with the same splitter"), "{solver}");
        }
    }
    let exact = attempts(RING, "solver=exact split=region", 1).remove(0);
    assert_eq!((exact.badge(), exact.sampled().unwrap().control), ("classical", None));
}

/// With no time to anneal, the state stays uniform. A sub-solver that peeked at the lowest state
/// would still do well.
#[test]
fn an_anneal_of_no_length_does_no_better_than_guessing() {
    let outcomes = attempts(PAPERS_BOARD, "solver=adiabatic split=region anneal-time=0", 12);
    let measured: u64 = outcomes.iter().map(subproblems).sum();
    let guessed: u64 =
        outcomes.iter().map(|it| it.sampled().unwrap().control.unwrap().subproblems).sum();
    assert!(3 * measured > guessed, "{measured} against {guessed}");
}

#[test]
fn the_control_is_the_run_of_the_random_solver_with_the_same_shots_and_seed() {
    let quantum = attempts(RING, "solver=adiabatic split=region sub-size=8 shots=3", 6);
    let random = attempts(RING, "solver=random split=region sub-size=8 shots=3", 6);
    for (quantum, random) in quantum.iter().zip(&random) {
        let report = quantum.sampled().unwrap();
        let spent = report.spent.unwrap();
        assert_eq!(spent.shots, 3 * spent.measured);
        let control = report.control.unwrap();
        assert_eq!((control.shots_each, control.subproblems), (3, subproblems(random)));
    }
}

#[test]
fn a_lone_run_is_compared_with_ten() {
    let outcome = solve(RING, "solver=adiabatic split=region sub-size=8");
    assert_eq!(outcome.sampled().unwrap().control.unwrap().solutions, 10);
}

/// On so small a board, the random start and the dropping of overlaps often give a tiling.
#[test]
fn a_run_with_shots_ends_on_a_shot() {
    let dominoes = "board: 2x4\npieces: I2 x4";
    for solver in ["random", "adiabatic anneal-time=0.2", "qaoa gammas=0.1 betas=0.1"] {
        for outcome in attempts(dominoes, &format!("solver={solver} split=region sub-size=12"), 40)
        {
            assert_eq!((outcome.status, outcome.finder), (Status::Solved, Finder::Method));
        }
    }
}

#[test]
fn a_replay_lifts_then_evolves_then_measures_and_ends_on_the_measured_tiling() {
    let settings = "solver=adiabatic split=region sub-size=8 seed=2";
    let outcome = solve(PAPERS_BOARD, settings);
    let frames = &outcome.replay().unwrap().frames;
    let [.., measured, result] = &frames[..] else { panic!() };
    assert_eq!(measured.phase, Some(Phase::Measured(result.state.current.clone())));
    let mut patches = 0;
    for pair in frames.windows(2).filter(|pair| pair[0].phase == Some(Phase::Lifted)) {
        let Some(Phase::Evolving(glimpse)) = &pair[1].phase else { panic!() };
        assert_eq!(glimpse.stage, Stage::Anneal { s: 0.0 });
        assert_eq!(glimpse.chances.len(), pair[0].state.window.len());
        assert!(glimpse.chances.iter().all(|chance| (chance - 0.5).abs() < 1e-9));
        patches += 1;
    }
    assert_eq!(patches, outcome.sampled().unwrap().spent.unwrap().measured);
    let unrecorded = Plan::new(&run(PAPERS_BOARD, settings)).unwrap().start(2).unwrap();
    assert_eq!(unrecorded.finish().unwrap().reason, outcome.reason);
}

#[test]
fn a_board_that_is_too_large_is_offered_a_split_that_works() {
    for solver in ["adiabatic", "qaoa", "grover", "duality"] {
        let refused = run(PAPERS_BOARD, &format!("solver={solver} max-steps=2"));
        let offer = refused.solve().unwrap_err().quantum_offer.unwrap();
        let outcome = refused.with(offer.changes).solve().unwrap();
        assert_eq!(outcome.sampled().unwrap().spent.unwrap().measured, 2, "{solver}");
    }
    let too_wide = run(PAPERS_BOARD, "solver=adiabatic split=region sub-size=50 max-steps=1");
    let offer = too_wide.solve().unwrap_err().offer.unwrap();
    assert!(too_wide.with(offer.changes).solve().is_ok());
}

#[test]
fn a_split_that_cannot_be_done_is_ignored_as_it_always_was() {
    for settings in ["split=region", "solver=adiabatic split=region", "solver=duality split=qbsolv"]
    {
        assert!(!methods::is_split_form(run("....", settings).method()), "{settings}");
    }
    assert!(methods::is_split_form(run("....", "solver=grover split=qbsolv").method()));
}

#[test]
fn a_link_keeps_the_split_and_its_shots() {
    for settings in ["solver=qaoa split=region", "solver=random split=region sub-size=9 shots=1024"]
    {
        let run = run(PAPERS_BOARD, settings);
        let opened = Run::from_link(&run.to_link().unwrap()).unwrap().run;
        assert_eq!(opened.settled().settings, run.settled().settings);
    }
}
