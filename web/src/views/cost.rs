//! What Grover's search costs, beside classical searches of the same puzzle.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::wording::{cost, rounds};
use qpuzzle_figures::Caption;
use yew::prelude::*;

use crate::stage::Stage;
use crate::ui::{facts, note};

const HOW_COUNTED: &str = "A gate counts once, however many controls it has; depth is in layers of \
    such gates. Toffolis are those of the OpenQASM 2 export.";

pub fn cost_view(outcome: &Outcome) -> Html {
    let (quantum, classical, moral) = match &outcome.detail {
        Detail::Grover(it) => (cost::quantum(it), cost::classical(it), cost::moral(it)),
        Detail::Rounds(it) => (rounds::quantum_cost(it), rounds::classical_cost(it), rounds::MORAL),
        _ => return Html::default(),
    };
    let page = html! {
        <>
            <div class="columns">
                <div><h3>{ "The quantum circuit" }</h3>{ facts(quantum) }</div>
                <div><h3>{ "Classically, on the same puzzle" }</h3>{ facts(classical) }</div>
            </div>
            { note(HOW_COUNTED) }
        </>
    };
    html! { <Stage caption={Caption::new("What the search costs", moral)} {page} /> }
}
