//! A seed gives the same samples until `ENGINE` is raised.

use qpuzzle_core::{ENGINE, Run};
use serde_json::{Value, json};

use crate::digest::digest;
use crate::{command, frozen};

const FREEZE: &str = "QPUZZLE_FREEZE_SAMPLES";
const HOW_TO_FREEZE: &str =
    "QPUZZLE_FREEZE_SAMPLES=1 cargo test -p qpuzzle --test release samples_are";
const SEEDS: [u64; 4] = [0, 1, 12_345, (1 << 53) - 1];
/// The keys that show what was drawn, besides the answer.
const TRACES: [&str; 9] = [
    "status",
    "energy",
    "steps",
    "subproblems",
    "iterations",
    "valid_shots",
    "estimated_solutions",
    "gammas",
    "betas",
];

#[test]
fn samples_are_those_of_the_engine() {
    if std::env::var_os(FREEZE).is_some() {
        freeze();
    }
    let engine = frozen::newest_engine();
    let stored = frozen::json(&frozen::samples_of(engine));
    assert_eq!(ENGINE, engine, "Store the new engine's samples:\n{HOW_TO_FREEZE}");

    let mut differences = Vec::new();
    for run in runs() {
        let Some(expected) = stored["samples"][&run].as_str() else {
            panic!("No sample is stored for {run}. Store it:\n{HOW_TO_FREEZE}");
        };
        let found = sample(&run);
        if found != expected {
            differences.push(format!("{run}\n   is {found}\n  was {expected}"));
        }
    }
    let advice = format!("If that is meant, raise ENGINE by one, and then run:\n{HOW_TO_FREEZE}");
    frozen::assert_none(&differences, &advice);
}

#[test]
fn an_older_engines_link_gives_its_samples_or_a_notice() {
    let newest = frozen::json(&frozen::samples_of(ENGINE));
    let mut differences = Vec::new();
    for older in 1..ENGINE {
        let stored = frozen::json(&frozen::samples_of(older));
        for (run, was) in stored["samples"].as_object().unwrap() {
            if newest["samples"][run] == *was {
                continue;
            }
            let link = command::run(&format!("link {run}")).stdout;
            let has_notice = Run::from_link(&link).unwrap().run.oldest_like_engine() > older;
            if !has_notice && sample(&as_the_first_release_links(run)) != *was {
                differences.push(format!("{run}, of engine {older}"));
            }
        }
    }
    frozen::assert_none(&differences, "Name these runs in `Run::oldest_like_engine`.");
}

/// Spells out what such a link opens with, where a new run has other defaults.
fn as_the_first_release_links(run: &str) -> String {
    let strength = if run.contains("--chain-strength") { "" } else { "--chain-strength 2" };
    let is_whole = !run.contains("--split") && !run.contains("virtual-qpu");
    let split = if is_whole { "--split none" } else { "" };
    format!("{run} --control-noise 0.004 {strength} {split}")
}

/// Each listed run with each seed.
fn runs() -> Vec<String> {
    let listed = frozen::lines(&frozen::samples().join("runs.txt"));
    listed.iter().flat_map(|run| SEEDS.map(|seed| format!("{run} --seed {seed}"))).collect()
}

/// What a run drew, on one line.
fn sample(run: &str) -> String {
    let finished = command::run(&format!("solve {run} --json"));
    assert!(matches!(finished.exit, Some(0 | 1)), "{run}: {}", finished.stderr);
    let printed = finished.json();
    let trace = |key: &&str| printed.get(key).map(|value| format!("{key}={}", plain(value)));
    let mut words: Vec<String> = TRACES.iter().filter_map(trace).collect();
    let drawn = json!([
        printed["grid"],
        printed["sample"],
        each(&printed["pieces"], "name"),
        each(&printed["pieces"], "cells"),
        each(&printed["tries"], "iterations"),
    ]);
    words.push(digest(&drawn.to_string()));
    words.join(" ")
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// One key of each object in a list, so that a new key changes no sample.
fn each(list: &Value, key: &str) -> Value {
    list.as_array().into_iter().flatten().map(|item| item[key].clone()).collect()
}

/// Starts a file if the engine is new, and adds the samples that the file lacks.
fn freeze() {
    let mut stored = match frozen::newest_engine() {
        ENGINE => frozen::json(&frozen::samples_of(ENGINE)),
        _ => json!({ "samples": {} }),
    };
    let samples = stored["samples"].as_object_mut().unwrap();
    for run in runs() {
        samples.entry(&run).or_insert_with(|| sample(&run).into());
    }
    std::fs::write(frozen::samples_of(ENGINE), format!("{stored:#}\n")).unwrap();
}
