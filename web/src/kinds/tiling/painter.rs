//! Squares that a click, a key or a stroke turns on and off.

use std::cell::Cell as Shared;

use qpuzzle_core::puzzles::tiling::{Board, Cell, cell_name};
use web_sys::Element;
use yew::prelude::*;

use crate::ui::move_focus;

#[derive(Properties, PartialEq)]
pub struct PainterProps {
    pub label: &'static str,
    pub board: Board,
    pub on_paint: Callback<Board>,
}

#[component]
pub fn Painter(PainterProps { label, board, on_paint }: &PainterProps) -> Html {
    let node = use_node_ref();
    // Whether the stroke under way turns squares on.
    let brush = use_memo((), |()| Shared::new(false));
    let focused = use_state(|| 0);
    let tab_stop = (*focused).min(board.rows() * board.columns() - 1);
    let square = |cell: Cell| {
        let index = board.index(cell);
        let is_on = board.contains(cell);
        let paint = painting(board, cell, on_paint);
        let onpointerdown = paint.reform({
            let brush = brush.clone();
            move |event: PointerEvent| {
                // A finger's pointer is captured by default, and would enter no other square.
                let target: Element = event.target_unchecked_into();
                let _ = target.release_pointer_capture(event.pointer_id());
                brush.set(!is_on);
                !is_on
            }
        });
        let onpointerenter = paint.reform({
            let brush = brush.clone();
            move |event: PointerEvent| if event.buttons() == 1 { brush.get() } else { is_on }
        });
        // A click by the pointer has already painted; one by a key has no detail.
        let onclick = paint.reform(move |event: MouseEvent| is_on ^ (event.detail() == 0));
        let set_focused = focused.setter();
        html! {
            <button
                type="button"
                aria-label={cell_name(cell)}
                aria-pressed={is_on.to_string()}
                tabindex={if index == tab_stop { "0" } else { "-1" }}
                onfocus={move |_| set_focused.set(index)}
                onkeydown={move_focus(&node, "button", index, board.columns())}
                {onpointerdown}
                {onpointerenter}
                {onclick}
            />
        }
    };
    html! {
        <div ref={node.clone()} class="painter scroll" role="group" aria-label={*label}>
            for row in 0..board.rows() as u8 {
                <div>{ for (0..board.columns() as u8).map(|column| square([row, column])) }</div>
            }
        </div>
    }
}

/// Turns a square on or off, unless it is so already.
fn painting(board: &Board, cell: Cell, on_paint: &Callback<Board>) -> Callback<bool> {
    let board = board.clone();
    let on_paint = on_paint.clone();
    Callback::from(move |is_on: bool| {
        let contains = |other| if other == cell { is_on } else { board.contains(other) };
        if is_on != board.contains(cell)
            && let Ok(painted) = Board::new(board.rows(), board.columns(), contains)
        {
            on_paint.emit(painted);
        }
    })
}
