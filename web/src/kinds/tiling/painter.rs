//! Squares that a click, a key or a stroke turns on and off.

use std::cell::Cell as Shared;
use std::rc::Rc;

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

/// What a pointer has done so far.
#[derive(Default)]
struct Pointer {
    /// It begins with a press, so a finger that enters a square as it lands paints nothing yet.
    stroke: Shared<Option<Stroke>>,
    /// Whether the last press painted, so that its click must not.
    has_painted: Shared<bool>,
}

/// Turns a pointer's events on a square into dabs.
#[derive(Clone)]
struct Brush {
    pointer: Rc<Pointer>,
    on_dab: Callback<Dab, bool>,
    /// Whether a finger is needed for scrolling.
    scrolls: bool,
}

impl Brush {
    fn press(&self, cell: Cell, event: PointerEvent) {
        let paints = !(self.scrolls && event.pointer_type() == "touch");
        self.pointer.has_painted.set(paints);
        if paints {
            // A finger's pointer is captured by default, and would enter no other square.
            let target: Element = event.target_unchecked_into();
            let _ = target.release_pointer_capture(event.pointer_id());
            let number = event.time_stamp() as u32;
            let turns_on = self.on_dab.emit(Dab { cell, is_on: None, stroke: Some(number) });
            self.pointer.stroke.set(Some(Stroke { number, turns_on }));
        }
    }

    fn enter(&self, cell: Cell, event: PointerEvent) {
        let stroke = self.pointer.stroke.get().filter(|_| event.buttons() == 1);
        if let Some(Stroke { number, turns_on }) = stroke {
            self.on_dab.emit(Dab { cell, is_on: Some(turns_on), stroke: Some(number) });
        }
    }

    fn click(&self, cell: Cell, event: MouseEvent) {
        // A click by a key has no detail.
        if event.detail() == 0 || !self.pointer.has_painted.get() {
            self.on_dab.emit(Dab { cell, is_on: None, stroke: None });
        }
    }

    fn handler<E: 'static>(&self, cell: Cell, handle: fn(&Self, Cell, E)) -> Callback<E> {
        let brush = self.clone();
        Callback::from(move |event| handle(&brush, cell, event))
    }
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
    let pointer = use_memo((), |()| Pointer::default());
    let focused = use_state(|| 0);
    let tab_stop = (*focused).min(board.rows() * board.columns() - 1);
    let scrolls = board.columns() > MAX_STROKED_COLUMNS;
    let brush = Brush { pointer: pointer.clone(), on_dab: on_dab.clone(), scrolls };
    let square = |cell: Cell| {
        let index = board.index(cell);
        let set_focused = focused.setter();
        html! {
            <button
                type="button"
                aria-label={cell_name(cell)}
                aria-pressed={board.contains(cell).to_string()}
                tabindex={if index == tab_stop { "0" } else { "-1" }}
                onfocus={move |_| set_focused.set(index)}
                onkeydown={move_focus(&node, "button", index, board.columns())}
                onpointerdown={brush.handler(cell, Brush::press)}
                onpointerover={brush.handler(cell, Brush::enter)}
                onclick={brush.handler(cell, Brush::click)}
            />
        }
    };
    let end_stroke = Callback::from(move |_: PointerEvent| pointer.stroke.set(None));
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
