//! Judging each sort of answer.

use qpuzzle_course::check::check;
use qpuzzle_course::judge::{Grade, Judge};
use qpuzzle_course::prose::Markup;
use qpuzzle_course::{Facts, Lesson};

fn lesson(lab: &str, question: &str, answer: &str) -> Lesson {
    Lesson::read(&format!(
        "# T\n## S\n```lab\n{lab}\n```\n### Question\nWhat?\n\n{question}\n### Answer\n{answer}\n"
    ))
}

/// Each case is an answer, its grade, and some words of the reason.
fn expect(lesson: &Lesson, cases: &[(&str, Grade, &str)]) {
    let facts = Facts::default();
    assert_eq!(check(lesson, &facts), []);
    for &(answer, grade, words) in cases {
        let feedback = Judge::of(lesson, 0, &facts).unwrap().feedback(answer).unwrap();
        let reason: String = feedback.reason.iter().map(Markup::plain).collect();
        assert_eq!(feedback.grade, grade, "{answer}: {reason}");
        assert!(reason.contains(words), "{answer}: {reason}");
    }
}

#[test]
fn a_chance_may_be_typed_in_any_usual_way() {
    // sin²(5θ) with sin²θ = 1/8 is 121/128.
    let question = "```number\nsuccess = 94.53%\n```\n### If guess\nThat is a guess.";
    expect(
        &lesson("marked: 101\nview=puzzle", question, ""),
        &[
            ("94.53%", Grade::Right, ""),
            ("94,5", Grade::Right, ""),
            ("p = 94.5 percent", Grade::Right, ""),
            ("0.95", Grade::Right, ""),
            ("121/128", Grade::Right, ""),
            ("12.5", Grade::Wrong, "That is a guess."),
            ("0.9", Grade::Wrong, "more digits"),
            ("80", Grade::Wrong, "too low"),
            ("0.99", Grade::Wrong, "too high"),
            ("-0.9453", Grade::Wrong, "wrong sign"),
            ("most", Grade::Unreadable, "Type a number"),
        ],
    );
}

#[test]
fn a_tolerance_is_in_the_unit_of_its_answer() {
    let within = |block: &str| lesson("2x2 view=puzzle", &format!("```number\n{block}\n```"), "");
    expect(&within("200\nwithin 10%"), &[("219", Grade::Right, ""), ("221", Grade::Wrong, "")]);
    expect(&within("20%\nwithin 10%"), &[("29%", Grade::Right, ""), ("31%", Grade::Wrong, "")]);
    expect(
        &within("100%"),
        &[("100", Grade::Right, ""), ("1", Grade::Right, ""), ("98", Grade::Wrong, "")],
    );
}

#[test]
fn a_bar_need_only_come_near() {
    // 2 × 14/64 + 1/4 is 11/16.
    let lab = "marked: 1011\nstep=1 view=amplitudes";
    expect(
        &lesson(lab, "```bar\nmarked-amplitude = 0.6875\n```", "```lab\nstep=2\n```"),
        &[
            ("0.66", Grade::Right, ""),
            ("0.71", Grade::Right, ""),
            ("0.72", Grade::Wrong, "too high"),
        ],
    );
}

#[test]
fn a_wrong_choice_gets_its_own_reason() {
    for gap in ["\n", "\n\n"] {
        let choices =
            ["- [ ] One\n  > Not one of {{states}}.", "- [x] Two", "- [ ] Three"].join(gap);
        expect(
            &lesson("2x2 view=puzzle", &choices, ""),
            &[
                ("1", Grade::Wrong, "Not one of 16."),
                ("2", Grade::Right, ""),
                ("3", Grade::Wrong, ""),
                ("4", Grade::Unreadable, "Choose one"),
            ],
        );
    }
}

