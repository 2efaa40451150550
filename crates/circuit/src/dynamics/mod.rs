//! Evolution under a diagonal cost H and a mixer of X rotations: annealing, QAOA and spectra.

mod spectrum;
mod wave;

pub use spectrum::Spectrum;
pub use wave::Wave;

/// A cost for each basis state. States of equal cost share a level, so a phase is worked out once
/// for each level and not once for each state.
#[derive(Clone, Debug)]
pub struct Diagonal {
    pub levels: Vec<f64>,
    pub level_of: Vec<u32>,
}

impl Diagonal {
    pub fn qubits(&self) -> usize {
        self.level_of.len().ilog2() as usize
    }

    pub fn energy(&self, state: usize) -> f64 {
        self.levels[self.level_of[state] as usize]
    }

    /// The lowest and highest cost.
    pub fn range(&self) -> [f64; 2] {
        let levels = || self.levels.iter().copied();
        [levels().fold(f64::INFINITY, f64::min), levels().fold(f64::NEG_INFINITY, f64::max)]
    }
}
