//! Evolution under a diagonal cost H and a mixer of X rotations: annealing, QAOA and spectra.

mod census;
mod diagonal;
mod level_table;
mod mixer;
mod plane;
mod rows;
mod slopes;
mod spectrum;
#[cfg(test)]
mod tests;
mod wave;

pub use census::{Census, Chance};
pub use diagonal::Diagonal;
pub use level_table::LevelTable;
pub use spectrum::Spectrum;
pub use wave::{Start, Turn, Wave};

/// Sums run in this many lanes on every CPU, so that all get the same result.
const LANES: usize = 1 << LANE_BITS;
const LANE_BITS: usize = 3;
/// A row is this many consecutive states, or all of them if there are fewer.
const ROW: usize = 1 << ROW_BITS;
const ROW_BITS: usize = 8;

type Lanes = [f64; LANES];
