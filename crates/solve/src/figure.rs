//! The figures that a method can declare. `qpuzzle-figures` has one entry for each.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FigureId {
    /// The puzzle with its answer. Every method has this one, whether it declares it or not.
    Answer,

    /// What an exact search took, beside trying every filling.
    Effort,

    // Of an oracle and the states that it marks.
    Amplitudes,
    OracleShots,
    Plane,
    SuccessAgainstIterations,
    Circuit,
    /// One filling on its way through the oracle.
    Trace,
    Estimates,
    /// The threshold of a search for the best answer, as it moves from round to round.
    Rounds,

    /// One entry of the QUBO's matrix, on the puzzle.
    Entry,

    // Of a sampler's run, and of many runs.
    /// A quantum sub-solver's qubits, on their way to a measurement.
    Patch,
    Board,
    Energy,
    Schedule,
    Replicas,
    Chip,
    ChainStrength,
    FinalEnergies,
    WeightRatio,

    // Of a state that evolves under the QUBO's energy.
    Flow,
    Likeliest,
    DynamicsShots,
    Marginals,
    Spectrum,
    SuccessAgainstTime,
    Landscape,
    Descent,
    SuccessAgainstDepth,
}
