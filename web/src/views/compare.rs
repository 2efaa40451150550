//! Every solver on the same puzzle.

use qpuzzle_core::compare::{Comparison, Row};
use qpuzzle_core::{Run, Setting, Solver};
use yew::prelude::*;

use super::parts::{notes, tiny_board_button};
use crate::lab::use_lab;
use crate::ui::{alert, button};
use crate::worker::requests::Compare;
use crate::worker::{Patience, use_tasks};

const CAVEAT: &str = "The costs are in different units and cannot be added up or ranked by size. \
    A quantum method’s chance is exact and for one shot; a sampler’s is its share of seeded runs \
    on a limited budget. At these sizes the exact search beats them all.";

#[component]
pub fn CompareView() -> Html {
    let lab = use_lab();
    let asked = use_state(|| None::<Run>);
    let run = lab.run.with([Setting::Solver(None), Setting::Split(None)]);
    let was_asked = asked.as_ref() == Some(&run);
    let rows = use_tasks(vec![Compare(run.clone())], Patience::given(was_asked));
    let ask = move |_| asked.set(Some(run.clone()));
    html! {
        <>
            <div class="card full">
                <h3>{ "Every solver on this puzzle" }</h3>
                <table class="comparison">
                    <thead>
                        <tr>
                            for heading in ["Solver", "Success", "Cost, in its own units"] {
                                <th scope="col">{ heading }</th>
                            }
                        </tr>
                    </thead>
                    <tbody>{ for rows.iter().map(line) }</tbody>
                </table>
                <div class="row small">
                    if rows.is_running() {
                        <progress
                            aria-label="Solvers compared"
                            max={Comparison::ROWS.to_string()}
                            value={rows.iter().count().to_string()}
                        />
                        { button("Cancel", rows.stopper()) }
                    } else if rows.is_stopped() && !was_asked {
                        { button("Compare with no time limit", ask.into()) }
                    }
                    if rows.iter().any(|row| row.success.is_none()) {
                        { tiny_board_button(&lab, "tiny-8", Solver::Adiabatic) }
                    }
                </div>
                { alert(rows.failure()) }
            </div>
            { notes([CAVEAT.into()]) }
        </>
    }
}

fn line(row: &Row) -> Html {
    html! {
        <tr>
            <th scope="row">{ &row.name }<span class="note">{ &row.nature }</span></th>
            <td class="chance">
                { &row.chance }
                if let Some(success) = row.success {
                    <meter aria-hidden="true" value={success.to_string()} />
                }
            </td>
            <td>{ &row.cost }</td>
        </tr>
    }
}
