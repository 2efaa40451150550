#![no_main]

use qpuzzle_core::input::{self, Input};
use qpuzzle_core::{Puzzle, Run};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(Input::Puzzles(puzzles)) = input::read(&input::decode(bytes)) else { return };
    for puzzle in puzzles.into_iter().filter(|puzzle| !matches!(puzzle, Puzzle::Model(_))) {
        assert_eq!(puzzle.to_text().parse(), Ok(puzzle.clone()));
        let mut run = Run::new(puzzle);
        if let Ok(link) = run.to_link() {
            assert_eq!(Run::from_link(&link).unwrap().run.puzzle, run.puzzle);
        }
        run.set("solver", "exact").unwrap();
        if qpuzzle_fuzz::is_small(&run) {
            qpuzzle_fuzz::attempt(&run);
        }
    }
});
