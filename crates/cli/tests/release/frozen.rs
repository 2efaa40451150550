//! Finds and reads the files in tests/formats.

use std::path::{Path, PathBuf};

use serde_json::Value;

fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats")
}

pub fn release() -> PathBuf {
    formats().join("release-1")
}

pub fn samples() -> PathBuf {
    formats().join("samples")
}

pub fn samples_of(engine: u32) -> PathBuf {
    samples().join(format!("engine-{engine}.json"))
}

/// The last engine that has a file of samples. A test checks that it is the one being built.
pub fn newest_engine() -> u32 {
    (2..).take_while(|&engine| samples_of(engine).exists()).last().unwrap_or(1)
}

pub fn text(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn json(path: &Path) -> Value {
    serde_json::from_str(&text(path)).unwrap()
}

/// The entries of one of the release's JSON lists.
pub fn cases(name: &str) -> Vec<Value> {
    let cases: Vec<Value> = serde_json::from_value(json(&release().join(name))).unwrap();
    assert!(!cases.is_empty(), "{name} is empty");
    cases
}

/// The lines that are neither blank nor comments.
pub fn lines(path: &Path) -> Vec<String> {
    let is_entry = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let lines: Vec<String> = text(path).lines().filter(is_entry).map(String::from).collect();
    assert!(!lines.is_empty(), "{} is empty", path.display());
    lines
}

/// Fails with every difference, not only the first.
#[track_caller]
pub fn assert_none(differences: &[String], advice: &str) {
    assert!(differences.is_empty(), "\n{}\n\n{advice}\n", differences.join("\n"));
}
