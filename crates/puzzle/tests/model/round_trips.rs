//! A model comes back the same from its link and from its editable text.

use proptest::collection::vec;
use proptest::prelude::*;
use qpuzzle_puzzle::{Kind, ModelFile, Objective, Sense};
use serde_json::{Value, json};

use crate::model;

fn label() -> impl Strategy<Value = Value> {
    let text = r#"[a-z0-9 ,;#:'"\\\[\n\u{0}é😀]{0,4}|None|sense"#.prop_map(Value::from);
    prop_oneof![text.clone(), (-9..9).prop_map(Value::from), text.prop_map(|text| json!([text, 1]))]
}

/// Weights are as people type them, with up to two decimals.
fn any_model(size: usize) -> impl Strategy<Value = ModelFile> {
    let weights =
        vec((-999..999).prop_map(|hundredths| f64::from(hundredths) / 100.0), size * size + 2);
    let labels = proptest::option::of(vec(label(), size));
    (weights, labels, any::<[bool; 2]>()).prop_map(
        move |(weights, labels, [spins, is_maximised])| {
            let above = (0..size).flat_map(|i| (i + 1..size).map(move |j| (i, j)));
            let stated = Objective {
                constant: weights[size * size],
                linear: (0..size).map(|i| weights[i * size + i]).collect(),
                pairs: above.map(|(i, j)| (i as u32, j as u32, weights[i * size + j])).collect(),
            };
            let are_distinct = |all: &Vec<Value>| (1..size).all(|i| !all[..i].contains(&all[i]));
            let labels =
                labels.filter(are_distinct).map(|all| all.iter().map(Value::to_string).collect());
            let plain = ModelFile::from_terms(stated, spins);
            let model = ModelFile { labels, shift: weights[size * size + 1], ..plain };
            model.with_sense(if is_maximised { Sense::Maximise } else { Sense::Minimise })
        },
    )
}

proptest! {
    #[test]
    fn a_model_survives_its_link_and_its_text(original in (1..6_usize).prop_flat_map(any_model)) {
        prop_assert_eq!(&ModelFile::unpack(original.pack().unwrap()).unwrap(), &original);
        prop_assert_eq!(model("matrix", &original.editable_text().unwrap()), original);
    }
}

#[test]
fn the_editable_text_has_the_users_own_weights() {
    let ising = model(
        "dict",
        "sense: max\nh = {'a': 0.1, 'b c': 0}\nJ = {('a', 'b c'): 0.7}\noffset = 0.3",
    );
    let expected =
        "sense: maximise\nvartype: spin\nlabels: a, \"b c\"\noffset: 0.3\n0.1 0.7\n  0   0";
    assert_eq!(ising.editable_text().unwrap(), expected);
}
