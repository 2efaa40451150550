//! Texts that can be read, but probably do not say what was meant.

use qpuzzle_core::Puzzle;
use qpuzzle_core::input::Hints;

use super::{read, refusal};

fn notices(text: &str) -> String {
    read(text, Hints::default()).unwrap().notices.join(" ")
}

#[test]
fn a_slip_earns_a_notice_and_the_sound_text_earns_none() {
    for (slip, words, sound) in [
        (
            "rule: a + b <= 1; maximise: 3A + 4b",
            "letter case",
            "rule: a + b <= 1; maximise: 3a + 4b",
        ),
        ("edges: A-B, b-C; colours: 2", "letter case", "edges: A-B, B-C; colours: 2"),
        ("rule: p + pot <= 1; maximise: p + pto", "in no rule", "rule: p <= 1; maximise: p + pot"),
        ("# maximise\n2 -3\n0 3", "sense: maximise", "# maximise\nsense: max\n2 -3\n0 3"),
        ("Ising model\n2 -3\n0 3", "vartype: spin", "Small model\n2 -3\n0 3"),
        ("# to maximize\n{(0, 0): 1}", "sense: maximise", "# a test\n{(0, 0): 1}"),
        ("1 -2 0\n2 3 0\n-1 -3 0", "p cnf", "1 -2 0\n2 3 1\n-1 -3 0"),
        (
            "1 2 0 0\n0 1 2 0\n0 0 1 2\n0 0 0 1",
            "sense: minimise",
            "1 2 0 0\n0 0 2 0\n0 0 1 0\n0 0 0 0",
        ),
    ] {
        assert!(notices(slip).contains(words), "{slip}: {}", notices(slip));
        assert_eq!(notices(sound), "", "{sound}");
    }
}

#[test]
fn a_title_as_wide_as_its_matrix_gives_no_labels() {
    let model = |title: &str| format!("{title}\n2 -3\n0 3").parse::<Puzzle>().unwrap();
    for title in ["Maximise this QUBO", "Ising model", "My matrix"] {
        assert_eq!(model(title), model(""), "{title}");
    }
    assert_ne!(model("tent stove"), model(""));
}

#[test]
fn a_fact_on_its_own_line_is_not_dropped() {
    assert!(refusal(b"rain\nrain -> wet").contains("rule: rain"));
    assert!(refusal(b"a or b\nnot a").contains("Line 2"));
}
