//! The registry of readers: how a format is chosen, and what hints do.

mod mutations;
mod slips;
mod soundness;

use qpuzzle_core::Puzzle;
use qpuzzle_core::input::{self, Found, Hints, ReadError};
use qpuzzle_core::puzzles::{Missing, Sense};

const BIQ_MAC_OR_MQLIB: &str = "2 3\n1 1 -2\n2 2 -3\n1 2 4\n";
const TRIANGLE: &str = "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n";

fn read(text: &str, hints: Hints) -> Result<Found, ReadError> {
    input::puzzles(text.into(), &hints)
}

fn read_as(name: &str) -> Hints {
    Hints { read_as: Some(name.into()), ..Hints::default() }
}

fn maximise() -> Hints {
    Hints { maximise: true, ..Hints::default() }
}

fn refusal(bytes: &[u8]) -> String {
    let source = qpuzzle_core::puzzles::Source { bytes, text: &input::decode(bytes) };
    input::read_with(source, &Hints::default()).unwrap_err().to_string()
}

#[test]
fn the_manual_lists_every_format_in_the_order_of_asking() {
    let manual = include_str!("../../../../docs/formats.md");
    let table = manual.lines().skip_while(|line| !line.starts_with("| `--read-as`")).skip(2);
    let listed: Vec<&str> =
        table.map_while(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let names: Vec<String> = input::formats().into_iter().map(|format| format.name).collect();
    assert_eq!(listed, names);
}

#[test]
fn no_two_formats_share_a_name() {
    let names: std::collections::BTreeSet<_> =
        input::formats().into_iter().map(|it| it.name).collect();
    assert_eq!(names.len(), input::formats().len());
}

#[test]
fn formats_that_differ_in_meaning_are_named_and_a_hint_settles_it() {
    let Err(ReadError::Ambiguous(formats)) = read(BIQ_MAC_OR_MQLIB, Hints::default()) else {
        panic!()
    };
    assert_eq!(formats.iter().map(|it| &it.name).collect::<Vec<_>>(), ["biqmac", "mqlib"]);
    assert!(BIQ_MAC_OR_MQLIB.parse::<Puzzle>().is_err());
    assert_eq!(read(BIQ_MAC_OR_MQLIB, read_as("BiqMac")).unwrap().read_as.name, "biqmac");
    assert_eq!(read(BIQ_MAC_OR_MQLIB, maximise()), read(BIQ_MAC_OR_MQLIB, read_as("mqlib")));
}

#[test]
fn a_file_that_is_maximised_already_stays_so() {
    let orlib = include_str!("../../../../tests/inputs/qubo-orlib.txt");
    let found = read(orlib, maximise()).unwrap();
    assert_eq!(found.puzzles[0].problem().scoring().unwrap().sense, Sense::Maximise);
    assert_eq!(Ok(found), read(orlib, Hints::default()));
}

#[test]
fn a_graph_with_no_colours_asks_for_them() {
    assert_eq!(read(TRIANGLE, Hints::default()), Err(ReadError::Lacks(Missing::Colours)));
    assert!(read(TRIANGLE, Hints { colours: Some(3), ..Hints::default() }).is_ok());
    assert!(read(TRIANGLE, read_as("maxcut")).is_ok());
}

#[test]
fn a_hint_that_cannot_apply_is_named() {
    let found = read("....", Hints { colours: Some(3), ..maximise() }).unwrap();
    assert_eq!(found.ignored, ["colours", "maximise"]);
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let message = read("....", read_as("gset")).unwrap_err().to_string();
    assert!(input::formats().iter().all(|format| message.contains(&format.name)), "{message}");
}

#[test]
fn what_is_no_puzzle_is_told_what_it_is() {
    let cases: [(&[u8], &str); 8] = [
        (b"// 1 2 3 4\nOPENQASM 2.0;\nqreg q[2];", "circuit"),
        (b"qubit[4] q;\nh q;", "circuit"),
        (b"PK\x03\x04\x14\0", "save it as CSV"),
        (b"\x1f\x8b\x08\0", "Unpack"),
        (b"%PDF-1.7\n1234", "PDF"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"1\x002\0.\0.\0", "UTF-8"),
        (b"Dear class,\nplease see the file.", "No puzzle"),
    ];
    for (bytes, words) in cases {
        let message = refusal(bytes);
        assert!(message.contains(words) && !message.contains("cell"), "{message}");
    }
}

#[test]
fn a_faulty_file_gets_the_message_of_its_nearest_format() {
    let message = refusal(b"p qubo 0 2 2 0\n0 0 1\n1 1 two\n");
    assert!(message.starts_with("Line 3") && message.contains("taken for qbsolv"), "{message}");
}
