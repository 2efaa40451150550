//! How many solutions the puzzle has.

use yew::prelude::*;

use crate::lab::use_lab;
use crate::worker::requests::CountSolutions;
use crate::worker::{restart_controls, use_request};

#[component]
pub fn SolutionCount() -> Html {
    let lab = use_lab();
    let counted = use_request(Some(CountSolutions(lab.run.puzzle.clone())));
    let count = counted.iter().next().map_or("counting…", String::as_str);
    let line = html! { <p class="count">{ "Exact search (classical): " }{ count }</p> };
    restart_controls(&counted.control).unwrap_or(line)
}
