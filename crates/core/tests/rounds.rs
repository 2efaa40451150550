//! Grover's search on an objective, against brute force over whole numbers.

mod common;

use common::*;
use qpuzzle_core::anneal::Rng;
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::solve::oracle::Oracle;
use qpuzzle_core::solve::report::rounds::Ties;
use qpuzzle_core::{Format, Outcome, Plan, Status, Step, settings};

const GROVER: &str = "solver=grover";

/// A problem whose weights are hundredths, so that brute force needs no floats.
struct Random {
    bits: usize,
    /// Two bits, which may be one and the same, and their weight.
    terms: Vec<(usize, usize, i64)>,
    maximises: bool,
    /// The bits' sizes, and the most that they may come to.
    knapsack: Option<(Vec<usize>, usize)>,
}

impl Random {
    fn new(seed: u64, bits: usize) -> Self {
        let mut rng = Rng::new(seed);
        // Few distinct weights make ties, and only one makes the objective constant.
        let (choices, unit) = [(1, 100), (3, 100), (7, 10), (2001, 1)][seed as usize % 4];
        let mut term = |_| {
            let weight = (rng.below(choices) as i64 - choices as i64 / 2) * unit;
            (rng.below(bits), rng.below(bits), weight)
        };
        let terms = (0..3 * bits).map(&mut term).collect();
        let sizes = (0..bits).map(|_| 1 + rng.below(5)).collect();
        let knapsack = rng.coin().then_some((sizes, bits));
        Self { bits, terms, maximises: rng.coin(), knapsack }
    }

    fn text(&self) -> String {
        let names: Vec<String> = (0..self.bits).map(|bit| format!("x{bit}")).collect();
        let sense = if self.maximises { "maximise" } else { "minimise" };
        let mut text = format!("bits: {}\n{sense}: 1.5", names.join(" "));
        for &(i, j, weight) in &self.terms {
            let sign = if weight < 0 { '-' } else { '+' };
            let product = if i == j { format!("x{i}") } else { format!("x{i}*x{j}") };
            text += &format!(" {sign} {}*{product}", weight.abs() as f64 / 100.0);
        }
        if let Some((sizes, room)) = &self.knapsack {
            let addends = sizes.iter().zip(&names).map(|(size, name)| format!("{size}*{name}"));
            text += &format!("\nrule: {} <= {room}", addends.collect::<Vec<_>>().join(" + "));
        }
        text
    }

    /// In hundredths. A state that breaks the rule has none.
    fn objective(&self, state: u64) -> Option<i64> {
        let is_set = |bit: usize| state >> (self.bits - 1 - bit) & 1 == 1;
        let fits = self.knapsack.as_ref().is_none_or(|(sizes, room)| {
            (0..self.bits).filter(|&bit| is_set(bit)).map(|bit| sizes[bit]).sum::<usize>() <= *room
        });
        let counted = self.terms.iter().filter(|(i, j, _)| is_set(*i) && is_set(*j));
        fits.then(|| 150 + counted.map(|(.., weight)| weight).sum::<i64>())
    }

    /// The valid states that are better than a value by at least `margin` hundredths.
    fn beating(&self, value: Option<f64>, margin: i64) -> Vec<u64> {
        let sign = if self.maximises { 1 } else { -1 };
        let gain = |own: i64, value: f64| sign * (own - (100.0 * value).round() as i64);
        let beats = |own| value.is_none_or(|value| gain(own, value) >= margin);
        (0..1 << self.bits).filter(|&state| self.objective(state).is_some_and(beats)).collect()
    }
}

/// The states whose sign an oracle's gates flip. Its scratch must come back clean.
fn flipped(oracle: &Oracle) -> Vec<u64> {
    let is_flipped = |&state: &u64| {
        let passage = oracle.passage(state, usize::MAX);
        assert!(oracle.dirty_wires(&passage).is_empty());
        passage.is_negated
    };
    (0..1 << oracle.search_qubits).filter(is_flipped).collect()
}

fn value(outcome: &Outcome) -> f64 {
    outcome.score.as_ref().unwrap().value
}

