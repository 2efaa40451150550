//! Logic problems and graphs, from their text to a verdict.

mod common;

use common::*;
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::counting::{FULL_BUDGET, counter};
use qpuzzle_core::input::{self, Hints};
use qpuzzle_core::score::Optimality;
use qpuzzle_core::solve::model::Model;
use qpuzzle_core::solve::oracle::Code;
use qpuzzle_core::{Answer, Run, Status};

const KNAPSACK: &str = "rule: 2a + 3b + 4c <= 5\nmaximise: 3a + 4b + 5c";

fn model(text: &str) -> Model {
    Model::of(&run(text, "").task()).unwrap()
}

/// A ring in which each node is also joined to four farther ones, with weights of both signs.
fn large_cut(nodes: usize) -> String {
    let edge = |(from, step): (usize, usize)| {
        format!("{from}-{} {}", (from + step) % nodes, (from * step * 7 % 11) as i64 - 5)
    };
    let all = (0..nodes).flat_map(|from| [1, 5, 13, 29, 47].map(|step| (from, step)));
    format!("edges: {}\ncut: max", all.map(edge).collect::<Vec<_>>().join(", "))
}

#[test]
fn the_presets_have_their_known_numbers_of_solutions() {
    // Australia's mainland has 3! colourings, and Tasmania any of 3. Lights Out is invertible.
    for (preset, expected) in [("3-sat", 1), ("queens", 2), ("lights-out", 1), ("australia", 18)] {
        let count = counter(&run(preset, "").puzzle, FULL_BUDGET).unwrap().finish();
        assert_eq!(u64::try_from(&count.solutions), Ok(expected), "{preset}");
    }
}

#[test]
fn every_solver_of_the_qubo_packs_the_knapsack() {
    for solver in ["exact", "tabu", "sa", "sqa", "virtual-qpu", "adiabatic", "qaoa", "random"] {
        let outcome = solve(KNAPSACK, &format!("solver={solver}"));
        assert_eq!(outcome.answer, Some(Answer::Assignment(vec![true, true, false])), "{solver}");
        let score = outcome.score.unwrap();
        assert_eq!((score.value, score.energy, score.is_optimal()), (7.0, -7.0, true), "{solver}");
    }
}

#[test]
fn tabu_packs_larger_knapsacks_as_dynamic_programming_does() {
    for things in [2, 12, 16, 20] {
        let weight = |thing: usize| 10 + thing * thing * 7 % 83;
        let value = |thing: usize| weight(thing) + thing * 13 % 17;
        let room = (0..things).map(weight).sum::<usize>() / 2;
        let mut best = vec![0; room + 1];
        for thing in 0..things {
            for left in (weight(thing)..=room).rev() {
                best[left] = best[left].max(best[left - weight(thing)] + value(thing));
            }
        }
        let sum = |of: &dyn Fn(usize) -> usize| -> String {
            (0..things).map(|thing| format!("+{}t{thing}", of(thing))).collect()
        };
        let text = format!("rule: {} <= {room}\nmaximise: {}", sum(&weight), sum(&value));
        assert_eq!(solve(&text, "").score.unwrap().value, best[room] as f64, "{things} things");
    }
}

/// Eight pigeons do not fit in seven holes, and that takes a search of some length.
#[test]
fn a_formula_with_no_solution_is_refuted_before_a_sampler_starts() {
    let sits = |pigeon: usize| (0..7).map(move |hole| format!("p{pigeon}h{hole}"));
    let mut rules: Vec<String> =
        (0..8).map(|it| sits(it).collect::<Vec<_>>().join(" or ")).collect();
    for hole in 0..7 {
        let pigeons: Vec<String> = (0..8).map(|pigeon| format!("p{pigeon}h{hole}")).collect();
        rules.push(format!("at most 1 of {}", pigeons.join(", ")));
    }
    let outcome = solve(&rules.join("\n"), "solver=tabu max-steps=1000");
    assert_eq!((outcome.status, outcome.sampled()), (Status::Impossible, None));
}

