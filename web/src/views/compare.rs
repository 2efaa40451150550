//! Every solver on the same puzzle.

use qpuzzle_core::compare::{Comparison, Row};
use qpuzzle_core::wording::cost::COMPARISON_CAVEATS;
use qpuzzle_core::wording::credit;
use qpuzzle_figures::Caption;
use yew::prelude::*;

use super::trouble::tiny_puzzle_button;
use crate::lab::use_lab;
use crate::stage::Stage;
use crate::ui::note;
use crate::worker::requests::Compare;
use crate::worker::{Start, errand_controls, use_study};

#[component]
pub fn CompareView() -> Html {
    let lab = use_lab();
    let run = Comparison::basis(&lab.run);
    let rows = use_study(vec![Compare(run.clone())], Start::AtOnce);
    let all_rows = use_memo(run, Comparison::rows);
    let done = rows.iter().count() as f64 / *all_rows as f64;
    let caption = Caption::new(
        "Every solver on this puzzle",
        "Each row is one solver, with its chance of success and what that cost. The units differ, \
         so this is not a race.",
    );
    let page = html! {
        <>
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
            { for COMPARISON_CAVEATS.map(note) }
        </>
    };
    html! {
        <Stage {caption} {page}>
            { errand_controls(&rows.control, "Compare", Some(done)) }
            if rows.iter().any(|row| row.success.is_none()) { { tiny_puzzle_button(&lab) } }
        </Stage>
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
