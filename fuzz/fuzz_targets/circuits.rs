#![no_main]

use std::sync::LazyLock;

use qpuzzle_core::check::Examiner;
use qpuzzle_core::{Format, Run};

static RUN: LazyLock<Run> =
    LazyLock::new(|| Run::new("rule: a xor b\nrule: b or c".parse().unwrap()));
static EXAMINER: LazyLock<Examiner> = LazyLock::new(|| Examiner::new(&RUN).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let inspection = EXAMINER.inspect(Some(text), None);
    // A wide circuit may take its whole budget, which finds nothing new.
    if (1..12).contains(&inspection.wires.len()) && inspection.gate_count < 500 {
        let mut run = RUN.clone();
        run.set("oracle", "yours").unwrap();
        run.set("oracle-text", text).unwrap();
        let _ = run.solve();
        let _ = run.export(Format::Qasm2);
    }
});
