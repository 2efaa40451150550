//! What a run says about an oracle that the user wrote.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::oracle::Oracle;

/// How a circuit fared in its check. Of the faults, the first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Correct,
    Unreadable,
    /// It changes or mixes the search bits.
    NotAnOracle,
    Wrong,
    /// Its marks are right, but it leaves scratch qubits set or entangled.
    DirtyScratch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnOracle {
    pub verdict: Verdict,
    /// Our own checks of the rules, which can say why a state is no solution.
    pub rules: Arc<Oracle>,
    /// With an objective, only the answers that are at least this good count as solutions.
    pub threshold: Option<f64>,
    /// The solutions whose sign it does not flip.
    pub missed: u64,
}
