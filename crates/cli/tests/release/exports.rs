//! Exported circuits and models stay the same, byte for byte.

use crate::digest::digest;
use crate::{command, frozen};

#[test]
fn exports_keep_their_bytes() {
    let is_first_engine = frozen::newest_engine() == 1;
    let mut differences = Vec::new();
    for case in frozen::cases("exports.json") {
        let line = case["command"].as_str().unwrap();
        let finished = command::run(line);
        let difference = if finished.exit != Some(0) {
            Some(finished.stderr)
        } else if case["seeded"] == true && !is_first_engine {
            None
        } else if let Some(file) = case["file"].as_str() {
            first_difference(&frozen::text(&frozen::release().join(file)), &finished.stdout)
        } else {
            let found = digest(&finished.stdout);
            (case["digest"] != found).then(|| format!("{found} was {}", case["digest"]))
        };
        differences.extend(difference.map(|difference| format!("{line}: {difference}")));
    }
    frozen::assert_none(&differences, "Exports must be those of the first release.");
}

fn first_difference(expected: &str, found: &str) -> Option<String> {
    if expected == found {
        return None;
    }
    let same = expected.lines().zip(found.lines()).take_while(|(old, new)| old == new).count();
    let [old, new] = [expected, found].map(|text| text.lines().nth(same).unwrap_or_default());
    Some(format!("line {} is {new:?}, and was {old:?}", same + 1))
}
