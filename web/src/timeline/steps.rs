//! The steps of an outcome's timeline.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::dynamics::Evolution;
use qpuzzle_core::wording;
use qpuzzle_core::wording::numbers::{count, grouped};

pub fn last_step(outcome: &Outcome) -> u32 {
    let has_no_qubits = outcome.grover().is_some_and(|report| report.oracle.search_qubits == 0);
    if has_no_qubits { 0 } else { outcome.last_step() }
}

pub fn step_name(outcome: &Outcome, step: u32) -> Option<String> {
    Some(match &outcome.detail {
        Detail::Grover(report) => wording::grover::step_name(report, step),
        Detail::Sampled(report) => {
            let frame = &report.replay.as_ref()?.frames[step as usize];
            if step == outcome.last_step() {
                "Best found".into()
            } else {
                format!(
                    "After {} of {}",
                    grouped(frame.step),
                    count(report.steps, &report.step_name)
                )
            }
        }
        Detail::Dynamics(report) => match report.evolution {
            Evolution::Anneal { .. } => {
                format!("s = {:.3}", report.moments[step as usize].position)
            }
            Evolution::Qaoa(_) => format!("After {}", count(step, "layer")),
        },
        Detail::None | Detail::Exact { .. } => return None,
    })
}
