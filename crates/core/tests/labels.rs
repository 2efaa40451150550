//! What a result says about itself is true: who found it, how it was simulated, what it cost.

mod common;

use common::*;
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_core::solve::{Finder, Nature, Presolve, methods};
use qpuzzle_core::wording::{grover, remarks};
use qpuzzle_core::{Format, Outcome, Plan, Status};

const SQUARES: &str = "board: 8x8\npieces: O1 x64";
const WEAK_CHAINS: &str = "solver=virtual-qpu chain-strength=0.05 reads=1";
const GUESSING: &str = "no better than guessing";

fn report(puzzle: &str, settings: &str) -> GroverReport {
    solve(puzzle, settings).grover().unwrap().clone()
}

fn assert_helped(outcome: &Outcome, finder: Finder, badge: &str) {
    assert_eq!(outcome.status, Status::Solved);
    assert_eq!(outcome.finder, finder);
    assert_eq!(outcome.made_by, Nature::Classical);
    assert_eq!(outcome.badge(), badge);
    assert!(outcome.reason.contains("classical"), "{}", outcome.reason);
}

/// The chance of a marked state after `k` iterations, where this share of the states is marked.
fn textbook(share: f64, k: u32) -> f64 {
    (f64::from(2 * k + 1) * share.sqrt().asin()).sin().powi(2)
}

#[test]
fn what_qbsolvs_own_tabu_search_solves_is_not_the_chips() {
    let outcome = solve("4x4-empty", "solver=virtual-qpu");
    assert_eq!(outcome.sampled().unwrap().subproblems, Some(0));
    assert_helped(&outcome, Finder::Presolve(Presolve::WholeTabu), "classical tabu search");
    let alone = solve("4x4-empty", "solver=sa split=qbsolv no-whole-tabu=true");
    assert_eq!((alone.status, alone.finder), (Status::Solved, Finder::Method));
}

#[test]
fn a_start_that_is_already_a_tiling_is_not_the_solvers() {
    for solver in ["virtual-qpu", "tabu", "sa"] {
        let outcome = solve(SQUARES, &format!("solver={solver} split=region"));
        assert_helped(&outcome, Finder::Presolve(Presolve::Start), "classical presolve");
    }
}

#[test]
fn a_comparison_credits_the_chip_with_no_presolved_run() {
    for puzzle in ["4x4-empty", SQUARES] {
        let mut rows = Comparison::new(&run(puzzle, "")).unwrap();
        let chip = rows.find(|row| row.name == methods::virtual_qpu::METHOD.label).unwrap();
        assert_eq!(chip.success, Some(0.0), "{chip:?}");
        assert!(chip.cost.contains("not counted: 20 runs"), "{chip:?}");
    }
}

#[test]
fn a_wrong_sample_that_reads_as_a_solution_is_a_repair() {
    let outcome = solve("4x4-4", &format!("{WEAK_CHAINS} seed=33"));
    assert_helped(&outcome, Finder::Repair, "classical repair");
    assert_eq!(outcome.sampled().unwrap().lowest.as_ref().unwrap().energy, 8.0);
    assert!(outcome.reason.contains("wrong sample, of energy 8"), "{}", outcome.reason);
}

#[test]
fn a_batch_counts_as_its_own_only_the_samples_of_energy_0() {
    let plan = Plan::new(&run("4x4-4", WEAK_CHAINS)).unwrap();
    let is_exact = |&seed: &u64| {
        plan.attempt(seed).unwrap().sampled().unwrap().lowest.as_ref().unwrap().energy == 0.0
    };
    let summary = batch("4x4-4", WEAK_CHAINS, 50);
    assert_eq!(summary.own, (0..50).filter(is_exact).count());
    assert!(summary.repaired > 0);
    assert_eq!(summary.valid, summary.own + summary.repaired);
}

#[test]
fn a_tiling_left_once_a_regions_conflicts_are_dropped_is_a_repair() {
    // A read with broken chains mostly lays too many pieces.
    let plan =
        Plan::new(&run("tiny-12", "solver=virtual-qpu split=region reads=1 control-noise=1"))
            .unwrap();
    let mut outcomes = (0..50).map(|seed| plan.attempt(seed).unwrap());
    let repaired = outcomes.find(|outcome| outcome.finder == Finder::Repair).unwrap();
    assert_helped(&repaired, Finder::Repair, "classical repair");
    assert!(repaired.reason.contains("dropped the conflicts"), "{}", repaired.reason);
}

#[test]
fn random_tries_name_the_shortcut_that_they_use() {
    let run = run("4x4-3", "schedule=bbht full-state=true");
    let outcome = run.solve().unwrap();
    let said = grover::simulation(outcome.grover().unwrap());
    assert!(said.starts_with("Two-amplitude shortcut"), "{said}");
    assert!(run.offered().iter().all(|offered| offered.declaration.key != "full-state"));
}

