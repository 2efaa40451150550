//! Exported circuits and models stay the same, byte for byte, but for three corrected comments and
//! the labels and spins that the first release dropped.

use qpuzzle_core::puzzles::ModelFile;
use qpuzzle_core::{Format, Puzzle, Run};

use crate::digest::digest;
use crate::{command, frozen};

#[test]
fn exports_keep_their_bytes() {
    let is_first_engine = frozen::newest_engine() == 1;
    let mut differences = Vec::new();
    for case in frozen::cases("exports.json") {
        let line = case["command"].as_str().unwrap();
        let finished = command::run(line);
        let written: String = finished.stdout.split_inclusive('\n').map(as_first_named).collect();
        let is_labelled = line.contains("spins.json") && finished.exit == Some(0);
        let written = if is_labelled { as_numbered_bits(line, &written) } else { written };
        let difference = if finished.exit != Some(0) {
            Some(finished.stderr)
        } else if case["seeded"] == true && !is_first_engine {
            None
        } else if let Some(file) = case["file"].as_str() {
            first_difference(&frozen::text(&frozen::release().join(file)), &written)
        } else {
            let found = digest(&written);
            (case["digest"] != found).then(|| format!("{found} was {}", case["digest"]))
        };
        differences.extend(difference.map(|difference| format!("{line}: {difference}")));
    }
    frozen::assert_none(&differences, "Exports must be those of the first release.");
}

/// The first release named some scratch wires for what does not hold where they are 1. This puts
/// those names back in the comments that list the wires, and leaves any other line as it is.
fn as_first_named(line: &str) -> String {
    let lists_a_wire = line.starts_with("// q[") || line.starts_with("# q[");
    let Some((wire, name)) = line.split_once("]: ").filter(|_| lists_a_wire) else {
        return line.into();
    };
    let old_name = match name.trim_end().split(' ').collect::<Vec<_>>()[..] {
        [cell, "is", "ruled", "out"] => format!("{cell} fits the clues"),
        [a, "=", b] => format!("{a} != {b}"),
        [a, ">", b] => format!("{} != {} half", a.min(b), a.max(b)),
        _ => return line.into(),
    };
    format!("{wire}]: {old_name}\n")
}

/// An export of `spins.json`, whose spins are a, b and c, as it was when they were bits 0, 1 and 2.
fn as_numbered_bits(command: &str, written: &str) -> String {
    let without_labels = |text: &str, format| {
        let Ok(Puzzle::Model(model)) = text.parse() else { panic!("not a model: {text}") };
        let bare = ModelFile { labels: None, spins: false, ..ModelFile::clone(&model) };
        Run::new(Puzzle::Model(bare.into())).export(format).unwrap()
    };
    match command.rsplit(' ').next().unwrap() {
        "qubo" => without_labels(written, Format::Qubo),
        "bqm-json" => without_labels(written, Format::BqmJson),
        // Only Python reads a script back, so tests/python checks the one with labels.
        "ocean" => without_labels(
            &frozen::text(&frozen::release().join("puzzles/spins.json")),
            Format::Ocean,
        ),
        _ => (0..).zip(["a", "b", "c"]).fold(written.into(), |text: String, (number, label)| {
            text.replace(&format!("]: {label}\n"), &format!("]: variable {number}\n"))
        }),
    }
}

fn first_difference(expected: &str, found: &str) -> Option<String> {
    if expected == found {
        return None;
    }
    let same = expected.lines().zip(found.lines()).take_while(|(old, new)| old == new).count();
    let [old, new] = [expected, found].map(|text| text.lines().nth(same).unwrap_or_default());
    Some(format!("line {} is {new:?}, and was {old:?}", same + 1))
}
