//! Each format gives the function that its makers define.

use qpuzzle_puzzle::{Sense, Source};

use crate::{chosen, labels, model, read, reader, values};

/// -2a - 3b + 1.5ab at 00, 10, 01 and 11.
const TWO_BITS: [f64; 4] = [0.0, -2.0, -3.0, -3.5];
/// 1 + 2a - ab over spins, from (-1, -1) on.
const TWO_SPINS: [f64; 4] = [-2.0, 4.0, 0.0, 2.0];

/// The text as other editors and systems save it.
fn as_saved(text: &str) -> [String; 6] {
    [
        text.into(),
        format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n\n"),
        text.replace(' ', "\u{a0}"),
        format!("This is my own small model\n{text}"),
    ]
}

#[test]
fn every_spelling_of_one_model_gives_its_values() {
    for (name, text) in [
        ("qubo", "c by hand\np qubo 0 2 2 2\n0 0 -2\n1 1 -3\n0 1 1\n1 0 5e-1"),
        ("qubo", "C by hand\nP QUBO 0 2 2 1\n0 0 -2 first\n1\t1\t−3\n0 1 1,5 both"),
        ("coo", "# vartype=BINARY\n4 4 -2.000000\n9 9 -3.000000\n4 9 1.500000"),
        ("coo", "i,j,weight\n0,0,-2\n1,1,-3\n0,1,1\n1,0,0.5"),
        ("orlib", "1\n2 3\n1 1 -2\n2 2 -3\n1 2 0.75"),
        (
            "dict",
            "Q = {('a', 'a'): -2, ('b', 'b'): -3,\n     ('a', 'b'): 1, ('b', 'a'): .5,}  # done",
        ),
        ("dict", "defaultdict(<class 'int'>, {(1, 1): -3, (0, 0): -2, (0, 1): np.float64(1.5)})"),
        ("dict", "import dimod\nq = {(‘a’, ‘a’): −2, (“b”, “b”): -3, ('a', 'b'): 1.5}"),
        ("dict", "({((0, 'x'), (0, 'x')): -2, (7, 7): -3, (7, (0, 'x')): 1.5}, 0.0)"),
        ("dict", r#"{"(0, 0)": -2, "(1, 1)": -3, "(0, 1)": 1.5}"#),
        ("dict", "BinaryQuadraticModel({'a': -2.0, 'b': -3.0}, {('b', 'a'): 1.5}, 0.0, 'BINARY')"),
        ("matrix", "-2,0.75\n0.75,-3"),
        ("matrix", "\"-2\",\"1,5\"\n\"0\",\"-3\""),
        ("matrix", "-2.000e+00 1.500e+00\n0.000e+00 -3.000e+00"),
        ("matrix", "sep=;\n-2;1,500\n0;-3\n;"),
        ("matrix", "-2\t1,5\n\t-3"),
        ("matrix", ",,,\n,-2,1.5,\n,0,-3,"),
        ("matrix", "2\n-2 1.5\n0 -3"),
        ("matrix", "[[-2.   1.5]\n [ 0.\n  -3. ]]"),
        ("matrix", "array([[-2. ,  1.5],\n       [ 0. , -3. ]], dtype=float32)"),
        ("matrix", "import numpy as np\nQ = np.array([\n  [-2, 1.5],\n  [0, np.float64(-3)],\n])"),
        ("matrix", "{\"Q\": [[-２, 1.5], [0, -3]]}"),
        ("matrix", "[-2, 1.5]\n[0, -3]"),
        ("matrix", "Q = [-2 1.5; 0 -3];"),
        ("matrix", "Q = [-2, 1.5\n0, -3]"),
        ("matrix", "Q =\n\n   -2.0000    1.5000\n         0   -3.0000"),
    ] {
        for saved in as_saved(text) {
            assert_eq!(values(&model(name, &saved)), TWO_BITS, "{saved}");
        }
    }
}

#[test]
fn a_matrix_may_name_its_rows_and_columns() {
    for (text, expected) in [
        (",a,b\na,-2,1.5\nb,0,-3", r#""a" "b""#),
        ("name;x[0];x y\nx[0];-2;1,5\nx y;0;-3", r#""x[0]" "x y""#),
        ("a,\"b, c\"\n-2,1.5\n0,-3", r#""a" "b, c""#),
        ("a -2 1.5\nb 0 -3", r#""a" "b""#),
        ("     a    b\na -2.0  1.5\nb  0.0 -3.0", r#""a" "b""#),
        (",a,b\n0,-2,1.5\n1,0,-3", r#""a" "b""#),
        (",0,1\n0,-2,1.5\n1,0,-3", "0 1"),
        ("0,1\n-2,1.5\n0,-3", "0 1"),
        ("labels: a, ('x', 1)\n-2 1.5\n0 -3", r#""a" ["x",1]"#),
    ] {
        for saved in as_saved(text) {
            let model =
                model("matrix", &saved.replace("x\u{a0}y", "x y").replace("b,\u{a0}c", "b, c"));
            assert_eq!(
                (values(&model), labels(&model)),
                (TWO_BITS.into(), expected.into()),
                "{saved}"
            );
        }
    }
}

#[test]
fn empty_cells_are_zeros_even_where_they_fill_a_row() {
    let contents = read("matrix", ",-1,2\n,,4\n,,").unwrap();
    assert_eq!(values(&contents.puzzles[0]), [0.0, 0.0, 0.0, -1.0, 0.0, 2.0, 4.0, 5.0]);
    assert_eq!(contents.notices.len(), 1);
}

#[test]
fn spins_keep_their_values_and_labels() {
    let json = r#"{
        "variable_labels": ["c", "a"], "variable_type": "SPIN", "offset": 1, "linear_biases": [2, 0],
        "quadratic_head": [0], "quadratic_tail": [1], "quadratic_biases": [-1]
    }"#;
    let bqpjson = r#"{
        "variable_ids": [8, 3], "variable_domain": "spin", "scale": 0.5, "offset": 2,
        "linear_terms": [{"id": 8, "coeff": 4}],
        "quadratic_terms": [{"id_tail": 3, "id_head": 8, "coeff": -2}]
    }"#;
    for (name, text, expected) in [
        ("bqm-json", json, r#""c" "a""#),
        ("bqpjson", bqpjson, "8 3"),
        ("coo", "# vartype=SPIN\noffset: 1\n3 3 2.000000\n3 8 -1.000000", "3 8"),
        ("dict", "J = {('c', 'a'): -1}\nh = {'c': 2}\noffset = 1", r#""c" "a""#),
        ("dict", "h, J, offset = [2, 0], {(0, 1): -1}, 1", "0 1"),
        ("dict", "({'c': 2.0, 'a': 0.0}, {('a', 'c'): -1.0}, np.float64(1.0))", r#""c" "a""#),
        ("matrix", "Vartype: Spin\nOffset: 1\n2 -1\n0 0", ""),
    ] {
        let model = model(name, text);
        assert!(model.spins, "{text}");
        assert_eq!((values(&model), labels(&model)), (TWO_SPINS.into(), expected.into()), "{text}");
    }
}

#[test]
fn a_repeated_key_counts_once_as_in_python() {
    let contents = read("dict", "{(0, 0): -2, (0, 1): 9, (1, 1): -3, (0, 1): 1.5}").unwrap();
    assert_eq!(values(&contents.puzzles[0]), TWO_BITS);
    assert!(contents.notices[0].contains("last value"));
}

#[test]
fn the_benchmark_libraries_differ_in_their_sense() {
    let text = "# a comment\n2 3\n1 1 -2\n1 2 0.75\n2 2 -3";
    assert_eq!(chosen(text.into()), ["biqmac", "mqlib"]);
    for (name, sense) in [("biqmac", Sense::Minimise), ("mqlib", Sense::Maximise)] {
        let model = read(name, text).unwrap().puzzles.remove(0);
        assert_eq!(
            (model.sense, values(&model), labels(&model)),
            (sense, TWO_BITS.into(), "1 2".into())
        );
    }
    let several = read("orlib", " 2 \n 1 1 \n 1 1 5 \n 2 1 \n 1 2 -4 ").unwrap().puzzles;
    assert!(several.iter().all(|model| model.sense == Sense::Maximise));
    assert_eq!(
        several.iter().map(values).collect::<Vec<_>>(),
        [vec![0.0, 5.0], vec![0.0, 0.0, 0.0, -8.0]]
    );
}

#[test]
fn a_pair_in_both_triangles_of_a_symmetric_matrix_is_not_doubled_twice() {
    let contents = read("biqmac", "2 4\n1 1 -2\n1 2 0.75\n2 1 0.75\n2 2 -3").unwrap();
    assert_eq!(values(&contents.puzzles[0]), TWO_BITS);
    assert_eq!(contents.notices.len(), 1);
}

#[test]
fn the_constant_of_our_own_export_is_in_the_objective_but_not_the_energy() {
    let model = model("qubo", "c constant 12 (add it to every energy)\np qubo 0 1 1 0\n0 0 -7");
    assert_eq!((values(&model), model.terms.constant), (vec![12.0, 5.0], 0.0));
    let prose = crate::model("qubo", "c constant 12 was dropped\np qubo 0 1 1 0\n0 0 -7");
    assert_eq!(values(&prose), [0.0, -7.0]);
}

#[test]
fn other_kinds_keep_their_texts() {
    for text in [
        "0 0 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1",
        "0 0 3 4\n3 5 1 2\n2 1 4 3\n4 3 2 1",
        "[[-1, -1, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]",
        "{\"puzzle\": [[0, 2], [1, 0]]}",
        "530 070 000\n600 195 000\n098 000 060\n800 060 003",
        "1 1 1\n1 0 1\n1 1 1",
        "3 2\n1 2 7\n2 3 -4",
        "marked: {101, 110}",
        "1234",
    ] {
        assert_eq!(chosen(text.into()), [""; 0], "{text}");
    }
}

#[test]
fn three_lines_of_three_may_be_a_list_or_a_matrix() {
    let text = "0 0 -2\n1 1 -3\n0 1 1.5";
    assert_eq!(chosen(text.into()), ["coo", "matrix"]);
    assert_eq!(chosen(format!("sense: minimise\n{text}").as_str().into()), ["matrix"]);
}

/// dimod 0.12 wrote both, from `BQM({"c": 2, ("x", 1): 0}, {("c", ("x", 1)): -1}, 1, "SPIN")`.
const BINARY_FILES: [&[u8]; 2] =
    [include_bytes!("version-1-float32.bqm"), include_bytes!("version-2-float64.bqm")];

#[test]
fn dimods_binary_files_are_read_whole_or_not_at_all() {
    for bytes in BINARY_FILES {
        let read = |bytes| (reader("bqm").read)(Source { bytes, text: "" });
        assert_eq!(chosen(Source { bytes, text: "" }), ["bqm"]);
        let model = read(bytes).unwrap().puzzles.remove(0);
        assert_eq!((values(&model), labels(&model)), (TWO_SPINS.into(), r#""c" ["x",1]"#.into()));
        assert!((0..bytes.len()).all(|end| read(&bytes[..end]).is_err()));
    }
}
