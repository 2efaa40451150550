//! Every solver on the same puzzle.

use qpuzzle_core::Run;
use qpuzzle_core::compare::{Comparison, Row};
use qpuzzle_core::wording::cost::COMPARISON_CAVEATS;
use qpuzzle_core::wording::credit;
use yew::prelude::*;

use super::parts::{notes, tiny_puzzle_button};
use crate::lab::use_lab;
use crate::ui::{alert, button};
use crate::worker::requests::Compare;
use crate::worker::{Patience, use_requests};

#[component]
pub fn CompareView() -> Html {
    let lab = use_lab();
    let asked = use_state(|| None::<Run>);
    let run = Comparison::basis(&lab.run);
    let was_asked = asked.as_ref() == Some(&run);
    let patience = if was_asked { Patience::Asked(0) } else { Patience::Limited };
    let rows = use_requests(vec![Compare(run.clone())], patience);
    let all_rows = use_memo(run.clone(), Comparison::rows);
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
                            max={all_rows.to_string()}
                            value={rows.iter().count().to_string()}
                        />
                        { button("Cancel", rows.stopper()) }
                    } else if rows.is_stopped() && !was_asked {
                        { button("Compare with no time limit", ask.into()) }
                    }
                    if rows.iter().any(|row| row.success.is_none()) {
                        { tiny_puzzle_button(&lab) }
                    }
                </div>
                { alert(rows.failure()) }
            </div>
            { notes(COMPARISON_CAVEATS.map(String::from).to_vec()) }
        </>
    }
}

fn line(row: &Row) -> Html {
    html! {
        <tr>
            <th scope="row">
                { &row.name }
                <span class="note">{ credit::nature(row.nature) }</span>
            </th>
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