#[test]
fn a_penalty_that_is_too_low_is_named_as_the_cause() {
    let low = format!("{KNAPSACK}\npenalty: 0.1");
    for solver in ["tabu", "sa", "adiabatic", "qaoa"] {
        let outcome = solve(&low, &format!("solver={solver}"));
        assert_eq!((outcome.status, &outcome.answer), (Status::NotFound, &None), "{solver}");
        assert!(outcome.reason.contains("the penalty is too low"), "{}", outcome.reason);
    }
    assert!(solve(&low, "solver=tabu").reason.contains("“2a + 3b + 4c <= 5”"));
    assert_eq!(solve(&low, "solver=exact").score.unwrap().value, 7.0);
}

#[test]
fn an_answer_is_called_the_best_only_with_a_proof() {
    let guesses =
        (0..20).map(|seed| solve(KNAPSACK, &format!("solver=random shots=1 seed={seed}")));
    let scores: Vec<_> = guesses.filter_map(|outcome| outcome.score).collect();
    assert!(scores.iter().any(|score| score.value < 7.0));
    for score in scores {
        let expected = if score.value == 7.0 { Optimality::Best } else { Optimality::Behind(7.0) };
        assert_eq!(score.optimality, expected);
    }
    let large = solve(&large_cut(200), "max-steps=1000");
    assert_eq!(large.score.unwrap().optimality, Optimality::Unknown);
}

#[test]
fn costs_beside_a_huge_penalty_are_reported_without_noise_and_never_falsely_proved() {
    let choice = |penalty| format!("minimise: {penalty}*(a + b + c - 1)^2 + 0.03a + 0.02b + 0.01c");
    assert_eq!(solve(&choice("1e8"), "solver=exact").score.unwrap().value, 0.01);
    for seed in 0..8 {
        let settings = format!("solver=qaoa layers=1 seed={seed}");
        let score = solve("minimise: 1e15*a - b + c", &settings).score;
        assert!(score.is_none_or(|score| score.is_optimal() == (score.value == -1.0)), "{seed}");
    }
}

#[test]
fn a_sense_is_taken_from_a_flag_or_from_a_line_above_a_matrix() {
    let best = |text: &str, maximise| {
        let found = input::puzzles(text.into(), &Hints { maximise, ..Hints::default() }).unwrap();
        Run::new(found.puzzles[0].clone()).solve().unwrap().score.unwrap().value
    };
    assert_eq!(best("edges: A-B, B-C 2", true), 3.0);
    assert_eq!(best("p edge 3 2\ne 1 2\ne 2 3", true), 2.0);
    assert_eq!(best("minimise: 2a - b", true), 2.0);
    assert_eq!(best("maximise:\n-1 7\n0 -3", false), 3.0);
    assert_eq!(best("maximise:\n3a - b", false), 3.0);
}

#[test]
fn rules_that_cannot_be_kept_are_impossible_whatever_the_objective() {
    for solver in ["exact", "tabu", "adiabatic"] {
        let outcome = solve("rule: a + b >= 3\nmaximise: a", &format!("solver={solver}"));
        assert_eq!(outcome.status, Status::Impossible, "{solver}");
    }
}

#[test]
fn a_comparison_counts_only_the_best_answers_as_successes() {
    let rows: Vec<_> = Comparison::new(&run(KNAPSACK, "")).unwrap().collect();
    let success = |name: &str| rows.iter().find(|row| row.name == name).unwrap().success;
    assert_eq!(success("Random guessing"), Some(1.0 / 8.0));
    assert_eq!(success("Exact search"), Some(1.0));
    // 1,024 guesses find the one best state of 2^18 in about one run of 256.
    let sum: Vec<String> = (0..18).map(|bit| format!("{}v{bit}_", bit + 1)).collect();
    let many = run(&format!("maximise: {}", sum.join(" + ")), "");
    let guessing = Comparison::new(&many).unwrap().find(|row| row.name == "Repeated guessing");
    assert!(guessing.unwrap().success.unwrap() <= 0.1);
}

