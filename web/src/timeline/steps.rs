//! The steps of an outcome's timeline.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::dynamics::Evolution;
use qpuzzle_core::wording;
use qpuzzle_core::wording::numbers::count;

/// A longer search has a slider in place of a row of named steps.
const MAX_CHIPS: u32 = 12;

/// An outcome with no steps of its own still has a before and an after. But where a quick check
/// settled the puzzle, no solver ran, and there is nothing to play.
pub fn timeline_end(outcome: &Outcome) -> u32 {
    let has_no_qubits = outcome.grover().is_some_and(|report| !report.has_searched());
    let has_run = !has_no_qubits && !matches!(outcome.detail, Detail::None);
    if has_run { outcome.last_step().max(1) } else { 0 }
}

pub fn step_name(outcome: &Outcome, step: u32) -> String {
    let is_last = step == timeline_end(outcome);
    match &outcome.detail {
        Detail::Grover(report) if report.has_searched() => wording::grover::step_name(report, step),
        Detail::Rounds(report) => wording::rounds::step_name(report, step),
        Detail::Dynamics(_) if is_last => "Measure".into(),
        Detail::Dynamics(report) => match report.evolution {
            Evolution::Anneal { .. } => format!("s = {:.3}", report.moment(step).position),
            Evolution::Qaoa(_) => format!("After {}", count(step, "layer")),
        },
        _ if is_last => "Result".into(),
        Detail::Sampled(report) if step > 0 => {
            let frame = outcome.replay().and_then(|replay| replay.frames.get(step as usize));
            let after =
                || format!("After {}", count(frame.map_or(0, |it| it.step), &report.step_name));
            frame.and_then(wording::split::step_name).unwrap_or_else(after)
        }
        _ => "Start".into(),
    }
}

/// One word for each step of a short search.
pub fn chip_names(outcome: &Outcome) -> Vec<String> {
    let last = timeline_end(outcome);
    if outcome.grover().is_none() || !(1..MAX_CHIPS).contains(&last) {
        return Vec::new();
    }
    let first_word = |step| step_name(outcome, step).split(' ').take(1).collect();
    (0..=last).map(first_word).collect()
}
