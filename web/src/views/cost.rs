//! What Grover's search costs, beside classical searches of the same puzzle.

use qpuzzle_core::grover::GroverReport;
use yew::prelude::*;

use super::parts::notes;
use crate::ui::facts;

const MORAL: &str = "Grover’s search needs about √N oracle calls where brute force needs about N \
    checks: a square root, not a logarithm. Backtracking uses the puzzle’s structure, and at these \
    sizes it wins easily.";
const HOW_COUNTED: &str = "A gate counts once, however many controls it has; depth is in layers of \
    such gates. Toffolis are those of the OpenQASM 2 export.";

pub fn cost_view(report: &GroverReport) -> Html {
    let mut quantum = report.cost_lines();
    let classical = quantum.split_off(5);
    html! {
        <>
            <div class="card half"><h3>{ "The quantum circuit" }</h3>{ facts(quantum) }</div>
            <div class="card half">
                <h3>{ "Classically, on the same puzzle" }</h3>
                { facts(classical) }
            </div>
            { notes([MORAL.into(), HOW_COUNTED.into()]) }
        </>
    }
}
