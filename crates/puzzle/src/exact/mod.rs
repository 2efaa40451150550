//! The classical exact search: for a solution, for their number, or for a proof of none.

mod backtracking;
mod count;
mod proof;

pub use backtracking::{RuleSearch, searcher};
pub use count::{Count, Counter};
pub use proof::{Proof, quick_proof};

/// The steps that are enough for every pentomino rectangle, in some seconds.
pub const FULL_BUDGET: u64 = 300_000_000;
