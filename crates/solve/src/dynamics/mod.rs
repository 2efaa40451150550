//! Exact quantum dynamics on a QUBO, which adiabatic evolution and QAOA share.

mod energies;
mod levels;
mod plan;
#[cfg(test)]
pub(crate) mod testing;

use crate::figure::FigureId;
pub use levels::{Gap, LevelScan, Levels, LevelsAt};
pub(crate) use plan::{DynamicsPlan, MAX_VARIABLES};

/// A slice of work passes over about this many amplitudes, or over one whole wave if that has more.
const SLICE: usize = 1 << 20;

/// How many passes over a wave make a slice. A small wave is counted as larger, for the fixed costs.
pub(crate) fn passes_per_slice(qubits: usize) -> usize {
    (SLICE >> qubits.max(9)).max(1)
}

pub(crate) const FIGURES: &[FigureId] = &[
    FigureId::Flow,
    FigureId::Likeliest,
    FigureId::DynamicsShots,
    FigureId::Marginals,
    FigureId::Entry,
];
