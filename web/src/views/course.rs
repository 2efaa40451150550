//! Whether a run has a course for the stage to show.

use qpuzzle_core::Outcome;
use qpuzzle_core::settings::View;
use qpuzzle_core::solve::report::Detail;

use crate::lab::Lab;

/// Whether the open tab shows the run's course, and the run has none.
pub fn has_empty_stage(lab: &Lab) -> bool {
    let stands_alone = matches!(
        lab.state.view(),
        View::YourOracle
            | View::Qubo
            | View::Experiment
            | View::Weights
            | View::Compare
            | View::Account
            | View::Notes
    );
    !stands_alone && !lab.outcome.as_deref().is_some_and(has_course)
}

pub fn has_course(outcome: &Outcome) -> bool {
    match &outcome.detail {
        Detail::None => false,
        Detail::Grover(report) => report.has_searched(),
        Detail::Rounds(report) => report.search_qubits() > 0,
        Detail::Sampled(report) => report.replay.is_some(),
        Detail::Exact { .. } | Detail::Dynamics(_) => true,
    }
}
