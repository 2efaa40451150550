//! Reading model files. Writing them is tested in the core, which sees both directions.

use qpuzzle_puzzle::{Kind, ModelFile, Objective};

fn read(text: &str) -> Result<Vec<ModelFile>, qpuzzle_puzzle::TextError> {
    let fits = |reader: &&qpuzzle_puzzle::Reader<ModelFile>| {
        (reader.fit)(text.into()) == qpuzzle_puzzle::Fit::Sure
    };
    Ok((ModelFile::FILES.iter().find(fits).unwrap().read)(text.into())?.puzzles)
}

/// The energy of a model of two variables at 00, 10, 01 and 11.
fn energies(text: &str) -> [f64; 4] {
    let files = read(text).unwrap();
    let Objective { constant, linear, pairs } = &*files[0].terms;
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|bits| {
        let coupled =
            pairs.iter().map(|&(i, j, weight)| weight * bits[i as usize] * bits[j as usize]);
        constant + linear[0] * bits[0] + linear[1] * bits[1] + coupled.sum::<f64>()
    })
}

#[test]
fn both_triangles_add_up() {
    let text = "c by hand\np qubo 0 2 2 2\n0 0 -2\n1 1 -3\n0 1 1.5\n1 0 15e-1\n";
    assert_eq!(energies(text), [0.0, -2.0, -3.0, -2.0]);
}

#[test]
fn spins_become_bits() {
    let text = r#"{
        "variable_labels": ["c", "a"], "variable_type": "SPIN", "offset": 1,
        "linear_biases": [2, 0],
        "quadratic_head": [0], "quadratic_tail": [1], "quadratic_biases": [-1]
    }"#;
    assert_eq!(energies(text), [-2.0, 4.0, 0.0, 2.0]);
}

#[test]
fn no_line_is_skipped_in_silence() {
    for (text, start) in [
        ("p qubo 0 2 1 0\r\n\r\n0 0 one", "Line 3: expected"),
        ("p qubo 0 2 1 0\n0 0", "Line 2: expected three"),
        ("p qubo 0 2 1 0\n2 2 1", "Line 2: variable 2"),
        ("p qubo 0 2 1 0\n0 0 NaN", "Line 2: a weight"),
        ("c\np qubo 0 2 2 0\n0 0 1", "Line 2: the header promises 2"),
        ("0 0 1\np qubo 0 2 1 0", "Line 1: expected the header"),
        ("p qubo 0 999999999 0 0", "Line 1: the model has 999999999 variables; the limit"),
        ("{\n\"offset\": oops}", "Line 2"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}
