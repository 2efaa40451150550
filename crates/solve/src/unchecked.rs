//! Why a user's circuit could not be checked. The core words each of these, with a remedy.

use qpuzzle_circuit::qasm::QasmError;
use qpuzzle_circuit::sliced::Crowded;

#[derive(Clone, Debug, PartialEq)]
pub enum Unchecked {
    Text(QasmError),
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

impl From<Crowded> for Unchecked {
    fn from(_: Crowded) -> Self {
        Self::TooEntangled
    }
}
