//! What several views are made of.

use qpuzzle_core::wording::notes::of_method;
use yew::prelude::*;

use crate::lab::Lab;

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
