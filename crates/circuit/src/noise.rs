//! Gate noise, one random history at a time, and readout error.

use crate::{Gate, Op, State};

/// Depolarises each qubit of a gate that was just applied, with `probability`.
///
/// A depolarised qubit gets I, X, Y or Z at random. `uniform` draws from [0, 1).
pub fn depolarise(
    state: &mut State,
    gate: &Gate,
    probability: f64,
    uniform: &mut impl FnMut() -> f64,
) {
    for qubit in gate.qubits() {
        if uniform() < probability {
            // Y is X and Z together, up to a global phase.
            for op in [Op::X, Op::Z] {
                if uniform() < 0.5 {
                    state.apply(&op.on(qubit));
                }
            }
        }
    }
}

/// Turns the probabilities of outcomes into those seen when each bit is misread with `error`.
pub fn misread(probabilities: &mut [f64], error: f64) {
    for bit in (0..probabilities.len().trailing_zeros()).map(|place| 1 << place) {
        for block in probabilities.chunks_mut(2 * bit) {
            let (zeros, ones) = block.split_at_mut(bit);
            for (zero, one) in zeros.iter_mut().zip(ones) {
                let moved = error * (*one - *zero);
                *zero += moved;
                *one -= moved;
            }
        }
    }
}
