//! Damaged samples go through every reader, so a new one is covered as soon as it is registered.

use std::path::Path;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use qpuzzle_core::{Puzzle, input};

use crate::soundness::sound_puzzles;

/// For each sample. `QPUZZLE_MUTATIONS` asks for more.
const MUTATIONS: usize = 40;
const SAMPLE_FOLDERS: [&str; 2] = ["tests/inputs", "tests/inputs/more"];
const TOKENS: &str = "0|1|-1|9|255|65536|4294967295|4294967296|18446744073709551615|1e308|1e-320|nan|inf|-|.|\
                      \n|\r|\t| |,|;|:|\"|'|(|)|[|]|{|}|<|>|#|//|%|*|=|x|é|…|\u{feff}|\u{a0}|\0";

fn samples() -> Vec<Vec<u8>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let entries = SAMPLE_FOLDERS.iter().flat_map(|folder| root.join(folder).read_dir().unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.is_file() && !path.ends_with("expected.json"));
    paths.sort();
    let files = paths.iter().map(|path| std::fs::read(path).unwrap());
    files.chain(Puzzle::EXAMPLES.iter().map(|text| text.as_bytes().to_vec())).collect()
}

fn mutated(sample: &[u8], rng: &mut TestRng) -> Vec<u8> {
    let tokens: Vec<&str> = TOKENS.split('|').chain(["|"]).collect();
    let mut below = |end: usize| rng.next_u32() as usize % end;
    let mut bytes = sample.to_vec();
    for _ in 0..=below(3) {
        let start = below(bytes.len() + 1);
        let span = start..bytes.len().min(start + below(12));
        let one = start..bytes.len().min(start + 1);
        let token = tokens[below(tokens.len())].as_bytes().to_vec();
        let (replaced, new) = match below(8) {
            0 => (start..bytes.len(), Vec::new()),
            1 => (span, Vec::new()),
            2 => (start..start, bytes[span].to_vec()),
            3 => (one, vec![below(256) as u8]),
            4 | 5 => (one, token),
            _ => (start..start, token),
        };
        bytes.splice(replaced, new);
    }
    bytes
}

#[test]
fn every_reader_has_a_sample() {
    let samples = samples();
    for format in input::formats() {
        let is_read = |sample: &Vec<u8>| !sound_puzzles(sample, Some(&format.name)).is_empty();
        assert!(samples.iter().any(is_read), "Add a file of {} to tests/inputs/more.", format.name);
    }
}

#[test]
fn a_damaged_sample_is_refused_or_gives_a_sound_puzzle() {
    let count =
        std::env::var("QPUZZLE_MUTATIONS").map_or(MUTATIONS, |count| count.parse().unwrap());
    let formats = input::formats();
    let names: Vec<_> = formats.iter().map(|format| Some(&*format.name)).chain([None]).collect();
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    let mut failures = Vec::new();
    for sample in samples() {
        for bytes in (0..count).map(|_| mutated(&sample, &mut rng)) {
            let fails = |name: &&Option<&str>| {
                std::panic::catch_unwind(|| sound_puzzles(&bytes, **name)).is_err()
            };
            if let Some(name) = names.iter().find(fails) {
                failures.push(format!("{name:?}: {}", bytes.escape_ascii()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
