//! The tries of a search that does not know how many solutions there are.

use qpuzzle_core::solve::report::grover::Try;
use qpuzzle_core::wording::numbers::grouped;
use qpuzzle_figures::{Caption, Table};
use yew::prelude::*;

use crate::lab::{use_clock, use_lab};
use crate::stage::Stage;
use crate::ui::table;

#[component]
pub fn TriesView() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let Some(report) = lab.grover() else { return Html::default() };
    let tries = report.tries();
    let row = |(number, each): (usize, &Try)| {
        let (measured, checked) = match each.is_valid {
            // The timeline plays the last try.
            _ if number == tries.len() && !clock.is_at_end => ("–".into(), "not yet"),
            true => (report.oracle.code.label(each.state), "a solution"),
            false => (report.oracle.code.label(each.state), "wrong"),
        };
        let range = format!("0 to {}", grouped(each.bound - 1));
        vec![number.to_string(), range, grouped(each.iterations), checked.into(), measured]
    };
    let columns = ["Try", "Range of k", "k drawn", "Checked", "Measured"];
    let page =
        table("Tries of the random schedule", &Table::new(&columns, (1..).zip(tries).map(row)));
    let caption = Caption::new(
        "Without a count, the search guesses how long to run",
        "Each try draws its number of iterations, k, at random, and the range widens after each \
         failure. The timeline plays the last try.",
    );
    html! { <Stage {caption} {page} /> }
}
