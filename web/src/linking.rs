//! What a link holds of a run whose circuit is too long for it.

use qpuzzle_core::Run;
use qpuzzle_core::solve::amplify::{ORACLE, ORACLE_TEXT, has_own_oracle};

/// The run with our oracle and no circuit of the user's.
pub fn without_circuit(run: &Run) -> Run {
    let wiring = has_own_oracle(&run.task()).then(|| ORACLE.unset());
    run.with([ORACLE_TEXT.unset()].into_iter().chain(wiring))
}

pub fn has_long_circuit(run: &Run) -> bool {
    run.settings.has(&ORACLE_TEXT.declaration)
        && run.to_link().is_err()
        && without_circuit(run).to_link().is_ok()
}
