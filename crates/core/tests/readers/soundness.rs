//! What must hold of anything that a reader gives. The fuzz target `readers` checks the same.

use qpuzzle_core::input::{self, Collection, Hints};
use qpuzzle_core::puzzles::Source;
use qpuzzle_core::{Puzzle, Run};

/// A few puzzles stand for a collection.
const CHECKED_PUZZLES: usize = 3;

/// Reads the bytes in a format, or in whichever fits. They may be refused, but must not cause a panic.
pub fn sound_puzzles(bytes: &[u8], format: Option<&str>) -> Vec<Puzzle> {
    let hints = Hints { read_as: format.map(String::from), colours: Some(3), maximise: false };
    let whole = input::puzzles(Source { bytes, text: &input::decode(bytes) }, &hints);
    assert!(!whole.as_ref().is_ok_and(|found| found.puzzles.is_empty()), "no puzzle and no error");
    let whole = whole.into_iter().flat_map(|found| found.puzzles).take(CHECKED_PUZZLES);
    let by_lines = Collection::of(bytes.to_vec(), &hints).into_iter().flatten().flatten();
    let puzzles: Vec<_> = whole.chain(by_lines.map(|it| it.puzzle).take(CHECKED_PUZZLES)).collect();
    puzzles.iter().for_each(assert_sound);
    puzzles
}

pub fn assert_sound(puzzle: &Puzzle) {
    assert_eq!(puzzle.check(), Ok(()), "{puzzle:?}");
    // A large puzzle has no link, and a model has no text.
    if let Ok(link) = Run::new(puzzle.clone()).to_link() {
        assert_eq!(Run::from_link(&link).map(|opened| opened.run.puzzle).as_ref(), Ok(puzzle));
    }
    let text = puzzle.to_text();
    if !text.is_empty() && text.len() <= input::MAX_TEXT_BYTES {
        assert_eq!(text.parse().as_ref(), Ok(puzzle), "{text}");
    }
}
