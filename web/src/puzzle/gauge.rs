//! The one number that says how the run, or the user's own attempt, stands.

use qpuzzle_figures::{Gauge, Portrait};
use yew::prelude::*;

use crate::lab::{use_clock, use_lab};

#[component]
pub fn GaugePanel() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let gauge = match lab.state.hand_on_show() {
        Some(hand) => Portrait::by_hand(&lab.run, hand).price(&lab.run.puzzle).map(Gauge::by_hand),
        None => Gauge::of(&lab.scene(clock.at_rest(), &[])),
    };
    // A screen reader follows the user's own moves, but not each frame of a run.
    let live = lab.state.shows_hand.then_some("polite");
    html! {
        <p class="gauge" aria-live={live}>
            if let Some(Gauge { name, value, aside }) = gauge {
                <span>{ name }{ " " }</span><b>{ value }</b><small>{ " " }{ aside }</small>
            }
        </p>
    }
}
