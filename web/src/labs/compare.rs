//! Every solver on the same puzzle.

use qpuzzle_core::compare::{Comparison, Row};

use qpuzzle_core::{Setting, Solver};
use yew::prelude::*;

use super::{notes, smaller_board};
use crate::app::use_lab;
use crate::ui::{alert, button};
use crate::worker::{Message, Request, use_tasks};

#[component]
pub fn Compare() -> Html {
    let lab = use_lab();
    let (request, asked) = (
        Request::Compare(lab.run.with([Setting::Solver(None), Setting::Split(None)])),
        use_state(|| None::<Request>),
    );
    let is_asked = asked.as_ref() == Some(&request);
    let (replies, stop) = use_tasks(vec![request.clone()], is_asked);
    let rows: Vec<&Row> = replies
        .iter()
        .filter_map(|message| if let Message::Row(row) = message { Some(row) } else { None })
        .collect();
    let line = |row: &&Row| {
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
    };
    let caveat = "The costs are in different units and cannot be added up or ranked by size. A quantum method’s chance is exact and for one shot; \
                  a sampler’s is its share of seeded runs on a limited budget. At these sizes the exact search beats them all.";
    html! {
        <>
            <div class="card full">
                <h3>{ "Every solver on this puzzle" }</h3>
                <table class="comparison">
                    <thead><tr><th scope="col">{ "Solver" }</th><th scope="col">{ "Success" }</th><th scope="col">{ "Cost, in its own units" }</th></tr></thead>
                    <tbody>{ for rows.iter().map(line) }</tbody>
                </table>
                <div class="row small">
                    if replies.is_running() {
                        <progress aria-label="Solvers compared" max={Comparison::ROWS.to_string()} value={rows.len().to_string()} />
                        { button("Cancel", stop.reform(|_| ())) }
                    } else if replies.is_stopped() && !is_asked {
                        { button("Compare with no time limit", (move |_| asked.set(Some(request.clone()))).into()) }
                    }
                    if rows.iter().any(|row| row.success.is_none()) { { smaller_board(&lab, Solver::Adiabatic) } }
                </div>
                { alert(replies.error.as_ref()) }
            </div>
            { notes([caveat.into()]) }
        </>
    }
}
