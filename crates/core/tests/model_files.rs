//! A model that is read and then written again: as an export, a link or a saved result.

mod common;

use common::*;
use qpuzzle_core::input::{self, Input};
use qpuzzle_core::puzzles::{ModelFile, Sense};
use qpuzzle_core::solve::model::Model;
use qpuzzle_core::{Format, Puzzle, Run, saved};

const BOTH_TRIANGLES: &str = "c by hand\np qubo 0 2 2 2\n0 0 -2\n1 1 -3\n0 1 1.5\n1 0 15e-1\n";

#[test]
fn both_triangles_are_written_as_one() {
    let text = run(BOTH_TRIANGLES, "").export(Format::Qubo).unwrap();
    assert!(text.starts_with("c constant 0"));
    assert!(text.ends_with("p qubo 0 2 2 1\n0 0 -2\n1 1 -3\n0 1 3\n"));
}

#[test]
fn bqm_json_round_trips() {
    let qubo = |text: &str| Model::of(&run(text, "").task()).unwrap().with_offset();
    let written = run(BOTH_TRIANGLES, "").export(Format::BqmJson).unwrap();
    assert_eq!(qubo(&written).terms(), qubo(BOTH_TRIANGLES).terms());
}

/// Its lowest value is 6.5, at -1, 1, 1, and its highest 13.5, at 1, 1, -1.
const SPINS: &str = "h = {'r0': 0.5}\nJ = {('r0', 'r1'): 1, ('r1', 'r2'): -2}\noffset = 10";

fn model_of(run: &Run) -> &ModelFile {
    let Puzzle::Model(model) = &run.puzzle else { panic!("not a model") };
    model
}

fn best_value(text: &str) -> f64 {
    let outcome = solve(text, "solver=tabu");
    let energy = outcome.sampled().unwrap().lowest.as_ref().unwrap().energy;
    run(text, "").puzzle.problem().scoring().unwrap().value_of(energy)
}

#[test]
fn labels_spins_offset_and_sense_survive_every_chain_of_exports() {
    for (sense, best) in [("minimise", 6.5), ("maximise", 13.5)] {
        let original = run(&format!("sense: {sense}\n{SPINS}"), "");
        for first in [Format::Qubo, Format::BqmJson] {
            for second in [Format::Qubo, Format::BqmJson] {
                let text = run(&original.export(first).unwrap(), "").export(second).unwrap();
                assert_eq!(best_value(&text), best, "{text}");
                let back = run(&text, "");
                assert!(model_of(&back).spins, "{text}");
                assert_eq!(model_of(&back).labels, model_of(&original).labels);
            }
        }
    }
}

#[test]
fn a_format_that_cannot_hold_everything_says_so() {
    let notice = |text: &str, format| run(text, "").export_notice(format).unwrap_or_default();
    assert!(notice(SPINS, Format::Qubo).contains("in comments"));
    assert!(notice(SPINS, Format::Qasm3).contains("spin"));
    assert!(notice(&format!("sense: max\n{SPINS}"), Format::Ocean).contains("minus the objective"));
    assert_eq!(notice(SPINS, Format::BqmJson), "");
    assert_eq!(notice(BOTH_TRIANGLES, Format::Qubo), "");
}

#[test]
fn a_tilings_export_reads_back_with_its_constant() {
    assert_eq!(best_value(&run("tiny-8", "").export(Format::Qubo).unwrap()), 0.0);
}

#[test]
fn a_label_cannot_leave_its_comment() {
    let original = run(r"{('a\n0 0 9\nc constant 5', ('é 😀', None)): -1}", "");
    let back = run(&original.export(Format::Qubo).unwrap(), "");
    assert_eq!(back.puzzle, original.puzzle);
}

#[test]
fn a_link_holds_a_model_or_names_its_limit() {
    let original = run(&format!("sense: max\nshift: 0.25\n{SPINS}"), "solver=sa");
    assert_eq!(Run::from_link(&original.to_link().unwrap()).unwrap().run, original);
    for side in [200_u32, 400] {
        let weight = |cell: u32| format!("{}", f64::from(cell).sqrt() - 9.0);
        let row =
            |i: u32| (0..side).map(|j| weight(i * side + j)).collect::<Vec<_>>().join(" ") + "\n";
        let refusal = run(&(0..side).map(row).collect::<String>(), "").to_link().unwrap_err();
        assert!(refusal.to_string().contains("limit"), "{refusal}");
    }
}

#[test]
fn a_saved_result_keeps_the_whole_model() {
    let reopen = |text: &str| match input::read(text).unwrap() {
        Input::Result(reopened) => reopened,
        _ => panic!("not a result"),
    };
    // Any model of three variables can borrow this receipt.
    let old = reopen(include_str!("../../../tests/formats/release-1/results/spin-model.json"));
    for (keywords, version) in [("", 1), ("sense: max", 2), ("shift: 4", 2)] {
        let original = run(&format!("{keywords}\n{SPINS}"), "solver=dwave");
        let text = saved::write(&original, old.outcome.receipt().unwrap()).unwrap();
        assert!(text.contains(&format!("\"version\":{version},")), "{text}");
        let back = reopen(&text).run;
        assert_eq!(back.puzzle, original.puzzle);
        assert_eq!(model_of(&back).sense == Sense::Maximise, keywords.starts_with("sense"));
    }
}

#[test]
fn a_formulas_names_are_its_labels_and_no_helper_takes_one() {
    let knapsack = "rule: 2a + 3helper1 + 4c <= 5\nmaximise: 3a + 4helper1 + 5c";
    for format in [Format::Qubo, Format::BqmJson] {
        let text = run(knapsack, "").export(format).unwrap();
        assert_eq!(best_value(&text), 7.0, "{text}");
        let labels = model_of(&run(&text, "")).labels.clone().unwrap();
        assert_eq!(labels[..4], ["\"a\"", "\"helper1\"", "\"c\"", "\"helper2\""]);
    }
}
