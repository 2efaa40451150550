//! Saves what D-Wave returned, so that it need not be paid for again.

use qpuzzle_core::Outcome;
use yew::prelude::*;

use crate::lab::use_lab;
use crate::ui::files::save_text;
use crate::ui::{alert, button};
use crate::worker::requests::WriteResult;
use crate::worker::use_request;

/// Shows nothing unless D-Wave was asked. The file is made at once, before anyone presses.
#[component]
pub fn SaveResult() -> Html {
    let lab = use_lab();
    let receipt = lab.outcome.as_deref().and_then(Outcome::receipt).cloned();
    let file = use_request(receipt.map(|receipt| WriteResult { run: (*lab.run).clone(), receipt }));
    let Some(text) = file.first() else { return alert(file.failure()) };
    button("Save this result", (move |_| save_text("qpuzzle-result.json", &text)).into())
}
