//! A huge penalty must not round away the small costs that are added to it.

mod common;

use common::*;
use qpuzzle_core::{Answer, Plan};

const COSTS: [f64; 6] = [7.0, 3.0, 9.0, 4.0, 8.0, 6.0];

/// `penalty · ((1 - Σx)² - 1) + unit · Σ cost · x`, which is lowest where variable 1 alone is 1.
fn choose_one(penalty: f64, unit: f64) -> String {
    let weight = |i: usize, j: usize| if i == j { unit * COSTS[i] - penalty } else { penalty };
    let row = |i| (0..6).map(|j| weight(i, j).to_string()).collect::<Vec<_>>().join(" ") + "\n";
    (0..6).map(row).collect()
}

fn models() -> [String; 5] {
    [[1e8, 1.0], [1e8, 0.01], [1e12, 1.0], [1.0, 1e-8], [1.0, 1e-11]]
        .map(|[penalty, unit]| choose_one(penalty, unit))
}

#[test]
fn every_classical_method_finds_the_cheapest_choice_at_every_seed() {
    for model in models() {
        for settings in [
            "solver=tabu max-steps=1000",
            "solver=sa max-steps=1000",
            "solver=sqa max-steps=3000",
            "solver=random",
            "solver=exact",
            "solver=tabu split=qbsolv sub-size=3 max-steps=3",
            "solver=sa split=qbsolv no-whole-tabu=true max-steps=3",
        ] {
            let plan = Plan::new(&run(&model, settings)).unwrap();
            for seed in 0..20 {
                let answer = plan.attempt(seed).unwrap().answer;
                assert_eq!(
                    answer,
                    Some(Answer::Ones(vec![1])),
                    "{settings}, seed {seed}:\n{model}"
                );
            }
        }
    }
}

#[test]
fn only_the_cheapest_choice_is_a_lowest_state() {
    for model in models() {
        let outcome = solve(&model, "solver=qaoa gammas=0.4 betas=-0.3");
        assert_eq!(outcome.dynamics().unwrap().solutions, [0b010000], "{model}");
    }
}

#[test]
fn a_batch_counts_only_the_runs_that_reach_the_cheapest_choice() {
    let few_guesses = "solver=random shots=20";
    for model in models() {
        let plan = Plan::new(&run(&model, few_guesses)).unwrap();
        let is_cheapest =
            |&seed: &u64| plan.attempt(seed).unwrap().answer == Some(Answer::Ones(vec![1]));
        let lucky = (0..40).filter(is_cheapest).count();
        assert_eq!(batch(&model, few_guesses, 40).best.unwrap().runs, lucky, "{model}");
    }
}

#[test]
fn states_that_tie_but_for_rounding_are_all_lowest() {
    // Of twelve variables, each of four threes has two lowest states: 0.1 + 0.2 against 0.3.
    let three = |a: u32| {
        let [b, c] = [a + 1, a + 2];
        format!("{a} {a} -0.1\n{b} {b} -0.2\n{c} {c} -0.3\n{a} {c} 7.7\n{b} {c} 7.7\n")
    };
    let model = format!("# vartype=BINARY\n{}", [0, 3, 6, 9].map(three).concat());
    let outcome = solve(&model, "solver=qaoa gammas=0.4 betas=-0.3");
    assert_eq!(outcome.dynamics().unwrap().solutions.len(), 16);
}
