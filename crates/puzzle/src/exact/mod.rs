//! The classical exact search: for a solution, the best one, their number, or a proof of none.

mod backtracking;
mod bit_search;
mod count;
mod deduction;
mod optimiser;
mod outlook;
mod proof;
mod tree;

pub(crate) use backtracking::is_quickly_listed;
pub use backtracking::{RuleSearch, searcher};
pub use bit_search::BitSearch;
pub(crate) use count::STEPS_PER_SOLUTION;
pub use count::{Census, Count, Counter, Shortage};
pub use num_bigint::BigUint;
pub use optimiser::{Best, Optimiser, Ties, quick_optimum};
pub use proof::{Proof, quick_proof};

/// The steps that are enough for every pentomino rectangle, in some seconds.
pub const FULL_BUDGET: u64 = 300_000_000;
