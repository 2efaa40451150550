//! Every command, flag and preset name is still there.

use std::path::Path;

use crate::{command, frozen};

#[test]
fn every_flag_is_accepted() {
    let mut differences = Vec::new();
    for line in frozen::lines(&frozen::release().join("flags.txt")) {
        let finished = command::run(&line);
        if !matches!(finished.exit, Some(0 | 1)) || finished.stdout.is_empty() {
            differences.push(format!("{line}: {}", finished.stderr));
        }
    }
    frozen::assert_none(&differences, "Commands and flags may be added, but not removed.");
}

#[test]
fn every_preset_is_listed() {
    let listing = command::run("presets").stdout;
    let listed: Vec<&str> =
        listing.lines().filter_map(|line| line.split_whitespace().next()).collect();
    let presets = frozen::json(&frozen::release().join("presets.json"));
    for name in presets.as_object().unwrap().keys() {
        assert!(listed.contains(&name.as_str()), "{name} is not listed");
    }
}

#[test]
fn the_csv_of_a_batch_keeps_its_columns() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.csv", std::process::id()));
    let arguments = "solve tiny-8 --solver tabu --seed 5 --runs 2 --csv".split_whitespace();
    assert_eq!(command::run_with(arguments.chain(path.to_str())).exit, Some(0));
    let table = frozen::text(&path);
    std::fs::remove_file(path).unwrap();

    let lines: Vec<&str> = table.lines().collect();
    assert_eq!(lines.len(), 3, "{table}");
    assert!(lines[0].starts_with("seed,status,energy,subproblems,seconds"), "{table}");
    assert!(lines[1].starts_with("5,solved,0,,"), "{table}");
    assert!(lines[2].starts_with("6,solved,0,,"), "{table}");
}
