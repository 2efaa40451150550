//! Choosing the number of iterations without knowing the number of solutions.

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::State;
use qpuzzle_circuit::amplification::{Rotation, counting_circuit};
use serde::{Deserialize, Serialize};

use super::oracle::Oracle;
use crate::Error;

/// The factor by which "Tight bounds on quantum searching" widens the range after a miss.
const GROWTH: f64 = 1.2;
const MAX_COUNTING_BITS: usize = 20;
/// Up to this many qubits in all, the counting circuit itself is run.
const MAX_COUNTING_CIRCUIT_QUBITS: usize = 15;

/// One round of the randomised schedule: iterate, measure once, check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    /// The iterations were drawn from below this.
    pub bound: u32,
    pub iterations: u32,
    pub state: u64,
    pub is_valid: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counting {
    pub bits: usize,
    pub gate_by_gate: bool,
    /// Each estimate of the number of solutions, rounded, with its shots; ascending.
    pub estimates: Vec<(u64, u32)>,
    /// The commonest.
    pub estimate: u64,
}

/// Measures a state in which the sorted `marked` states share the probability `success` evenly.
pub(super) fn measure(qubits: usize, marked: &[u64], success: f64, rng: &mut Rng) -> u64 {
    let others = (1_u64 << qubits) - marked.len() as u64;
    if !marked.is_empty() && (rng.uniform() < success || others == 0) {
        return marked[rng.below(marked.len())];
    }
    let mut state = (rng.uniform() * others as f64) as u64;
    for &skipped in marked {
        if skipped > state {
            break;
        }
        state += 1;
    }
    state
}

/// The schedule of Boyer, Brassard, Høyer and Tapp. It gives up where a solution, if there were
/// one, would all but surely have shown.
pub(super) fn random_tries(
    qubits: usize,
    marked: &[u64],
    is_valid: impl Fn(u64) -> bool,
    rng: &mut Rng,
) -> Vec<Try> {
    let rotation = Rotation { qubits, marked: marked.len() as u64 };
    let widest = rotation.states().sqrt();
    let (mut tries, mut range, mut at_widest) = (Vec::new(), 1.0_f64, 0);
    while at_widest < 40 && tries.last().is_none_or(|last: &Try| !last.is_valid) {
        let bound = range.ceil() as u32;
        let iterations = rng.below(bound as usize) as u32;
        let state = measure(qubits, marked, rotation.success(iterations.into()), rng);
        tries.push(Try { bound, iterations, state, is_valid: is_valid(state) });
        at_widest += u32::from(range >= widest);
        range = (range * GROWTH).min(widest);
    }
    tries
}

pub(super) fn count(
    oracle: &Oracle,
    rotation: Rotation,
    shots: u32,
    rng: &mut Rng,
) -> Result<Counting, Error> {
    let bits =
        (rotation.qubits.div_ceil(2) + 4).min(MAX_COUNTING_BITS.max(rotation.qubits / 2 + 2));
    let qubits = bits + oracle.wires.len();
    let gate_by_gate = qubits <= MAX_COUNTING_CIRCUIT_QUBITS && rotation.qubits > 0;
    let probabilities = if gate_by_gate {
        let mut state = State::basis(qubits, 0)?;
        counting_circuit(bits, &oracle.setup(), &oracle.halves().concat())
            .iter()
            .for_each(|gate| state.apply(gate));
        state.probabilities(bits)
    } else {
        rotation.counting_probabilities(bits)
    };
    let readings = crate::shots::draw(probabilities.into_iter(), shots, rng);
    let estimate = |&reading: &u64| rotation.estimate(bits, reading as usize).round() as u64;
    let mut estimates = crate::shots::tally(readings.iter().map(estimate).collect());
    let estimate = estimates.first().map_or(0, |commonest| commonest.0);
    tiny_sort::stable::sort(&mut estimates);
    Ok(Counting { bits, gate_by_gate, estimates, estimate })
}
