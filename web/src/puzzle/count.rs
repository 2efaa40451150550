//! How many solutions the puzzle has.

use yew::prelude::*;

use crate::lab::use_lab;
use crate::worker::requests::CountSolutions;
use crate::worker::use_request;

#[component]
pub fn SolutionCount() -> Html {
    let lab = use_lab();
    let counted = use_request(Some(CountSolutions(lab.run.puzzle.clone())));
    let count = counted.iter().next().cloned().or_else(|| Some(counted.failure()?.to_string()));
    let count = count.unwrap_or_else(|| "counting…".into());
    html! { <p class="spoiler">{ "Exact search (classical): " }{ count }</p> }
}
