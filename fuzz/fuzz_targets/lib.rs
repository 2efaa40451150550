//! What the fuzz targets share.

#[path = "../../crates/core/tests/readers/soundness.rs"]
pub mod soundness;

use qpuzzle_core::{Plan, Puzzle, Run, Step};

/// Starts a run and works on it briefly. It may be refused, but it must not panic.
pub fn attempt(run: &Run) {
    let Ok(mut job) = Plan::new(run).and_then(|plan| plan.start_recorded(run.seed())) else {
        return;
    };
    if (0..2).all(|_| matches!(job.advance(), Ok(Step::Working(_)))) {
        job.give_up();
    }
}

/// Large puzzles are only read, to keep the fuzzer quick.
pub fn is_small(run: &Run) -> bool {
    !matches!(&run.puzzle, Puzzle::Tiling(tiling) if tiling.board.squares().count() > 12)
}