#[test]
fn pieces_are_judged_by_the_board_and_its_energy() {
    const LEFT: &str = "O4 on r1c1 r1c2 r2c1 r2c2\n";
    const MIDDLE: &str = "O4 on r1c2 r1c3 r2c2 r2c3\n";
    const RIGHT: &str = "o4 on r2c4 r1c3 r1c4 r2c3\n";
    let [tiling, overlap] = [RIGHT, MIDDLE].map(|second| [LEFT, second].concat());
    expect(
        &lesson("tiny-3 view=puzzle", "```pieces\ntiling\n```", ""),
        &[
            (&tiling, Grade::Right, ""),
            (&overlap, Grade::Wrong, "They leave 2 cells bare. They overlap on 2 cells."),
            ("O4 on r1c1 r1c2 r1c3 r1c4", Grade::Unreadable, "not a piece on this board"),
        ],
    );
    // One square leaves four cells bare and one piece missing.
    let question = "```pieces\nenergy 4\n```\n### If energy 5\nAdd one.";
    expect(
        &lesson("tiny-3 view=puzzle", question, &format!("```model\n{overlap}```")),
        &[
            (&overlap, Grade::Right, ""),
            (LEFT, Grade::Wrong, "Add one."),
            (&tiling, Grade::Wrong, "energy 0"),
        ],
    );
}

#[test]
fn rules_are_right_if_they_allow_the_same_bits() {
    let question = "```rules\na or b\n```\n### If a or b\nBoth may not be 1.";
    expect(
        &lesson("2x2 view=puzzle", question, "```model\na xor b\n```"),
        &[
            ("b or a\nrule: not (a and b)", Grade::Right, ""),
            ("exactly 1 of a, b", Grade::Right, ""),
            ("a or b; not (a and b)", Grade::Right, ""),
            ("b or a", Grade::Wrong, "allow a = 1, b = 1, which they should forbid.Both may not"),
            ("a and not b", Grade::Wrong, "forbid a = 0, b = 1"),
            ("a xor z", Grade::Unreadable, "on a, b"),
            ("minimise: a", Grade::Unreadable, "only a rule"),
        ],
    );
}

#[test]
fn a_penalty_is_right_if_it_is_lowest_just_where_the_rules_are_kept() {
    let question = "```penalty\n```\n### If a*b + b*c + a*c\nIt allows none.";
    expect(
        &lesson(
            "rule: exactly 1 of a, b, c\nview=puzzle",
            question,
            "```model\n(a + b + c - 1)^2\n```",
        ),
        &[
            ("P = 3(1 - a - b - c)²", Grade::Right, ""),
            ("(a + b + c - 1)^2 / 3 + 0.1", Grade::Right, ""),
            ("2a*b + 2b*c + 2a*c - a - b - c", Grade::Right, ""),
            ("a*c + a*b + b*c", Grade::Wrong, "It allows none."),
            ("9(1 - a - b - c)^2 + a", Grade::Wrong, "must cost the same"),
            ("a*b*c", Grade::Unreadable, "three variables"),
            ("0; rule: exactly 1 of a, b, c", Grade::Unreadable, "only a penalty"),
        ],
    );
}

#[test]
fn a_circuit_must_be_a_clean_oracle_and_not_a_search() {
    let question = "```circuit\nqubit[2] q;\n```\n### If dirty_scratch\nUndo it.";
    expect(
        &lesson("marked: 11\nview=puzzle", question, "```model\nqubit[2] q; cz q[0], q[1];\n```"),
        &[
            ("qubit[3] q; ccx q[0], q[1], q[2];", Grade::Right, ""),
            ("qubit[3] q; ccx q[0], q[1], q[2]; z q[2];", Grade::Wrong, "Undo it."),
            ("qubit[2] q; z q[0];", Grade::Wrong, "10"),
            ("qubit[2] q; bit[2] c; x q; c = measure q;", Grade::Wrong, "only the oracle"),
            ("qubit[2] q; cz q[0];", Grade::Unreadable, "Line 1"),
        ],
    );
}

#[test]
fn a_check_finds_a_failing_model_and_a_passing_starter() {
    let swapped = lesson("marked: 1", "```circuit\nqubit q; z q;\n```", "```model\nqubit q;\n```");
    let flaws = check(&swapped, &Facts::default());
    assert!(flaws[0].message.starts_with("The model answer does not pass."));
    assert!(flaws[1].message.starts_with("The starter already passes."));
}

#[test]
fn rounding_does_not_spoil_a_right_penalty() {
    let sum = "a + 2b + 3c + 4d + 5e";
    let model = format!("```model\n({sum} - 7)^2\n```");
    let lesson = lesson(&format!("rule: {sum} = 7\nview=puzzle"), "```penalty\n```", &model);
    expect(&lesson, &[(&format!("({sum} - 7)^2/3"), Grade::Right, "")]);
}