#[test]
fn each_round_marks_the_better_states_by_table_and_by_gates_and_the_last_finds_none() {
    for seed in 0..140 {
        let problem = Random::new(seed, 1 + seed as usize % 7);
        let text = problem.text();
        let outcome = solve(&text, &format!("{GROVER} seed={seed}"));
        let report = outcome.rounds().unwrap();
        let mut best = None;
        for (place, round) in report.rounds.iter().enumerate() {
            assert_eq!(round.threshold, best, "{text}");
            let better = problem.beating(best.map(|best| best.value), 1);
            assert_eq!(round.listed, better, "{text}");
            assert_eq!(flipped(&report.search(place).oracle), better, "{text}");
            for each in &round.tries {
                assert_eq!(each.attempt.is_valid, better.contains(&each.attempt.state), "{text}");
            }
            best = round.found();
        }
        assert_eq!(best, None, "{text}");
        assert_eq!(problem.beating(Some(value(&outcome)), 1), [0; 0], "{text}");
        let optima = problem.beating(Some(value(&outcome)), 0);
        assert!(optima.contains(&report.best().unwrap().state), "{text}");
        assert_eq!(
            flipped(&report.blueprint.oracle(report.best(), Ties::Marked)),
            optima,
            "{text}"
        );
    }
}

#[test]
fn the_optimum_comes_within_the_papers_mean_and_the_run_goes_on_to_its_budget() {
    const RUNS: u64 = 40;
    for bits in [6, 10, 14] {
        let problem = Random::new(3, bits);
        let plan = Plan::new(&run(&problem.text(), GROVER)).unwrap();
        let root = 2_f64.powi(bits as i32).sqrt();
        let mean_bound = 11.25 * root + 0.7 * (bits * bits) as f64;
        let mut calls = 0;
        for outcome in (0..RUNS).map(|seed| plan.attempt(seed).unwrap()) {
            let report = outcome.rounds().unwrap();
            assert_eq!(problem.beating(Some(value(&outcome)), 1), [0; 0]);
            let unspent = 2.0 * mean_bound - report.costs.oracle_calls as f64;
            assert!((0.0..root + 1.0).contains(&unspent), "{unspent} calls are left");
            calls += report.calls_to_answer();
        }
        assert!(calls > 0 && (calls / RUNS) as f64 <= mean_bound, "{calls} on {bits} bits");
    }
}

/// With distinct values, the paper's lemma 1 has the state of rank r come with chance 1/r.
#[test]
fn the_rounds_are_as_many_as_the_papers_lemma_says_also_where_states_are_not_listed() {
    const RUNS: u64 = 60;
    const BITS: u32 = 18;
    let terms: Vec<String> = (0..BITS).map(|bit| format!("{}*x{bit}", 1 << bit)).collect();
    let plan = Plan::new(&run(&format!("minimise: {}", terms.join(" + ")), GROVER)).unwrap();
    let mut found = 0;
    for outcome in (0..RUNS).map(|seed| plan.attempt(seed).unwrap()) {
        assert_eq!(value(&outcome), 0.0);
        for round in &outcome.rounds().unwrap().rounds {
            let below = round.threshold.map_or(1 << BITS, |best| best.value as u64);
            assert_eq!(round.marked, below);
            assert!(round.listed.len() <= 1 << 16);
            found += u64::from(round.found().is_some());
        }
    }
    let harmonic: f64 = (1..=1 << BITS).map(|rank| 1.0 / f64::from(rank)).sum();
    assert_near(found as f64 / RUNS as f64, harmonic, 1.5);
}

#[test]
fn the_totals_are_those_of_every_try() {
    let outcome = solve("knapsack", GROVER);
    let report = outcome.rounds().unwrap();
    let mut gates = 0;
    for (place, round) in report.rounds.iter().enumerate() {
        let oracle = &report.search(place).oracle;
        gates += (round.tries.len() * oracle.setup().len()) as u64;
        gates += round.oracle_calls() * oracle.iteration().len() as u64;
    }
    assert_eq!(report.costs.circuits.gates, gates);
}

#[test]
fn a_cut_is_told_as_a_cut() {
    let outcome = solve("edges: A-B 7, B-C -4, C-D 2, A-D 1, A-C 3\ncut: max", GROVER);
    assert_eq!(value(&outcome), 12.0);
    let report = outcome.rounds().unwrap();
    let last = &report.search(report.rounds.len() - 1).oracle;
    assert_eq!(last.checks[0].name, "cut > 12");
}

