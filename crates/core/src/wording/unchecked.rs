//! Why a circuit could not be checked, and what to change.

use qpuzzle_circuit::MAX_BRANCHES;
use qpuzzle_circuit::qasm::QasmError;
use qpuzzle_puzzle::text::shortened;
use qpuzzle_solve::{Unchecked, Wiped};

use super::numbers::{count, grouped};

const TOO_MUCH_WORK: &str =
    "To run it exactly would pass the limit of work for a check, which is about a minute.";

pub fn sentence(cause: &Unchecked) -> String {
    match cause {
        Unchecked::Text(error) => error.to_string(),
        Unchecked::Reset { place, qubit, wiped } => {
            let cause = format!("this resets {}, {}", shortened(qubit, 40), harm_of_reset(*wiped));
            QasmError { place: *place, cause }.to_string()
        }
        Unchecked::TooFewQubits { qubits, needed } => format!(
            "The circuit has {}, and this puzzle needs {needed} for its search. Declare them first, \
             as in “qubit[{needed}] q;”.",
            count(*qubits, "qubit")
        ),
        Unchecked::BadSearchQubit { name, is_repeated: true } => {
            format!("--search-qubits lists “{}” twice. List each qubit once.", shortened(name, 40))
        }
        Unchecked::BadSearchQubit { name, is_repeated: false } => format!(
            "--search-qubits lists “{}”, which this circuit does not have. Give names such as q[3], \
             whole registers, or places from 0.",
            shortened(name, 40)
        ),
        Unchecked::SearchQubitsListed { listed, needed } => {
            format!("--search-qubits lists {}. This puzzle needs {needed}.", count(*listed, "qubit"))
        }
        Unchecked::TooEntangled => "A single input spreads over more states than the limit of a \
            check. If this is a whole search, measure its search qubits. Otherwise look for stray H gates."
            .into(),
        Unchecked::TooManyBranches => format!(
            "The search spreads over more than the limit of {} states. Look for scratch qubits that \
             are not cleaned up, or check its oracle alone.",
            grouped(MAX_BRANCHES)
        ),
        Unchecked::TooMuchWork => format!(
            "{TOO_MUCH_WORK} Check it before it is transpiled, or try a smaller puzzle. If it is a \
             whole search, measure its search qubits."
        ),
        Unchecked::SearchTooLong => format!("{TOO_MUCH_WORK} Check its oracle alone, or try a smaller puzzle."),
    }
}

fn harm_of_reset(wiped: Wiped) -> &'static str {
    match wiped {
        Wiped::Input(_) => {
            "which wipes out the input that an oracle is given. Take the reset out. If this is a \
             whole search, measure its search qubits."
        }
        Wiped::Flag => "but a flag must be flipped from 1 as well as from 0. Take the reset out.",
        Wiped::Leftover => {
            "which would measure what the last iteration left there. qpuzzle measures only at the \
             end, so take the reset out."
        }
    }
}
