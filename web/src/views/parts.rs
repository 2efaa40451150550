//! What several views are made of.

use qpuzzle_core::Run;
use qpuzzle_core::settings::solver;
use qpuzzle_core::wording::notes::of_method;
use yew::prelude::*;

use crate::kinds;
use crate::lab::Lab;
use crate::state::Action;
use crate::ui::button;

#[derive(Properties, PartialEq)]
pub struct StepProps {
    pub step: u32,
}

/// The small print at the foot of a view.
pub fn notes(notes: Vec<String>) -> Html {
    html! {
        if !notes.is_empty() {
            <div class="card full notes spoiler">for note in notes { <p>{ note }</p> }</div>
        }
    }
}

pub fn method_notes(lab: &Lab) -> Vec<String> {
    of_method(lab.setup.method, &lab.setup.settled)
}

/// Opens a puzzle of the same kind that is small enough for every simulation.
pub fn tiny_puzzle_button(lab: &Lab) -> Option<Html> {
    let preset = Run::preset(kinds::of(&lab.run.puzzle).tiny_preset()?)?;
    let run = preset.with([solver(lab.setup.method)]);
    let open = lab.dispatch.reform(move |_| Action::Preset(Box::new(run.clone())));
    Some(button("Try a tiny puzzle", open))
}