#[test]
fn weights_of_any_scale_are_made_whole_or_refused() {
    for scale in ["0.000000000001", "0.125", "1000000000"] {
        let text = format!("minimise: {scale}*a - {scale}*b - {scale}*a*c - {scale}*a*b");
        let outcome = solve(&text, GROVER);
        assert_eq!(outcome.rounds().unwrap().best().unwrap().state, 0b111, "{text}");
    }
    let penalised = solve("minimise: 100000000*a*b - 100000000*a - 100000000*b + 3a + 4b", GROVER);
    assert_eq!(value(&penalised), -99_999_997.0);
    for text in ["minimise: 0.123456789012345*a - b", "minimise: 100000000*a - 0.00000001*b"] {
        assert!(refusal(text, GROVER).contains("40 binary digits"), "{text}");
    }
}

#[test]
fn simple_fractions_are_weights_too() {
    let outcome = solve("maximise: a/3 + b/2 + c/7 - 5a*b/12", GROVER);
    assert_eq!(outcome.rounds().unwrap().best().unwrap().state, 0b011);
    assert_near(value(&outcome), 9.0 / 14.0, 1e-9);
}

#[test]
fn rules_that_no_state_keeps_are_impossible() {
    let outcome = solve("rule: a xor b\nrule: a <-> b\nmaximise: a + b", GROVER);
    assert_eq!((outcome.status, outcome.answer), (Status::Impossible, None));
}

#[test]
fn a_guess_is_called_a_guess() {
    let plan = Plan::new(&run("knapsack", GROVER)).unwrap();
    let mut guesses = 0;
    for outcome in (0..40).map(|seed| plan.attempt(seed).unwrap()) {
        let report = outcome.rounds().unwrap();
        let is_guess = report.search(report.decisive_round()).iterations == 0;
        assert_eq!(outcome.reason.contains("plain guess"), is_guess, "{}", outcome.reason);
        guesses += u32::from(is_guess);
    }
    assert!((1..40).contains(&guesses));
}

#[test]
fn a_job_that_is_given_up_keeps_its_threshold_and_claims_no_last_round() {
    let mut job = Plan::new(&run("max-cut", GROVER)).unwrap().start(0).unwrap();
    while !matches!(job.advance(), Ok(Step::Working(it)) if it.activity == "round 2") {}
    let outcome = job.give_up();
    assert_eq!(outcome.status, Status::Solved);
    assert!(outcome.reason.contains("time limit") && !outcome.reason.contains("nothing better"));
}

#[test]
fn idle_settings_are_ignored_and_faults_are_refused() {
    let idle = ["schedule", "iterations", "shots", "full-state"].map(settings::with_key);
    let idle = idle.map(Option::unwrap);
    assert_eq!(run("knapsack", GROVER).ignored_among(&idle), idle);
    let offered = run("knapsack", GROVER).offered();
    assert!(offered.iter().map(|offered| offered.declaration.key).eq(["split"]));
    for fault in ["gate-noise=0.01", "readout-error=0.1", "oracle=no-uncompute", "skip-rule=1"] {
        let refused = refusal("knapsack", &format!("{GROVER} {fault}"));
        assert!(refused.contains("not simulated with an objective"), "{fault}");
    }
    assert!(refusal("knapsack", "solver=duality").contains("Use Grover’s search"));
    assert!(refusal(&Random::new(1, 25).text(), GROVER).contains("limit is 24 qubits"));
}

/// Tent, rope and book weigh 7 and are worth 14, which no other choice reaches.
#[test]
fn the_export_and_the_comparison_name_the_optimum() {
    let circuit = run("knapsack", GROVER).export(Format::Qasm3).unwrap();
    assert!(circuit.contains("have objective >= 14") && circuit.contains("k = 4 "), "{circuit}");
    let mut rows = Comparison::new(&run("knapsack", "")).unwrap();
    let row = rows.find(|row| row.name.starts_with("Grover")).unwrap();
    assert_eq!(row.success, Some(1.0));
    assert!(row.cost.contains("oracle calls a run, over 20 runs"), "{}", row.cost);
}
