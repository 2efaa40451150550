#![no_main]

use qpuzzle_core::Run;
use qpuzzle_fuzz::soundness::sound_puzzles;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for puzzle in sound_puzzles(bytes, None) {
        let mut run = Run::new(puzzle);
        run.set("solver", "exact").unwrap();
        if qpuzzle_fuzz::is_small(&run) {
            qpuzzle_fuzz::attempt(&run);
        }
    }
});
