//! What went wrong with a run, and what might be tried next.

use qpuzzle_core::settings::solver;
use qpuzzle_core::wording::hardware;
use qpuzzle_core::{Offer, Run};
use yew::prelude::*;

use super::course::has_empty_stage;
use crate::failure::Failure;
use crate::kinds;
use crate::lab::Lab;
use crate::solving::JobState;
use crate::state::{Action, Drawer};
use crate::ui::{alert, button};

/// An empty stage has the most room for it, unless a phone has given that room to the Edit drawer.
pub fn is_trouble_on_stage(lab: &Lab) -> bool {
    let is_empty = has_empty_stage(lab) && !lab.setup.is_hardware();
    is_empty && lab.state.drawer != Some(Drawer::Edit)
}

pub fn trouble(lab: &Lab) -> Html {
    let failure = if let JobState::Failed(failure) = &lab.job { Some(failure) } else { None };
    let outcome = lab.outcome.as_deref();
    let on_hardware = || {
        let receipt = outcome?.receipt()?;
        receipt.fetch_failure.clone().or_else(|| hardware::failure(receipt))
    };
    let refusal = failure.and_then(Failure::refusal);
    let offer = refusal.and_then(|error| error.offer.as_ref()).or_else(|| outcome?.offer.as_ref());
    let quantum_offer = refusal.and_then(|error| error.quantum_offer.as_deref());
    let offers = quantum_offer.into_iter().chain(offer).map(|offer| offer_button(lab, offer));
    let is_too_large = refusal.is_some_and(|error| error.is_too_large);
    let tiny = is_too_large.then(|| tiny_puzzle_button(lab)).flatten();
    html! {
        <>
            { alert(failure.map(ToString::to_string).or_else(on_hardware)) }
            <div class="row">{ for offers }{ tiny }</div>
        </>
    }
}

fn offer_button(lab: &Lab, offer: &Offer) -> Html {
    let changes = offer.changes.clone();
    button(&offer.label, lab.setter(move |_| changes.clone()))
}

/// Opens a puzzle of the same kind that is small enough for every simulation.
pub fn tiny_puzzle_button(lab: &Lab) -> Option<Html> {
    let preset = Run::preset(kinds::of(&lab.run.puzzle).tiny_preset()?)?;
    let run = preset.with([solver(lab.setup.method)]);
    let open = lab.dispatch.reform(move |_| Action::Preset(Box::new(run.clone())));
    Some(button("Try a tiny puzzle", open))
}
