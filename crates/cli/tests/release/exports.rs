//! Exported circuits and models stay the same, byte for byte, but for three corrected comments.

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

fn first_difference(expected: &str, found: &str) -> Option<String> {
    if expected == found {
        return None;
    }
    let same = expected.lines().zip(found.lines()).take_while(|(old, new)| old == new).count();
    let [old, new] = [expected, found].map(|text| text.lines().nth(same).unwrap_or_default());
    Some(format!("line {} is {new:?}, and was {old:?}", same + 1))
}
