//! A seed gives the same samples until `ENGINE` is raised.
//!
//! Each engine's file holds a link that it made. Only that engine opens the link with no notice,
//! which tells the test whose samples to expect.

use qpuzzle_core::Run;
use serde_json::{Value, json};

use crate::digest::digest;
use crate::{command, frozen};

const FREEZE: &str = "QPUZZLE_FREEZE_SAMPLES";
const HOW_TO_FREEZE: &str = "QPUZZLE_FREEZE_SAMPLES=1 cargo test -p qpuzzle --test release samples";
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
    assert!(
        is_by_this_engine(&stored),
        "ENGINE is no longer {engine}. Store the new engine's samples:\n{HOW_TO_FREEZE}"
    );
    for older in 1..engine {
        let stored = frozen::json(&frozen::samples_of(older));
        assert!(!is_by_this_engine(&stored), "A link of engine {older} must open with a notice.");
    }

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

fn is_by_this_engine(stored: &Value) -> bool {
    Run::from_link(stored["link"].as_str().unwrap()).unwrap().notice.is_none()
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
    let mut engine = frozen::newest_engine();
    let mut stored = frozen::json(&frozen::samples_of(engine));
    if !is_by_this_engine(&stored) {
        engine += 1;
        let link = Run::preset("2x2").unwrap().to_link().unwrap();
        stored = json!({ "link": link, "samples": {} });
    }
    let samples = stored["samples"].as_object_mut().unwrap();
    for run in runs() {
        samples.entry(&run).or_insert_with(|| sample(&run).into());
    }
    std::fs::write(frozen::samples_of(engine), format!("{stored:#}\n")).unwrap();
}
