mod common;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use common::*;
use crc::{CRC_32_ISO_HDLC, Crc};
use proptest::prelude::*;
use qpuzzle_core::settings::{self, MAX_SEED, SEED};
use qpuzzle_core::solve::SHOTS;
use qpuzzle_core::solve::methods::adiabatic::ANNEAL_TIME;
use qpuzzle_core::solve::model::WEIGHT_A;
use qpuzzle_core::solve::parameter::{Form, Setting, Value};
use qpuzzle_core::solve::sampling::SUB_SIZE;
use qpuzzle_core::{PRESETS, Preset, Puzzle, Run};

fn opened(link: &str) -> Run {
    Run::from_link(link).unwrap().run
}

/// A link names its solver, also where the run left that open.
fn with_its_solver(run: &Run) -> Run {
    run.with([settings::solver(run.method())])
}

/// A version 2 link to the empty 2x2 Sudoku, made with none of the checks of `to_link`.
fn forged(setting: &Setting) -> String {
    let engine = 1_u32;
    let sudoku = 0_u32;
    let cells = vec![0_u8; 4];
    let settings = vec![(setting.id, setting.value.clone().unwrap())];
    let payload = postcard::to_allocvec(&(engine, sudoku, cells, settings)).unwrap();
    let body = format!("q2p{}", URL_SAFE_NO_PAD.encode(payload));
    let checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(body.as_bytes());
    format!("{body}{checksum:08x}")
}

#[test]
fn every_preset_round_trips_in_a_short_link() {
    for preset in PRESETS {
        let run = preset.run().unwrap().with([SEED.to(MAX_SEED)]);
        assert_eq!(Preset::of(&run).unwrap().name, preset.name);
        let link = run.to_link().unwrap();
        assert_eq!(opened(&link).puzzle, run.puzzle);
        let given = with_its_solver(&run);
        assert_eq!(opened(&link).settled().settings, given.settled().settings);
        // This preset's size is the one that its solver would choose, so it comes back unset.
        let freed = (preset.name == "5x8-quantum").then(|| SUB_SIZE.unset());
        assert_eq!(opened(&link).settings, given.with(freed).settings);
        assert!(link.ends_with(|c: char| c.is_ascii_alphanumeric()));
        let is_held_as_text = matches!(run.puzzle, Puzzle::Logic(_) | Puzzle::Graph(_));
        let most = if is_held_as_text || preset.name.starts_with("9x9") { 400 } else { 60 };
        assert!(link.len() <= most, "{link}");
    }
}

#[test]
fn a_version_1_link_with_a_rule_left_out_keeps_its_iterations() {
    // From the first release: `qpuzzle link 4x4-2 --skip-rule 1 --seed 1`.
    let old = opened("q1zY2QQYGBgZmFmYWRiYgRSzECSgZGBkZGFkYGDkREAd987047a");
    // One state of 16 is a solution, which gives k = 3. Three are marked, which gives k = 1.
    let iterations = |run: &Run| run.solve().unwrap().grover().unwrap().iterations;
    assert_eq!(iterations(&old), 3);
    assert_eq!(iterations(&opened(&old.to_link().unwrap())), 3);
    let new = run("4x4-2", "skip-rule=1 seed=1");
    assert_eq!(iterations(&opened(&new.to_link().unwrap())), 1);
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
    assert_eq!(opened(&forged(&SHOTS.to(Some(7)))), run("2x2", "shots=7"));
    for setting in [
        SHOTS.to(Some(u32::MAX)),
        WEIGHT_A.to(f64::NAN),
        ANNEAL_TIME.to(-1.0),
        SEED.to(1 << 53),
        Setting { value: Some(Value::Switch(true)), ..SHOTS.unset() },
    ] {
        assert!(Run::from_link(&forged(&setting)).unwrap_err().to_string().contains("must be"));
        let unsound = run("5x8", "").with([setting]);
        assert!(unsound.to_link().unwrap_err().to_string().contains("must be"));
    }
    assert!(Run::from_link(&"q".repeat(20_000)).unwrap_err().to_string().contains("limit"));
}

#[test]
fn an_unknown_parameter_or_alternative_is_from_a_newer_release() {
    for setting in
        [Setting { id: 9999, value: Some(Value::Whole(1)) }, settings::SOLVER.to(Some(9999))]
    {
        assert!(Run::from_link(&forged(&setting)).unwrap_err().to_string().contains("newer"));
    }
}

#[test]
fn numbers_out_of_range_are_refused_with_the_range() {
    let has_range = |form| !matches!(form, Form::Switch | Form::OneOf { .. } | Form::Text { .. });
    for declared in settings::all().into_iter().filter(|declared| has_range(declared.form)) {
        for value in ["NaN", "inf", "-1e9", "1e99", "many"] {
            let error = run("2x2", "").set(declared.key, value).unwrap_err().to_string();
            assert!(error.contains(declared.key) && error.contains(" from "), "{error}");
        }
    }
}

proptest! {
    #[test]
    fn a_changed_link_opens_exactly_or_not_at_all(
        place in 0..200_usize,
        with in "[A-Za-z0-9_%-]?",
    ) {
        let run = run("#.#\n###\npiece <b> x1: #.#/###", "solver=sa weight-a=2.5 seed=9");
        let mut link = run.to_link().unwrap();
        let place = place % link.len();
        link.replace_range(place..=place, &with);
        if let Ok(opened) = Run::from_link(&link) {
            prop_assert_eq!(opened.run.puzzle, run.puzzle);
            prop_assert_eq!(opened.run.settings, run.settings);
        }
    }
}

/// Engine 2 wrote these links.
#[test]
fn an_old_link_keeps_its_split_its_size_and_its_shots() {
    let large = "board: 40x40\npieces: tetrominoes x80";
    for (link, puzzle, settings) in [
        // Its solver ignored the split.
        ("q2pAgEDAwEQAgATFAIAFhcCAQEAAwAEAwEBAQ4EAg3b085ac4", "tiny-12", ""),
        (
            "q2pAgEFCAABAAAFAgEBAAMABAsBAQEOBAIe273066f",
            "5x8",
            "solver=random split=region shots=1024 sub-size=50",
        ),
        ("q2pAgEoKAABAAAFUAEBAAMABAQBAQEOBAA119876fa", large, "solver=tabu split=none"),
        (
            "q2pAgEoKAABAAAFUAEBAAMABAQBAQEOBAI1f43fec8",
            large,
            "solver=tabu split=region sub-size=50",
        ),
    ] {
        let expected = run(puzzle, &format!("{settings} seed=1"));
        assert_eq!(opened(link).settled().settings, expected.settled().settings, "{settings}");
    }
}
