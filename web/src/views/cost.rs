//! What Grover's search costs, beside classical searches of the same puzzle.

use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_core::wording::cost::{classical, moral, quantum};
use yew::prelude::*;

use super::parts::notes;
use crate::ui::facts;

const HOW_COUNTED: &str = "A gate counts once, however many controls it has; depth is in layers of \
    such gates. Toffolis are those of the OpenQASM 2 export.";

pub fn cost_view(report: &GroverReport) -> Html {
    html! {
        <>
            <div class="card half">
                <h3>{ "The quantum circuit" }</h3>
                { facts(quantum(report)) }
            </div>
            <div class="card half">
                <h3>{ "Classically, on the same puzzle" }</h3>
                { facts(classical(report)) }
            </div>
            { notes(vec![moral(report).into(), HOW_COUNTED.into()]) }
        </>
    }
}
