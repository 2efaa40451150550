//! Under the puzzle: the run's status, the shot that the puzzle shows, and what to do next.

use qpuzzle_core::Progress;
use qpuzzle_core::wording::numbers::grouped;
use yew::prelude::*;

use super::dwave::{SaveResult, fetch_row};
use super::status::{is_covered, status};
use super::trouble::{is_trouble_on_stage, trouble};
use crate::lab::{Clock, Lab, use_clock, use_lab};
use crate::remote::use_dwave;
use crate::solving::JobState;
use crate::state::Drawer;
use crate::ui::{button, maybe, note};

const REPLACED_DRAFT: &str = "This replaces your earlier draft. Undo brings that back.";
const STOPPED_ON_HARDWARE: &str =
    "You stopped the last run. This is the latest result that was paid for.";

#[derive(Properties, PartialEq)]
pub struct VerdictProps {
    pub is_playing: bool,
    /// Ends a run that started by itself.
    pub cancel: Option<Callback<()>>,
}

#[component]
pub fn Verdict(props: &VerdictProps) -> Html {
    let lab = use_lab();
    let dwave = use_dwave();
    let clock = use_clock().at_rest();
    let progress =
        if let JobState::Working(progress) = &lab.job { progress.as_ref() } else { None };
    let result = lab.outcome.as_deref().filter(|_| clock.is_at_end && !is_covered(&lab, clock));
    // The open drawer says it beside the text.
    let text = lab.state.work.text.as_ref().filter(|_| lab.state.drawer != Some(Drawer::Edit));
    let listing = text.and_then(|text| text.listing.as_ref());
    let has_ended = result.is_some() || lab.outcome.is_none();
    html! {
        <div class={classes!("verdict", "small", result.map(|result| result.status.key()))}>
            <p role="status">
                { status(&lab, clock, props.is_playing, &dwave) }
            </p>
            { maybe(listing.map(|listing| note(&listing.account))) }
            if lab.state.has_replaced_draft {
                <p class="note" aria-live="polite">{ REPLACED_DRAFT }</p>
            }
            { maybe(progress.map(|progress| progress_row(progress, props.cancel.as_ref()))) }
            if lab.job == JobState::Stopped && lab.setup.is_hardware() && lab.outcome.is_some() {
                { note(STOPPED_ON_HARDWARE) }
            }
            { maybe(fetch_row(&lab, &dwave)) }
            if has_ended && !is_trouble_on_stage(&lab) { { trouble(&lab) } }
            <div class="row again">
                if result.is_some() { { again(&lab, clock) } }
                <SaveResult />
            </div>
        </div>
    }
}

fn progress_row(progress: &Progress, cancel: Option<&Callback<()>>) -> Html {
    let value = (progress.fraction > 0.0).then(|| progress.fraction.to_string());
    html! {
        <div class="row">
            <progress aria-label="Progress" {value} />
            { maybe(cancel.map(|cancel| button("Cancel", cancel.reform(|_| ())))) }
            <span class="note">{ &progress.activity }</span>
        </div>
    }
}

/// The way to another answer: the run's next shot, or else a run with a new seed.
fn again(lab: &Lab, clock: Clock) -> Html {
    let scene = lab.scene(clock, &[]);
    let Some(shot) = scene.shot() else {
        let outcome = lab.outcome.as_deref();
        let is_sampled = outcome.is_some_and(|it| it.replay().is_some() || it.rounds().is_some());
        return html! {
            if is_sampled && !lab.setup.is_hardware() { { button("Another seed", lab.reseeder()) } }
        };
    };
    let number = lab.selection.shot + 1;
    let next = lab.selector(move |_, selection| {
        selection.shot = (selection.shot + 1).min(shot.of - 1);
        selection.state = None;
    });
    let measure = if number < shot.of { next } else { lab.reseeder() };
    let solved = scene.next_solved_shot().filter(|_| !shot.is_solution);
    let show_solved =
        solved.map(|solved| lab.selector(move |_, selection| selection.shot = solved));
    let has_objective = lab.outcome.as_deref().is_some_and(|outcome| outcome.score.is_some());
    let result = match shot.answer {
        None => "was thrown away",
        Some(_) if shot.is_solution => "is a solution",
        Some(_) if has_objective => "is not a best answer",
        Some(_) => "breaks a rule",
    };
    html! {
        <>
            <span class="note shot" aria-live="polite">
                { format!("Shot {} of {} {result}.", grouped(number), grouped(shot.of)) }
            </span>
            { button("Measure again", measure) }
            { maybe(show_solved.map(|show| button("Show a solution", show))) }
        </>
    }
}
