//! What the page says of a run: its status, who made the result, and what to try next.

use qpuzzle_core::hardware::Allowance;
use qpuzzle_core::solve::Finder;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_core::wording::{credit, hardware};
use qpuzzle_core::{Offer, Outcome, Progress, Status};
use yew::prelude::*;

use super::parts::tiny_puzzle_button;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::solving::JobState;
use crate::ui::{alert, button};

pub const BAD_TEXT: &str =
    "Waiting: the puzzle text has an error. This is still the puzzle before it.";

/// `paused_at` is the step shown, while the end is not to be given away.
pub fn status(lab: &Lab, job: &JobState, paused_at: Option<u32>, allowance: &Allowance) -> String {
    let setup = &lab.setup;
    match (job, lab.outcome.as_deref()) {
        (JobState::Working(_), _) => "Working…".into(),
        (_, Some(outcome)) => match paused_at.filter(|_| outcome.status != Status::Impossible) {
            None => outcome.verdict(),
            Some(0) => invitation(outcome),
            Some(_) => "Paused. Press Solve to play the whole run.".into(),
        },
        (JobState::Failed(_) | JobState::Done, None) => "No result.".into(),
        (JobState::Stopped, None) if setup.is_hardware() => {
            "Stopped. Any pending jobs are being cancelled.".into()
        }
        (JobState::Stopped, None) => "Stopped.".into(),
        (JobState::TooLong, None) => "Ready: this run takes a while, so it waits for Solve.".into(),
        (JobState::Waiting, None) => {
            let estimate = hardware::estimate(allowance, setup.method, &setup.settled);
            format!("Ready: nothing is sent until you press Solve. {estimate}")
        }
    }
}

fn invitation(outcome: &Outcome) -> String {
    match outcome.grover() {
        Some(report) => {
            let fillings = count(report.states(), "filling");
            format!("Ready: {fillings} in superposition. Press Solve and watch them.")
        }
        None => "Ready. Press Solve to play the run.".into(),
    }
}

/// Once there is a result, they name what made it, which may not be the solver that was chosen.
pub fn badges(lab: &Lab, withholds_verdict: bool) -> Html {
    let outcome = lab.outcome.as_deref();
    // A helper's name gives the end away, and the solver's own would be untrue.
    let names_helper =
        outcome.is_some_and(|it| it.finder != Finder::Method && it.status != Status::Impossible);
    if names_helper && withholds_verdict {
        return Html::default();
    }
    let maker = outcome.map_or(credit::nature(lab.setup.method.nature), Outcome::badge);
    let is_shortcut = outcome.and_then(Outcome::grover).is_some_and(|it| it.uses_shortcut());
    html! {
        <>
            <span class={classes!("badge", names_helper.then_some("spoiler"))}>{ maker }</span>
            if is_shortcut { <span class="badge">{ "two-amplitude shortcut" }</span> }
        </>
    }
}

pub fn progress_row(progress: &Progress, cancel: Option<&Callback<()>>) -> Html {
    let value = (progress.fraction > 0.0).then(|| progress.fraction.to_string());
    html! {
        <div class="row small">
            <progress aria-label="Progress" {value} />
            <span class="note">{ &progress.activity }</span>
            { cancel.map(|cancel| button("Cancel", cancel.reform(|_| ()))) }
        </div>
    }
}

/// What went wrong, and what might be tried next.
pub fn remedies(lab: &Lab, failure: Option<&Failure>) -> Html {
    let outcome = lab.outcome.as_deref();
    let on_hardware = || outcome?.receipt()?.failure.clone();
    let refusal = failure.and_then(Failure::refusal);
    let offer = refusal.and_then(|error| error.offer.as_ref()).or_else(|| outcome?.offer.as_ref());
    let is_too_large = refusal.is_some_and(|error| error.is_too_large);
    let tiny = is_too_large.then(|| tiny_puzzle_button(lab)).flatten();
    html! {
        <>
            { alert(failure.map(ToString::to_string).or_else(on_hardware)) }
            if offer.is_some() || tiny.is_some() {
                <div class="row">{ offer.map(|offer| offer_button(lab, offer)) }{ tiny }</div>
            }
        </>
    }
}

fn offer_button(lab: &Lab, offer: &Offer) -> Html {
    let changes = offer.changes.clone();
    button(&offer.label, lab.setter(move |_| changes.clone()))
}
