mod common;

use common::*;
use proptest::prelude::*;
use qpuzzle_core::{PRESETS, Run, SETTINGS, Setting};

fn opened(link: &str) -> Run {
    Run::from_link(link).unwrap().run
}

#[test]
fn every_preset_round_trips_in_a_short_link() {
    for preset in PRESETS {
        let run = preset.run().unwrap().with([Setting::Seed(qpuzzle_core::MAX_SEED)]);
        assert_eq!(qpuzzle_core::Preset::of(&run).unwrap().name, preset.name);
        let link = run.to_link().unwrap();
        assert_eq!((&opened(&link).puzzle, opened(&link).settings), (&run.puzzle, run.resolved()));
        assert!(link.ends_with(|c: char| c.is_ascii_alphanumeric()));
        assert!(link.len() <= 60 || preset.name.starts_with("9x9"), "{link}");
    }
}

#[test]
fn links_survive_chat_apps() {
    let run = run("123434122143432.", "seed=5");
    let link = format!("https://example.edu/q/#{}", run.to_link().unwrap());
    let (head, tail) = link.split_at(link.len() - 15);
    let encoded: String = tail.bytes().map(|byte| format!("%{byte:02X}")).collect();
    for variant in [
        format!("{link})."),
        format!("<{link}>"),
        format!("{head}\r\n  {tail}"),
        format!("{head}{encoded}"),
        link.replace('#', "%23"),
        link.replace('#', "?utm_source=chat#"),
        format!("{link}?fbclid=abc&x=1"),
        format!("{link} see you there"),
    ] {
        assert!(Run::is_link(&variant), "{variant}");
        assert_eq!(opened(&variant).puzzle, run.puzzle, "{variant}");
    }
    for damaged in [link[..link.len() - 1].into(), format!("{head}%95{tail}"), "#".to_owned()] {
        assert!(Run::from_link(&damaged).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn a_link_cannot_carry_what_the_command_line_would_refuse() {
    for setting in [
        Setting::Shots(u32::MAX),
        Setting::WeightA(f64::NAN),
        Setting::AnnealTime(-1.0),
        Setting::Seed(1 << 53),
    ] {
        let link = run("5x8", "").with([setting]).to_link().unwrap();
        assert!(Run::from_link(&link).unwrap_err().to_string().contains("must be"));
    }
    assert!(Run::from_link(&"q".repeat(20_000)).unwrap_err().to_string().contains("limit"));
}

#[test]
fn numbers_out_of_range_are_refused_with_the_range() {
    for info in SETTINGS.iter().filter(|info| info.range.is_some()) {
        for value in ["NaN", "inf", "-1e9", "1e99", "many"] {
            let error = Setting::parse(info.key, value).unwrap_err().to_string();
            assert!(error.contains(info.key) && error.contains(" from "), "{error}");
        }
    }
}

proptest! {
    #[test]
    fn a_changed_link_opens_exactly_or_not_at_all(place in 0..200_usize, with in "[A-Za-z0-9_%-]?") {
        let run = run("#.#\n###\npiece <b> x1: #.#/###", "solver=sa weight-a=2.5 seed=9");
        let mut link = run.to_link().unwrap();
        let place = place % link.len();
        link.replace_range(place..=place, &with);
        if let Ok(opened) = Run::from_link(&link) {
            prop_assert_eq!((opened.run.puzzle, opened.run.settings), (run.puzzle.clone(), run.resolved()));
        }
    }
}
