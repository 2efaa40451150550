//! The ways to share the run.

use qpuzzle_core::Error;
use yew::prelude::*;

use crate::address;
use crate::lab::use_lab;
use crate::mode::Mode;
use crate::panels::long_circuit_warning;
use crate::sharing::Sharing;
use crate::state::State;
use crate::ui::alert;

pub fn link(state: &State) -> Result<String, Error> {
    link_for(state, false)
}

fn link_for(state: &State, is_embedded: bool) -> Result<String, Error> {
    address::of(&state.linked(), Mode { is_projected: false, is_embedded, ..state.mode })
}

#[component]
pub fn Share() -> Html {
    let state = &use_lab().state;
    let embedded = link_for(state, true).unwrap_or_default();
    match link(state) {
        Ok(link) => html! { <Sharing {link} {embedded}>{ long_circuit_warning(state) }</Sharing> },
        Err(error) => alert(Some(error)),
    }
}
