//! Squares that a click, a key or a stroke turns on and off.

use std::cell::Cell as Shared;

use qpuzzle_core::puzzles::tiling::{Board, Cell, cell_name};
use web_sys::Element;
use yew::prelude::*;

use crate::ui::move_focus;

/// A wider board may not fit a phone. There a finger scrolls it, and only a tap paints.
const MAX_STROKED_COLUMNS: usize = 12;

#[derive(Clone, Copy)]
pub struct Dab {
    pub cell: Cell,
    /// With none, the square changes to what it is not.
    pub is_on: Option<bool>,
    pub stroke: Option<u32>,
}

impl Dab {
    pub fn applied_to(self, board: &Board) -> Board {
        let is_on = self.is_on.unwrap_or(!board.contains(self.cell));
        let contains = |cell| if cell == self.cell { is_on } else { board.contains(cell) };
        Board::new(board.rows(), board.columns(), contains).unwrap_or_else(|_| board.clone())
    }
}

#[derive(Clone, Copy)]
struct Stroke {
    number: u32,
    turns_on: bool,
}

#[derive(Properties, PartialEq)]
pub struct PainterProps {
    pub label: &'static str,
    pub board: Board,
    /// Returns whether the square is now on.
    pub on_dab: Callback<Dab, bool>,
}

#[component]
pub fn Painter(PainterProps { label, board, on_dab }: &PainterProps) -> Html {
    let node = use_node_ref();
    // It begins with a press, so a finger that enters a square as it lands paints nothing yet.
    let stroke = use_memo((), |()| Shared::new(None::<Stroke>));
    let was_pressed = use_memo((), |()| Shared::new(false));
    let focused = use_state(|| 0);
    let tab_stop = (*focused).min(board.rows() * board.columns() - 1);
    let scrolls = board.columns() > MAX_STROKED_COLUMNS;
    let square = |cell: Cell| {
        let index = board.index(cell);
        let onpointerdown = {
            let (stroke, was_pressed, on_dab) =
                (stroke.clone(), was_pressed.clone(), on_dab.clone());
            move |event: PointerEvent| {
                was_pressed.set(!(scrolls && event.pointer_type() == "touch"));
                if was_pressed.get() {
                    // A finger's pointer is captured by default, and would enter no other square.
                    let target: Element = event.target_unchecked_into();
                    let _ = target.release_pointer_capture(event.pointer_id());
                    let number = event.time_stamp() as u32;
                    let turns_on = on_dab.emit(Dab { cell, is_on: None, stroke: Some(number) });
                    stroke.set(Some(Stroke { number, turns_on }));
                }
            }
        };
        let onpointerover = {
            let (stroke, on_dab) = (stroke.clone(), on_dab.clone());
            move |event: PointerEvent| {
                if let Some(Stroke { number, turns_on }) =
                    stroke.get().filter(|_| event.buttons() == 1)
                {
                    on_dab.emit(Dab { cell, is_on: Some(turns_on), stroke: Some(number) });
                }
            }
        };
        let onclick = {
            let (was_pressed, on_dab) = (was_pressed.clone(), on_dab.clone());
            move |event: MouseEvent| {
                // A click by a key has no detail.
                if event.detail() == 0 || !was_pressed.get() {
                    on_dab.emit(Dab { cell, is_on: None, stroke: None });
                }
            }
        };
        let set_focused = focused.setter();
        html! {
            <button
                type="button"
                aria-label={cell_name(cell)}
                aria-pressed={board.contains(cell).to_string()}
                tabindex={if index == tab_stop { "0" } else { "-1" }}
                onfocus={move |_| set_focused.set(index)}
                onkeydown={move_focus(&node, "button", index, board.columns())}
                {onpointerdown}
                {onpointerover}
                {onclick}
            />
        }
    };
    let end_stroke = Callback::from({
        let stroke = stroke.clone();
        move |_: PointerEvent| stroke.set(None)
    });
    html! {
        <div
            ref={node.clone()}
            class={classes!("painter", "scroll", (!scrolls).then_some("stroked"))}
            role="group"
            aria-label={*label}
            onpointerup={end_stroke.clone()}
            onpointercancel={end_stroke.clone()}
            onpointerleave={end_stroke}
        >
            for row in 0..board.rows() as u8 {
                <div>{ for (0..board.columns() as u8).map(|column| square([row, column])) }</div>
            }
        </div>
    }
}
