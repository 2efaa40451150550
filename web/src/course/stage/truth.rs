//! The truth table of the rules or the penalty that the student is typing.

use qpuzzle_figures::Table;
use yew::prelude::*;

use crate::course::sitting::Sitting;
use crate::ui::{alert, maybe, table};
use crate::worker::requests::TabulateAnswer;
use crate::worker::use_request;

#[derive(Properties, PartialEq)]
pub(super) struct TruthTableProps {
    pub sitting: Sitting,
}

#[component]
pub(super) fn TruthTable(TruthTableProps { sitting }: &TruthTableProps) -> Html {
    let replies = use_request(Some(TabulateAnswer(sitting.given(sitting.answer_on_show()))));
    // The last table stays until the next has come, so that typing does not make it blink.
    let kept = use_mut_ref(|| None);
    if let Some(truth) = replies.first() {
        kept.replace(Some(truth));
    }
    let truth = kept.borrow().clone();
    let rows = truth
        .as_ref()
        .map(|truth| Table { columns: truth.columns.clone(), rows: truth.rows.clone() });
    let is_long = rows.as_ref().is_some_and(|table| table.rows.len() > 8);
    let class = classes!("truth", is_long.then_some("long"));
    html! {
        <figure data-stage="" {class} aria-label="Truth table">
            { alert(replies.failure()) }
            { maybe(rows.map(|rows| table("Every state of the bits", &rows))) }
            <p class="note">{ truth.and_then(|truth| truth.fault.clone()) }</p>
        </figure>
    }
}
