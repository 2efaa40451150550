//! How to read the puzzle's picture, and how to change the puzzle.

use qpuzzle_core::wording::remarks;
use yew::prelude::*;

use super::panel::portrait_of;
use crate::kinds;
use crate::lab::{use_clock, use_lab};

#[component]
pub fn About() -> Html {
    let lab = use_lab();
    let clock = use_clock();
    let puzzle = &lab.run.puzzle;
    let key = portrait_of(&lab, clock.at_rest()).key(puzzle);
    let surprising = lab.grover().filter(|report| clock.is_at_end && !remarks::is_textbook(report));
    html! {
        <div class="about" tabindex="0" role="group" aria-label="About the picture">
            for remark in surprising.map(remarks::all).unwrap_or_default() {
                <p class="remark">{ remark }</p>
            }
            <p>{ key }{ " " }<span class="setup">{ kinds::of(puzzle).hint() }</span></p>
        </div>
    }
}
