//! Why a user's circuit could not be checked. The core words each of these, with a remedy.

use qpuzzle_circuit::qasm::{Place, QasmError};
use qpuzzle_circuit::sliced::Crowded;

#[derive(Clone, Debug, PartialEq)]
pub enum Unchecked {
    Text(QasmError),
    /// A qubit that need not start at 0 is reset.
    Reset {
        place: Place,
        qubit: String,
        wiped: Wiped,
    },
    TooFewQubits {
        qubits: usize,
        needed: usize,
    },
    BadSearchQubit {
        name: String,
        is_repeated: bool,
    },
    SearchQubitsListed {
        listed: usize,
        needed: usize,
    },
    /// One input of an oracle spreads over more states than are held.
    TooEntangled,
    /// The same, of a whole search.
    TooManyBranches,
    TooMuchWork,
    /// The same, of a whole search.
    SearchTooLong,
}

/// What a reset would destroy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wiped {
    /// This input, for one.
    Input(usize),
    Flag,
    /// What the last iteration of a search has left in a scratch qubit.
    Leftover,
}

impl Unchecked {
    /// Where the text is to be mended, if one place is to blame.
    pub fn place(&self) -> Option<Place> {
        match self {
            Self::Text(QasmError { place, .. }) | Self::Reset { place, .. } => Some(*place),
            _ => None,
        }
    }
}

impl From<Crowded> for Unchecked {
    fn from(_: Crowded) -> Self {
        Self::TooEntangled
    }
}
