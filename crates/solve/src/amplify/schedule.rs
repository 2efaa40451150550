//! Choosing the number of iterations without knowing the number of solutions.

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::amplification::{Rotation, counting_circuit};
use qpuzzle_circuit::{OutOfMemory, State};

use crate::oracle::Oracle;
use crate::report::grover::{Counting, Try};
use crate::shots;

/// The factor by which "Tight bounds on quantum searching" widens the range after a miss.
const GROWTH: f64 = 1.2;
/// Misses in the widest range, after which the random schedule gives up.
const MAX_WIDEST_TRIES: u32 = 40;
const MAX_COUNTING_BITS: usize = 20;
/// Up to this many qubits in all, the counting circuit itself is run.
const MAX_COUNTING_CIRCUIT_QUBITS: usize = 15;

/// Measures a state in which the sorted `marked` states share the probability `success` evenly.
pub(super) fn measure(qubits: usize, marked: &[u64], success: f64, rng: &mut Rng) -> u64 {
    let others = (1_u64 << qubits) - marked.len() as u64;
    if !marked.is_empty() && (rng.uniform() < success || others == 0) {
        return marked[rng.below(marked.len())];
    }
    unmarked_state((rng.uniform() * others as f64) as u64, marked)
}

/// The state that has `place` unmarked ones before it, by a binary search for the marked ones.
fn unmarked_state(place: u64, marked: &[u64]) -> u64 {
    let mut before = 0..marked.len();
    while !before.is_empty() {
        let middle = before.start + before.len() / 2;
        let unmarked_before_middle = marked[middle] - middle as u64;
        if unmarked_before_middle <= place {
            before.start = middle + 1;
        } else {
            before.end = middle;
        }
    }
    place + before.start as u64
}

/// The range from which a try draws its iterations. It widens after each draw, up to √N.
pub(super) struct Widening {
    range: f64,
    widest: f64,
}

impl Widening {
    pub fn new(rotation: Rotation) -> Self {
        Self { range: 1.0, widest: rotation.states().sqrt() }
    }

    /// The next try's iterations are below this.
    pub fn bound(&self) -> u32 {
        self.range.ceil() as u32
    }

    pub fn draw(&mut self, rng: &mut Rng) -> u32 {
        let iterations = rng.below(self.bound() as usize) as u32;
        self.range = (self.range * GROWTH).min(self.widest);
        iterations
    }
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
    let mut tries = Vec::new();
    let mut widening = Widening::new(rotation);
    let mut at_widest = 0;
    while at_widest < MAX_WIDEST_TRIES && tries.last().is_none_or(|last: &Try| !last.is_valid) {
        at_widest += u32::from(widening.range >= widening.widest);
        let bound = widening.bound();
        let iterations = widening.draw(rng);
        let state = measure(qubits, marked, rotation.success(iterations.into()), rng);
        tries.push(Try { bound, iterations, state, is_valid: is_valid(state) });
    }
    tries
}

pub(super) fn count(
    oracle: &Oracle,
    rotation: Rotation,
    shots: u32,
    rng: &mut Rng,
) -> Result<Counting, OutOfMemory> {
    let bits =
        (rotation.qubits.div_ceil(2) + 4).min(MAX_COUNTING_BITS.max(rotation.qubits / 2 + 2));
    let qubits = bits + oracle.wires.len();
    let gate_by_gate = qubits <= MAX_COUNTING_CIRCUIT_QUBITS && rotation.qubits > 0;
    let probabilities = if gate_by_gate {
        let mut state = State::basis(qubits, 0)?;
        counting_circuit(bits, &oracle.setup(), &oracle.iteration())
            .iter()
            .for_each(|gate| state.apply(gate));
        state.probabilities(bits)
    } else {
        rotation.counting_probabilities(bits)
    };
    let readings = shots::draw(probabilities.into_iter(), shots, rng);
    let estimate = |&reading: &u64| rotation.estimate(bits, reading as usize).round() as u64;
    let mut estimates = shots::tally(readings.iter().map(estimate).collect());
    let estimate = estimates.first().map_or(0, |commonest| commonest.outcome);
    tiny_sort::stable::sort_by_key(&mut estimates, |tally| tally.outcome);
    Ok(Counting { bits, gate_by_gate, estimates, estimate })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unmarked_states_are_found_by_their_place() {
        for set in 0..256_u64 {
            let (marked, others): (Vec<u64>, Vec<u64>) = (0..8).partition(|at| set >> at & 1 == 1);
            let found = (0..others.len() as u64).map(|place| unmarked_state(place, &marked));
            assert_eq!(found.collect::<Vec<_>>(), others);
        }
    }
}
