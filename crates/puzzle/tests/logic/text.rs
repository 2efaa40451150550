use qpuzzle_puzzle::logic::Logic;
use qpuzzle_puzzle::{Fit, Kind, Problem};

use super::{assert_reads_back, solutions};

#[track_caller]
fn read(text: &str) -> Logic {
    assert_eq!((Logic::TEXT.unwrap().fit)(text.into()), Fit::Sure, "{text}");
    let logic = Logic::from_text(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_reads_back(&logic);
    logic
}

#[test]
fn variables_take_qubits_as_they_first_appear_unless_they_are_listed() {
    let bare = read("c & ~a & (b | a)");
    assert_eq!(bare.names(), ["c", "a", "b"]);
    assert_eq!(solutions(&bare), ["101"]);
    let listed = read("rule: c & ~a & (b | a)\nbits: a, b c spare");
    assert_eq!(listed.names(), ["a", "b", "c", "spare"]);
    assert_eq!(solutions(&listed), ["0110", "0111"]);
    assert_eq!(read("maximise: z + y\nrule: y or x").names(), ["z", "y", "x"]);
}

#[test]
fn operators_bind_in_their_stated_order() {
    for (typed, bracketed) in [
        ("not a and b", "not a and b"),
        ("a xor b and c", "a xor (b and c)"),
        ("a or b xor c", "a or (b xor c)"),
        ("a -> b or c", "a -> (b or c)"),
        ("a <-> b -> c", "a <-> (b -> c)"),
        ("!a && b || c ^ d", "(not a and b) or (c xor d)"),
        ("¬a ∧ b ∨ c ⊕ d → a ↔ b", "(((not a and b) or (c xor d)) -> a) <-> b"),
    ] {
        assert_eq!(read(typed).to_text(), format!("rule: {bracketed}"));
    }
    assert_eq!(solutions(&read("a -> b -> c")), solutions(&read("a -> (b -> c)")));
    assert_ne!(solutions(&read("a -> b -> c")), solutions(&read("(a -> b) -> c")));
}

#[test]
fn the_way_a_text_is_typed_or_saved_changes_nothing() {
    let clean = read("rule: 2a + 3b + 4c <= 5\nrule: at most 2 of a, b, c\nmaximise: 3a + 4b + 5c");
    for text in [
        "RULE:2a+3b+4c<=5\rRule : AT MOST 2 OF a,b,c\rMaximize:3a+4b+5c",
        "\u{feff}title: Rule: a bag\r\n# note\r\nrule: 2a + 3b + 4c <= 5 // weight\r\n\r\n\
         rule: at most two of a, b, c\r\nmaximise: 3a + 4b + 5c\r\n",
        "My bag\nrule: 2 × a + 3·b + 4*c ≤ 5\nrule: at most 2 of (a, b, c)\nmaximise: 3\u{a0}a + 4 b + 5 c",
        "title: a; bag; rule: 2a + 3b + 4c <= 5; rule: at most 2 of a b c; maximise: 3a + 4b + 5c",
        "rule: 2a + 3b + 4c <= 5,,\n\"rule: at most 2 of a, b, c\",,\nmaximise: 3a + 4b + 5c,,",
        "rules:\n  2a + 3b +\n  4c <= 5\n  at most 2 of a, b, c\nmaximise: 3a + 4b\n  + 5c",
        "rule: 2a + 3b + 4c <= 5\nrule: at most 2 of a,\n b, c\nmaximise: 5(a + b + c) − 2a − b",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
}

#[test]
fn a_polynomial_is_multiplied_out_over_bits() {
    for (typed, expanded) in [
        ("3a - 2a*b + 1.5", "3a - 2a*b + 1.5"),
        ("(a + b - 1)^2", "-a + 2a*b - b + 1"),
        ("-a**2 + a b a / 4", "-a + 0.25a*b"),
        ("0.1a + 0.2a + b² - -b", "0.3a + 2b"),
        ("1e8*a - 2.5e-3b", "100000000a - 0.0025b"),
        ("a+2b+3c+4d+5e+6f", "a + 2b + 3c + 4d + 5e + 6f"),
        ("1e-3*a - 2e-3c + 4e-3*d", "0.001a - 0.002c + 0.004d"),
        ("1e-3*e + 2e+f", "2.001e + f"),
        ("e1 + 2e1 + x[0]", "3*e1 + x[0]"),
    ] {
        assert_eq!(
            read(&format!("minimise: {typed}")).objective_line().unwrap(),
            format!("minimise: {expanded}")
        );
    }
    assert_eq!(read("minimise: a + b - a").names(), ["a", "b"]);
}

#[test]
fn a_doubtful_number_or_heading_earns_a_notice() {
    let notices = |text: &str| (Logic::TEXT.unwrap().read)(text.into()).unwrap().notices;
    assert!(notices("minimise: a + 2e1")[0].starts_with("“2e1” is read as one number"));
    assert_eq!(notices("My bag\nrule: a or b"), ["Line 1, “My bag”, is read as a title."]);
    assert!(notices("bits: a\nminimise: a + 2e1").is_empty());
}

#[test]
fn the_safe_penalty_is_more_than_the_objective_can_change_by() {
    assert_eq!(read("rule: a or b").penalty(), 1.0);
    assert_eq!(read("rule: a or b\nminimise: 3a - 4a*b + 100").penalty(), 8.0);
    assert_eq!(read("rule: a or b\nminimise: 0.003a + 0.001b").penalty(), 0.005);
    assert_eq!(read("rule: a or b\nminimise: 3a\npenalty: 0.5").penalty(), 0.5);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, start) in [
        ("rule: a or", "Line 1: after “or”, write a name"),
        ("\nrule: (a or b", "Line 2: after “b”, write “)”"),
        ("rule: a or b)", "Line 1: a “)” has no “(”"),
        ("rule: a b", "Line 1: after “a”, write an operator"),
        ("rule: a $ b", "Line 1: “$” has no meaning"),
        ("rule: a != b", "Line 1: a sum is compared with"),
        ("rule: a + b", "Line 1: a sum must be compared"),
        ("rule: a = b and c", "Line 1: a rule is a formula or a comparison"),
        ("rule: 1 <= a + b <= 2", "Line 1: a rule makes one comparison"),
        ("rule: 0.5a + b <= 1", "Line 1: a rule takes whole numbers"),
        ("rule: a*b <= 1", "Line 1: a rule cannot multiply"),
        ("rule: exactly 1.5 of a, b", "Line 1: after “exactly”, write a whole number"),
        ("bits: a b\nrule: a or B", "Line 2: “B” is not listed"),
        ("bits: a a\nrule: a", "Line 1: “a” is listed twice"),
        ("minimise: a*b*c", "Line 1: this multiplies three"),
        ("minimise: a + b - 2ab", "Line 1: “ab” could be one variable or a product"),
        ("minimise: 1,5a", "Line 1: after “1”, write"),
        ("minimise: a\nmaximise: b", "Line 2: the objective is given twice"),
        ("minimise: a + b\nxyz", "Line 2: “xyz” is not part of the problem"),
        ("minimse: a + b\nrule: a or b", "Line 1: “minimse: a + b” is not part"),
        ("rule: a or b\npenalty: 0", "Line 2: the penalty must be"),
        ("minimise: 1e999*a", "Line 1: a weight must be"),
        ("not a\nrule: a or b", "Line 1: “not a” is not part"),
        ("a or b c\nrule: a or d", "Line 1: after “b”, write an operator"),
        ("maximise a\nrule: a or d", "Line 1: “maximise a” is not part"),
        ("maximise: 3a + 4b\n + c <= 1", "Line 1: after “c”, write"),
        ("bits: a b", "There is no rule"),
        ("rule: true", "The problem has no variable"),
    ] {
        let error = Logic::from_text(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{text}: {error}");
    }
}

#[test]
fn a_text_past_a_limit_is_refused() {
    let sum = |count| (0..count).map(|it| format!("v{it}_")).collect::<Vec<_>>().join(" + ");
    for (text, part) in [
        (format!("rule: {}a{}", "(".repeat(100_000), ")".repeat(100_000)), "100 deep"),
        (format!("rule: {}a", "!".repeat(100_000)), "100 deep"),
        (format!("minimise: {}a", "(".repeat(100_000)), "100 deep"),
        (format!("minimise: {}", sum(5_001)), "5000 variables"),
        (format!("minimise: ({})^2", sum(1_000)), "250000 terms"),
        (format!("minimise: ((({})^2))", sum(400)), "250000 terms"),
        ("rule: a\n".repeat(25_001), "25000 rules"),
        ("rule: a\n".repeat(2_000_000), "8 MB"),
    ] {
        let error = Logic::from_text(&text).unwrap_err().to_string();
        assert!(error.contains(part), "{error}");
    }
    read(&format!("rule: {}a{}", "(b or ".repeat(100), ")".repeat(100)));
}

#[test]
fn other_texts_are_not_taken_for_logic() {
    for text in ["Rules: standard\n..34\n3412\n2143\n4321", "x|x|x|x", "hello", "not a", "1 = 1"] {
        assert_eq!((Logic::TEXT.unwrap().fit)(text.into()), Fit::No, "{text}");
    }
    assert_eq!((Logic::TEXT.unwrap().fit)("a & (b | ".into()), Fit::Near);
}

#[test]
fn a_rule_that_is_added_may_bring_new_names_and_the_old_ones_keep_their_qubits() {
    let logic = read("maximise: 3a + 4b + 5c\nrule: c + b <= 1");
    assert_eq!(
        logic.with_statement(None, "e or d or a").unwrap().names(),
        ["a", "b", "c", "e", "d"]
    );
    let changed = logic.with_statement(Some(1), "minimise: a - c").unwrap();
    assert_eq!(changed.to_text(), "bits: a b c\nrule: c + b <= 1\nminimise: a - c");
    assert_eq!(logic.with_statement(Some(0), "").unwrap().rule_views().len(), 0);
    let doubt = logic.with_statement(None, "2ab <= 1").unwrap_err();
    assert!(doubt.cause.contains("a*b"), "{doubt}");
}
