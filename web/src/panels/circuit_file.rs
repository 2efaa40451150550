//! Saving the user's circuit, which a link cannot always hold.

use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use yew::prelude::*;

use crate::linking::has_long_circuit;
use crate::state::State;
use crate::ui::button;
use crate::ui::files::save_text;

const TOO_LONG: &str = "Your circuit is too long for a link, so the link leaves it out. Save it as a \
                        file, and share that with the link.";

pub fn circuit_saver(text: std::sync::Arc<str>) -> Html {
    button("Save the circuit", (move |_| save_text("oracle.qasm", &text)).into())
}

/// Nothing, unless the run's link leaves its circuit out.
pub fn long_circuit_warning(state: &State) -> Html {
    let text = state.run().get(&ORACLE_TEXT).filter(|_| has_long_circuit(&state.linked()));
    html! {
        if let Some(text) = text {
            <div class="row warning"><p>{ TOO_LONG }</p>{ circuit_saver(text) }</div>
        }
    }
}
