//! Nothing is skipped or guessed in silence, and limits are named.

use proptest::prelude::*;
use qpuzzle_puzzle::{Fit, Kind, ModelFile};

use crate::{read, reader};

#[track_caller]
fn assert_refused(name: &str, text: &str, expected: &str) {
    assert_ne!((reader(name).fit)(text.into()), Fit::No, "{text}");
    let error = read(name, text).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (name, text, expected) in [
        ("qubo", "p qubo 0 2 1 0\r\n\r\n0 0 one", "Line 3: expected"),
        ("qubo", "p qubo 0 2 1 0\n0 0", "Line 2: expected three"),
        ("qubo", "p qubo 0 2 1 0\n2 2 1", "Line 2: variable 2"),
        ("qubo", "p qubo 0 2 1 0\n0 0 NaN", "Line 2: a weight"),
        ("qubo", "p qubo 0 2 1 0\n0 0 1,500", "Line 2: the comma in “1,500”"),
        ("qubo", "c\np qubo 0 2 2 0\n0 0 1", "Line 2: the header promises 2"),
        ("qubo", "0 0 1\np qubo 0 2 1 0", "Line 1: expected the header"),
        ("bqm-json", "{\"variable_labels\": [],\n\"offset\": oops}", "Line 2"),
        ("bqpjson", "{\"variable_domain\": \"integer\"}", "`boolean` or `spin`"),
        ("coo", "# vartype=INTEGER\n0 0 1", "Line 1: the vartype must be"),
        ("coo", "# vartype=SPIN\n0 0 1\n0 1 2 3", "Line 3: expected only three"),
        ("coo", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 -3", "Matrix Market"),
        ("biqmac", "2 2\n1 1 5", "Line 1: this line promises 2 entries, but only 1"),
        ("biqmac", "2 1\n1 1 5\n1 2 5", "Line 3: this line is past"),
        ("biqmac", "2 1\n0 0 5", "Line 2: variable 0 is out of range"),
        ("mqlib", "2 3\n1 1 5\n1 2 1\n2 1 4", "Line 4: this pair is on line 3"),
        ("orlib", "2\n1 1\n1 1 5", "ends after 1 of its 2"),
        ("dict", "Q = {(0, 0): 1,\n(0, 1): 2 * A}", "Line 2: “* A}”"),
        ("dict", "Q = {(0, 0): 1,", "brackets are closed"),
        ("dict", "Q = {(0, 0): 1}\nQ[(0, 1)] = 2", "paste what it prints"),
        ("dict", "Q = {(0, 0): 1}\nscale = 2", "expected one dictionary"),
        ("dict", "A = {(0, 0): 1}\nB = {(0, 1): 1}", "expected one dictionary"),
        ("dict", "{(0, 0): 1}\n{(0, 1): 1}", "expected one dictionary"),
        ("dict", "{(0, 1, 2): 1}", "not a pair"),
        ("dict", "{(a, b): 1}", "“a” is not a label"),
        ("dict", "{(0, 1): inf}", "not a number"),
        ("dict", "h = {}\nJ = {(0, 0): 1}", "to itself"),
        ("matrix", "-5 2 0\n1 -3\n0 0 1", "Line 2: a QUBO’s matrix is square"),
        ("matrix", "-5 x 0\n1 -3 2\n0 0 1", "Line 1: expected a number, not “x”"),
        ("matrix", "n/a,2,4\n2,-3,1\n4,1,-8", "Line 1: expected a number, not “n/a”"),
        ("matrix", "-5,2\n#REF!,-3", "Line 2: expected a number"),
        ("matrix", "{\"offset\": 3, \"Q\": [[-5, 1], [0, -3]]}", "not part of a plain matrix"),
        ("matrix", "-5;1.234\n0,5;-3", "Line 1: the point in “1.234”"),
        ("matrix", ",a,b\nb,-5,1\na,0,-3", "same labels"),
        ("matrix", "a,a\n-5,1\n0,-3", "Two variables have the label “a”"),
        ("matrix", "labels: a\n-5 1\n0 -3", "1 labels for 2 variables"),
        ("matrix", "sense: up\n-5 1\n0 -3", "Line 1: the sense must be"),
        ("matrix", "[[1. 0. ... 0. 2.]\n ...\n [0. 0. ... 0. 3.]]", "numpy.savetxt"),
        ("matrix", "Q = -np.array([[-5, 1], [0, -3]])", "not part of a plain matrix"),
        ("matrix", "np.array([[-5, 1], [0, -3]]) / 2", "not part of a plain matrix"),
    ] {
        assert_refused(name, text, expected);
    }
}

#[test]
fn limits_are_named() {
    let many_labels: String = (0..30_001).map(|label| format!("{label} {label} -1\n")).collect();
    let many_problems = format!("99\n{}", "30000 1\n1 1 1\n".repeat(99));
    for (name, text) in [
        ("qubo", "p qubo 0 999999999 0 0"),
        ("biqmac", "999999999 1\n1 1 1"),
        ("orlib", &many_problems),
        ("coo", &many_labels),
        ("dict", &format!("Q = {{{}", "(".repeat(100_000))),
        ("matrix", &"-2 ".repeat(4000)),
    ] {
        assert_refused(name, text, "limit");
    }
}

proptest! {
    #[test]
    fn no_text_makes_a_reader_panic(
        text in r#"(-?[0-3]|[ ,;\t\n]|[ ,\n]|[\[\](){}:'"=#.éa]|labels:|sense: max\n|h=|p qubo 0 ){0,30}"#
    ) {
        for reader in ModelFile::FILES {
            (reader.fit)(text.as_str().into());
            let _ = (reader.read)(text.as_str().into());
        }
    }
}
