//! Counting a puzzle's solutions.

pub use qpuzzle_puzzle::exact::{BigUint, Count, Counter, FULL_BUDGET, Shortage};

use crate::error::Error;
use crate::puzzle::Puzzle;

/// Enough to count every preset's solutions, and short enough to wait for.
pub const BRIEF_BUDGET: u64 = FULL_BUDGET / 6;

pub fn counter(puzzle: &Puzzle, budget: u64) -> Result<Counter, Error> {
    puzzle.check()?;
    Ok(puzzle.counter(budget))
}
