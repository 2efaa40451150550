//! Makes a puzzle from a seed.

use qpuzzle_core::generate::{MAX_BLANKS, MAX_PIECES};
use yew::prelude::*;

use crate::app::use_lab;
use crate::state::Action;
use crate::ui::{Field, Select, alert, button};
use crate::worker::{Message, Request, use_task};

#[component]
pub fn Generator() -> Html {
    let lab = use_lab();
    // A Sudoku's side and blanks, or no side and a tiling's pieces.
    let (wanted, seed, request) =
        (use_state(|| (Some(4), 6)), use_state(|| 1_usize), use_state(|| None::<Request>));
    let made = use_task((*request).clone());
    use_effect_with(made.first().cloned(), {
        let request = request.setter();
        move |made| {
            if let Some(Message::Text(text)) = made {
                lab.dispatch.emit(Action::Text(text.clone()));
                request.set(None);
            }
        }
    });
    let (side, size) = *wanted;
    let kinds = [("2", "2x2 Sudoku"), ("4", "4x4 Sudoku"), ("9", "9x9 Sudoku"), ("", "Tiling")];
    let options = kinds.map(|(value, label)| ["", value, label].map(String::from)).to_vec();
    let set = Callback::from(move |new| wanted.set(new));
    let on_change = set.reform(|side: String| {
        side.parse().map_or((None, 6), |side: usize| (Some(side), (side * side * 2).div_ceil(5)))
    });
    let most = MAX_BLANKS
        .iter()
        .find(|(known, _)| Some(*known) == side)
        .map_or(MAX_PIECES, |(_, most)| *most);
    let job = Request::Generate { side, size, seed: *seed as u64 };
    html! {
        <>
            <Select label="Generate a" value={side.map(|side: usize| side.to_string()).unwrap_or_default()} {options} {on_change} />
            <div class="pair">
                { Field::number(if side.is_some() { "Blanks" } else { "Pieces" }, size, 1..=most, set.reform(move |size| (side, size))) }
                { Field::number("Puzzle number", *seed, 0..=999_999_999, (move |new| seed.set(new)).into()) }
            </div>
            <div class="row">{ button("Generate", (move |_| request.set(Some(job.clone()))).into()) }</div>
            { alert(made.error) }
        </>
    }
}
