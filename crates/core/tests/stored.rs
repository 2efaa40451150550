//! What users may have stored. Never change the files in tests/formats: add new ones.

use qpuzzle_core::input::{self, Input};
use qpuzzle_core::{Puzzle, Run, Status};
use serde_json::Value;

#[test]
fn version_1_links_open_whole() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../../tests/formats/links-1.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let mut expected = Run::new(case["puzzle"].as_str().unwrap().parse().unwrap());
        for (key, value) in case["settings"].as_object().unwrap() {
            expected.set(key, value.as_str().unwrap()).unwrap();
        }
        let opened = Run::from_link(case["link"].as_str().unwrap()).unwrap().run;
        assert_eq!((&opened.puzzle, opened.resolved()), (&expected.puzzle, expected.resolved()));
    }
}

#[test]
fn puzzle_files_keep_their_meaning() {
    let sudoku: Puzzle = include_str!("../../../tests/formats/sudoku-1.txt").parse().unwrap();
    assert_eq!(sudoku.to_text(), "..34\n3.1.\n2..3\n43..");
    let puzzle: Puzzle = include_str!("../../../tests/formats/tiling-1.txt").parse().unwrap();
    let tiling = puzzle.as_tiling().unwrap();
    let pieces: Vec<_> =
        tiling.pieces.iter().map(|p| (p.name.as_str(), p.shape.cells().len(), p.copies)).collect();
    assert_eq!(pieces, [("L4", 4, 1), ("I2", 2, 2), ("Hook", 3, 1)]);
    assert_eq!((tiling.board.cells().count(), tiling.flips, tiling.rotations), (11, false, true));
    assert_eq!(tiling.describe(&tiling.pins[0]), "L4 on r1c1 r2c1 r3c1 r3c2");
}

#[test]
fn a_version_1_result_opens_whole() {
    let text = include_str!("../../../tests/formats/result-1.json");
    let Input::Result(saved) = input::read(text).unwrap() else { panic!("not a result") };
    let (run, outcome) = *saved;
    assert_eq!(
        (run.puzzle, outcome.status),
        (Run::preset("tiny-8").unwrap().puzzle, Status::Solved)
    );
    let stored: Value = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_value(outcome.receipt()).unwrap(), stored["receipt"]);
}
