//! Why a method cannot take a task. The core words each of these, with a way round it.

use std::sync::Arc;

use qpuzzle_anneal::Qubo;
use qpuzzle_circuit::OutOfMemory;

use crate::unchecked::Unchecked;

#[derive(Clone, Debug)]
pub enum Refusal {
    OutOfMemory(OutOfMemory),
    /// A heavy task was given to the page's first module. That is a fault of ours.
    NotLoaded,

    // QUBOs.
    TooManyPairs {
        pairs: u64,
        limit: u64,
    },
    WeightsTooFarApart {
        rule: String,
    },

    // Oracles.
    TooManySearchQubits {
        qubits: usize,
        limit: usize,
        is_amplified: bool,
    },
    TooManyMarked {
        limit: usize,
    },
    /// The exact search that counts the marked states ran out of budget.
    SolutionsNotListed,
    TooManyIterations {
        limit: u32,
        is_gate_by_gate: bool,
    },
    NoSuchRule {
        rules: usize,
    },
    NotThePapersPuzzle,
    FaultNeedsKnownCount,
    TooWideForFaults {
        qubits: usize,
        limit: usize,
        search_qubits: usize,
        search_limit: usize,
    },
    TooWideToSkipRule {
        qubits: usize,
        limit: usize,
    },
    TooWideForFullState {
        qubits: usize,
        limit: usize,
    },
    NoMemoryForFullState(OutOfMemory),
    /// Our own circuit is not the oracle or the diffuser that it should be.
    BrokenCircuit,
    NoQubits,

    // Oracles that the user wrote.
    TooWideToCheck {
        qubits: usize,
        limit: usize,
    },
    TooManyRulesToCheck,
    NoOwnOracle,
    OwnOracleUnchecked(Box<Unchecked>),
    /// It is a whole search.
    OwnOracleMeasures,
    /// The method or its schedule would need more of it than Grover's search on a known count does.
    OwnOracleNeedsPlainSearch,
    OwnOracleTooLong {
        gates: usize,
        limit: usize,
    },
    /// It does more than flip signs, so every search state has a probability of its own to keep.
    OwnOracleTooWide {
        qubits: usize,
        limit: usize,
    },
    /// Its state outgrew the simulator after so many whole iterations.
    OwnOracleOutgrows {
        iterations: u32,
    },

    // Oracles for an objective.
    /// Duality computing keeps whatever its oracle marks, and has no way to prefer a better state.
    OnlyGroverOptimises,
    FaultWithObjective,
    /// The objective cannot be made whole within so many binary digits.
    WeightsTooFine {
        digits: u32,
    },
    ComparatorTooLarge {
        gates: usize,
        limit: usize,
    },

    // Exact dynamics.
    TooManyVariables {
        qubo: Arc<Qubo>,
        limit: usize,
        has_layers: bool,
    },
    TooManyTimeSteps {
        limit: u64,
    },
    UnpairedAngles {
        gammas: usize,
        betas: usize,
        limit: usize,
    },
    SpectrumTooLarge {
        variable_limit: usize,
        solution_limit: usize,
    },

    // Splitting and chips.
    NoNeighbourhood,
    /// The sub-solver cannot simulate so many qubits.
    SubProblemTooLarge {
        size: usize,
        limit: usize,
    },
    DoesNotFit {
        variables: usize,
        qubits: usize,
        largest: usize,
        is_split: bool,
    },
    BadEmbedding {
        fault: String,
    },

    // D-Wave.
    NeedsSession,
    BadCaps,
    OverCap {
        seconds: f64,
        cap: f64,
    },
    PriceRose {
        seconds: f64,
        agreed: f64,
    },
    UploadTooLarge {
        limit: u64,
    },
    NoSuchMachine {
        online: Vec<String>,
    },
    UnknownGraph,
    Stopped,
    /// The service failed, in the client's own words.
    Service(String),
}

impl From<OutOfMemory> for Refusal {
    fn from(error: OutOfMemory) -> Self {
        Self::OutOfMemory(error)
    }
}

impl From<qpuzzle_dwave::Halt> for Refusal {
    fn from(halt: qpuzzle_dwave::Halt) -> Self {
        match halt {
            qpuzzle_dwave::Halt::Stopped => Self::Stopped,
            qpuzzle_dwave::Halt::Failed(message) => Self::Service(message),
        }
    }
}
