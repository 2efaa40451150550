//! What the tests of annealing and QAOA share.

use std::sync::Arc;

use qpuzzle_puzzle::Tiling;

use super::{DynamicsPlan, passes_per_slice};
use crate::finding::Finding;
use crate::parameter::Settings;
use crate::refusal::Refusal;
use crate::task::Task;
use crate::work::Advance;

/// A tiling of 12 qubits.
pub fn ring(settings: Settings) -> Arc<DynamicsPlan> {
    let ring: Tiling = "###\n#.#\n###\npieces: I3 x2, O1 x2".parse().unwrap();
    Arc::new(DynamicsPlan::new(Task::new(Arc::new(ring), settings, 0), true).unwrap())
}

pub struct SlicedRun {
    pub finding: Finding,
    pub slices: usize,
}

pub fn run_in_slices(mut advance: impl FnMut() -> Result<Advance, Refusal>) -> SlicedRun {
    let mut slices = 0;
    loop {
        slices += 1;
        if let Advance::Done(finding) = advance().unwrap() {
            return SlicedRun { finding: *finding, slices };
        }
    }
}

#[test]
fn a_slice_of_a_large_wave_is_one_pass() {
    assert!((20..=24).all(|qubits| passes_per_slice(qubits) == 1));
}