#[test]
fn common_rules_take_no_more_helpers_than_on_the_blackboard() {
    for (rule, helpers) in [
        ("a or b", 0),
        ("a <-> b", 0),
        ("a xor b", 0),
        ("exactly 2 of a, b, c, d", 0),
        ("at most 1 of a, b, c, d", 0),
        ("at least 3 of a, b, c, d", 0),
        ("a or b or not c", 1),
        ("a xor b xor c", 1),
        ("2a + 3b + 4c <= 5", 3),
        ("20a + 30b + 40c <= 55", 3),
    ] {
        assert_eq!(model(rule).legend.helpers(), helpers, "{rule}");
    }
}

/// The penalty is 13, and the slack takes the bits 3 to 5.
#[test]
fn an_entry_of_the_matrix_is_the_sum_of_its_shares() {
    let model = model(KNAPSACK);
    let shares =
        |at| model.entry(at).unwrap().shares.iter().map(|it| it.weight).collect::<Vec<_>>();
    assert_eq!(shares([0, 0]), [13.0 * (4.0 - 20.0), -3.0]);
    assert_eq!(shares([0, 1]), [13.0 * 2.0 * 2.0 * 3.0]);
    assert_eq!(shares([2, 5]), [13.0 * 2.0 * 4.0 * 4.0]);
    assert_eq!(model.with_offset().constant(), 13.0 * 25.0);
}

#[test]
fn a_penalty_line_weighs_both_rules_of_a_colouring() {
    let text = "edges: A-B\ncolours: 2\npenalty: 4";
    // No colour at all breaks two rules, and one colour on both nodes breaks one.
    assert_eq!([model(text).qubo.energy(&[]), model(text).qubo.energy(&[0, 2])], [8.0, 4.0]);
    let offered = run(text, "solver=tabu").offered();
    assert!(offered.iter().all(|it| !it.declaration.key.starts_with("weight")));
}

#[test]
fn a_qubo_that_floats_cannot_hold_is_refused_and_the_exact_search_still_works() {
    let text = "rule: 900000001a + 800000003b + 7c <= 1000000000\nmaximise: 3a + 2b + c";
    let wide = format!("{text}\nrule: 900000001a + 800000003b + 7c + 5d = 900000008");
    assert!(refusal(&wide, "solver=tabu").contains("too large for a QUBO"));
    assert_eq!(solve(&wide, "solver=exact").score.unwrap().value, 4.0);
}

#[test]
fn grover_is_the_usual_method_only_where_it_can_run() {
    let names: Vec<String> = (0..20).map(|bit| format!("v{bit}")).collect();
    let method = |text: String| run(&text, "").method().key;
    assert_eq!(method(names.join(" and ")), "grover");
    assert_eq!(method(names.join(" or ")), "tabu");
}

#[test]
fn colours_past_nine_have_labels_that_read_back() {
    let code = Code::of(&run("edges: A-B\ncolours: 12", "").task());
    assert_eq!(code.label(0b1010_0000), "11 1");
    assert_eq!(code.state_labelled("1 11"), Some(0b0000_1010));
}

#[test]
fn a_link_keeps_the_whole_problem() {
    let graph = "nodes: Z\nedges: A-B 2\ncolours: 3\ngiven: A = 2\nat: Z 5 95";
    for text in [&format!("bits: c b a\n{KNAPSACK}\npenalty: 0.1"), graph, &large_cut(200)] {
        let run = run(text, "seed=4");
        assert_eq!(Run::from_link(&run.to_link().unwrap()).unwrap().run, run.normalised());
    }
}

#[test]
fn a_comparison_says_which_rows_a_low_penalty_handicaps() {
    let is_handicapped = |text: &str, name: &str| {
        let mut rows = Comparison::new(&run(text, "")).unwrap();
        rows.find(|row| row.name.starts_with(name)).unwrap().cost.contains("penalty")
    };
    let lowered = format!("{KNAPSACK}\npenalty: 0.05");
    assert!(is_handicapped(&lowered, "Tabu"));
    assert!(!is_handicapped(&lowered, "Exact"));
    assert!(!is_handicapped(KNAPSACK, "Tabu"));
}
