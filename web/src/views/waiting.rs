//! The stage while a run has nothing to draw, and the form that a run on D-Wave waits for.

use qpuzzle_core::wording;
use qpuzzle_figures::Caption;
use qpuzzle_figures::kinds::drawing_of;
use yew::prelude::*;

use super::trouble::{is_trouble_on_stage, trouble};
use crate::lab::Lab;
use crate::panels::DwavePanel;
use crate::remote::Account;
use crate::solving::JobState;
use crate::stage::Stage;
use crate::ui::{facts, note};

pub fn waiting_view(lab: &Lab, account: &UseReducerHandle<Account>) -> Html {
    if lab.setup.is_hardware() && !lab.job.is_working() {
        return account_view(lab, account);
    }
    let (headline, news) = match (&lab.job, lab.outcome.as_deref()) {
        (JobState::Working(_), _) => {
            ("Working", "The figure will appear when the run is done.".into())
        }
        (_, Some(outcome)) => ("This run has no steps to show", outcome.verdict()),
        (JobState::Failed(_), None) => ("This run cannot be shown", String::new()),
        (JobState::TooLong, None) => {
            ("This run takes a while", "Press Solve to go on with it.".into())
        }
        (_, None) => ("The run was stopped", "Press Solve to start it again.".into()),
    };
    let task = drawing_of(&lab.run.puzzle).map(|drawing| drawing.task()).unwrap_or_default();
    let picture = html! {
        <div class="blank-stage stack">
            if !news.is_empty() { <p>{ news }</p> }
            if is_trouble_on_stage(lab) { { trouble(lab) } }
        </div>
    };
    html! { <Stage caption={Caption::new(headline, task)} {picture} /> }
}

pub fn account_view(lab: &Lab, account: &UseReducerHandle<Account>) -> Html {
    let caption = Caption::new(
        "A run on a real D-Wave machine",
        "This solver sends the puzzle to D-Wave with your token, and uses time that you pay for. \
         Nothing is sent until you press Solve.",
    );
    let page = html! { <>{ receipt(lab) }<DwavePanel account={account.clone()} /></> };
    html! { <Stage {caption} {page} /> }
}

/// Nothing, unless D-Wave was asked.
fn receipt(lab: &Lab) -> Option<Html> {
    let receipt = lab.outcome.as_ref()?.receipt()?;
    Some(html! {
        <>
            <h3>{ "What D-Wave did" }</h3>
            { facts(wording::hardware::receipt(receipt)) }
            { note("A saved result holds no token. Drop it on this page to see it again.") }
        </>
    })
}
