#![no_main]

use qpuzzle_core::{Format, Puzzle, Run, input};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(puzzle @ Puzzle::Model(_)) = input::decode(bytes).parse() else { return };
    let mut run = Run::new(puzzle);
    run.set("max-steps", "20").unwrap();
    for solver in ["tabu", "sa", "sqa"] {
        run.set("solver", solver).unwrap();
        qpuzzle_fuzz::attempt(&run);
    }
    for format in [Format::Qubo, Format::BqmJson] {
        let _ = run.export(format);
    }
});
