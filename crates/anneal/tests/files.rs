use qpuzzle_anneal::Qubo;
use qpuzzle_anneal::files::{ModelFile, to_bqm_json, to_qubo_text};

const BOTH_TRIANGLES: &str = "c by hand\np qubo 0 2 2 2\n0 0 -2\n1 1 -3\n0 1 1.5\n1 0 15e-1\n";

fn model(text: &str) -> Qubo {
    Qubo::new(text.parse::<ModelFile>().unwrap().terms)
}

#[test]
fn both_triangles_add_up() {
    let model = model(BOTH_TRIANGLES);
    assert_eq!(
        [&[][..], &[0], &[1], &[0, 1]].map(|ones| model.energy(ones)),
        [0.0, -2.0, -3.0, -2.0]
    );
    let text = to_qubo_text(&model, &[]).unwrap();
    assert!(text.starts_with("c constant 0"));
    assert!(text.ends_with("p qubo 0 2 2 1\n0 0 -2\n1 1 -3\n0 1 3\n"));
}

#[test]
fn bqm_json_round_trips() {
    let original = model(BOTH_TRIANGLES);
    assert_eq!(model(&to_bqm_json(&original).unwrap()).terms(), original.terms());
}

#[test]
fn spins_become_bits() {
    let model = model(
        r#"{"variable_labels": ["c", "a"], "variable_type": "SPIN", "offset": 1, "linear_biases": [2, 0],
            "quadratic_head": [0], "quadratic_tail": [1], "quadratic_biases": [-1]}"#,
    );
    assert_eq!(
        [&[][..], &[0], &[1], &[0, 1]].map(|ones| model.energy(ones)),
        [-2.0, 4.0, 0.0, 2.0]
    );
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
        let error = text.parse::<ModelFile>().unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}