#[test]
fn the_cost_of_random_tries_is_the_total_of_their_circuits() {
    let tried = report("4x4-6", "schedule=bbht seed=1");
    assert!(tried.tries().len() > 2);
    let alone = |k: u32| report("4x4-6", &format!("iterations={k}")).costs;
    let each: Vec<_> = tried.tries().iter().map(|it| alone(it.iterations).circuits).collect();
    let calls: u32 = tried.tries().iter().map(|it| it.iterations).sum();
    let total = tried.costs.circuits;
    assert_eq!(tried.costs.oracle_calls, u64::from(calls));
    assert_eq!(total.gates, each.iter().map(|cost| cost.gates).sum::<u64>());
    assert_eq!(total.toffolis, each.iter().map(|cost| cost.toffolis).sum::<u64>());
    assert_eq!(total.depth, each.iter().map(|cost| cost.depth).sum::<u64>());
    assert_eq!(total.qubits, each[0].qubits);
}

#[test]
fn the_cost_of_counting_is_the_total_of_both_circuits() {
    let counted = report("2x2", "schedule=counting");
    let search = report("2x2", "iterations=2").costs.circuits;
    assert_eq!(counted.iterations, 2);
    let bits = counted.counting().unwrap().bits as u64;
    let controlled = (1 << bits) - 1;
    let setup = counted.oracle.setup().len() as u64;
    // A Z on its control follows each iteration.
    let iteration = counted.oracle.iteration().len() as u64 + 1;
    let fourier = bits * (bits + 1) / 2;
    let counting = bits + setup + controlled * iteration + fourier;
    let total = counted.costs.circuits;
    assert_eq!(counted.costs.oracle_calls, controlled + 2);
    assert_eq!(total.gates, counting + search.gates);
    assert_eq!(total.qubits, search.qubits + bits as usize);
    assert!(2 * total.toffolis >= (controlled + 2) * search.toffolis);
    assert!(total.depth >= controlled * iteration + search.depth);
}

#[test]
fn duality_costs_one_oracle_call_and_has_no_diffuser() {
    let report = report("2x2", "solver=duality");
    assert!(report.oracle.diffuser().is_empty());
    assert_eq!(report.costs.oracle_calls, 1);
    // An H on each of four search qubits, and two on the control.
    assert_eq!(report.costs.circuits.gates, report.oracle.marking().len() as u64 + 6);
    let circuit = run("2x2", "solver=duality").export(Format::Qasm3).unwrap();
    assert_eq!(circuit.lines().filter(|line| line.trim().starts_with("h ")).count(), 6);
}

#[test]
fn with_a_rule_left_out_k_and_its_explanation_are_those_of_the_oracle_that_ran() {
    // Three of 16 states are marked, so ⌊π/4θ⌋ = 1. One of them is a solution, which gives 3.
    let report = report("4x4-2", "skip-rule=1");
    assert_eq!(report.marked.len(), 3);
    assert_eq!((report.iterations, report.recommended()), (1, 1));
    assert_near(report.success(), textbook(3.0 / 16.0, 1) / 3.0, 1e-12);
    let said = remarks::all(&report).join(" ");
    let intact = format!("reaches {:.2}% at k = 3", 100.0 * textbook(1.0 / 16.0, 3));
    for words in ["2 wrong states", "never pass 33.33%", &intact, "k = 1.", "3 marked states"] {
        assert!(said.contains(words), "no “{words}” in: {said}");
    }
}

#[test]
fn a_verdict_says_when_a_method_did_no_better_than_guessing() {
    let overshot = solve("2x2", "iterations=4");
    assert_eq!(overshot.status, Status::Solved);
    assert_near(overshot.grover().unwrap().success(), textbook(2.0 / 16.0, 4), 1e-12);
    assert!(overshot.verdict().contains(&format!("{GUESSING} (12.5")), "{}", overshot.verdict());
    for (puzzle, settings) in [
        ("2x2", "iterations=0"),
        ("2x2", "solver=duality"),
        ("2x2", "readout-error=0.5"),
        ("2x2-half", "iterations=1"),
        ("tiny-8", "anneal-time=0"),
        ("tiny-8", "solver=qaoa gammas=0 betas=0.4"),
    ] {
        assert!(solve(puzzle, settings).reason.contains(GUESSING), "{puzzle} {settings}");
    }
}

#[test]
fn a_verdict_does_not_say_so_of_a_method_that_did_better() {
    for (puzzle, settings) in [
        ("2x2", ""),
        ("2x2", "iterations=3"),
        ("2x2", "oracle=paper"),
        ("tiny-8", ""),
        ("tiny-8", "solver=qaoa"),
        ("tiny-8", "solver=tabu"),
    ] {
        assert!(!solve(puzzle, settings).reason.contains(GUESSING), "{puzzle} {settings}");
    }
}
