//! Proofs that a puzzle has no solution.

use serde::{Deserialize, Serialize};

use super::backtracking::searcher;
use crate::{Problem, Search};

/// The search that every run starts with, so that a hopeless one ends at once.
const QUICK_STEPS: u64 = 20_000;
/// About a tenth of a second, where a sampler would spend many seconds in vain.
const PATIENT_STEPS: u64 = 3_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proof {
    /// A fault that shows without a search, in the kind's own words.
    Obstacle(String),
    /// An exact search finished.
    Exhausted,
}

/// A proof that there is no solution, if one is quick to find.
pub fn quick_proof(problem: &dyn Problem) -> Option<Proof> {
    if let Some(obstacle) = problem.obstacle() {
        return Some(Proof::Obstacle(obstacle));
    }
    let steps = if problem.habits().is_often_impossible { PATIENT_STEPS } else { QUICK_STEPS };
    let found = searcher(problem).next_before(steps);
    (found == Search::Exhausted).then_some(Proof::Exhausted)
}
