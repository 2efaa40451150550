//! A model file that is read and then written again.

mod common;

use common::*;
use qpuzzle_core::Format;
use qpuzzle_core::solve::model::Model;

const BOTH_TRIANGLES: &str = "c by hand\np qubo 0 2 2 2\n0 0 -2\n1 1 -3\n0 1 1.5\n1 0 15e-1\n";

#[test]
fn both_triangles_are_written_as_one() {
    let text = run(BOTH_TRIANGLES, "").export(Format::Qubo).unwrap();
    assert!(text.starts_with("c constant 0"));
    assert!(text.ends_with("p qubo 0 2 2 1\n0 0 -2\n1 1 -3\n0 1 3\n"));
}

#[test]
fn bqm_json_round_trips() {
    let qubo = |text: &str| Model::of(&run(text, "").task()).unwrap().with_offset();
    let written = run(BOTH_TRIANGLES, "").export(Format::BqmJson).unwrap();
    assert_eq!(qubo(&written).terms(), qubo(BOTH_TRIANGLES).terms());
}
