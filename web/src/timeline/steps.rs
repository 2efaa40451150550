//! The steps of an outcome's timeline.

use qpuzzle_core::dynamics::Method;
use qpuzzle_core::words::{count, grouped};
use qpuzzle_core::{Detail, Outcome};

pub fn last_step(outcome: &Outcome) -> u32 {
    match &outcome.detail {
        Detail::Grover(report) if report.oracle.search_qubits > 0 => report.last_step(),
        Detail::Sampled(report) => {
            report.replay.as_ref().map_or(0, |replay| replay.frames.len() as u32 - 1)
        }
        Detail::Dynamics(report) => report.moments.len() as u32 - 1,
        _ => 0,
    }
}

pub fn step_name(outcome: &Outcome, step: u32) -> Option<String> {
    Some(match &outcome.detail {
        Detail::Grover(report) => report.step_name(step),
        Detail::Sampled(_) if step == last_step(outcome) => "Best found".into(),
        Detail::Sampled(report) => {
            let replay = report.replay.as_ref()?;
            let done = grouped(replay.frames[step as usize].step);
            format!("After {done} of {}", count(report.steps, &replay.step_name))
        }
        Detail::Dynamics(report) => match report.method {
            Method::Anneal { .. } => format!("s = {:.3}", report.moments[step as usize].position),
            Method::Qaoa(_) => format!("After {}", count(step, "layer")),
        },
        _ => return None,
    })
}
