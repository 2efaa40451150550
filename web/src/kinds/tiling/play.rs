//! The board as something to lay pieces on, by mouse, touch or keyboard.

use std::cell::Cell as Shared;

use qpuzzle_core::puzzles::{TextError, Tiling};
use qpuzzle_figures::picture::outline;
use yew::prelude::*;

use super::game::Game;
use super::hand::Move;
use super::mover::{Command, Mover};
use super::tray::tray;
use crate::kinds::desk::{Desk, Picture};
use crate::ui::{alert, square_at, svg_of};

const KEYS: &str = "The board. Arrow keys move the selected piece, R turns it, F flips it, \
    N selects the next and Delete removes it.";

#[derive(Properties, PartialEq)]
pub struct PlayProps {
    pub tiling: Tiling,
    pub picture: Picture,
    pub desk: Desk,
}

#[component]
pub fn Play(PlayProps { tiling, picture, desk }: &PlayProps) -> Html {
    let refusal = use_state_eq(|| None::<TextError>);
    let drag = use_memo((), |()| Shared::new(None));
    let surface = Surface {
        node: use_node_ref(),
        rows: tiling.board.rows(),
        columns: tiling.board.columns(),
    };
    let mover = Mover {
        desk: desk.clone(),
        shown: picture.answer.clone(),
        drag: drag.clone(),
        set_refusal: refusal.setter(),
    };
    let obey = Callback::from(move |command: Option<Command>| {
        command.and_then(|command| mover.obey(command));
    });
    let onpointerdown = obey.reform({
        let surface = surface.clone();
        move |event: PointerEvent| {
            let at = surface.cell_at(&event).filter(|_| event.is_primary())?;
            Some(Command::Grab { at, stroke: event.time_stamp() as u32 })
        }
    });
    let onpointermove = obey.reform({
        let surface = surface.clone();
        let on_point = desk.on_point.clone();
        move |event: PointerEvent| match (drag.get(), surface.cell_at(&event)) {
            _ if !event.is_primary() => None,
            (Some(_), _) if event.buttons() == 0 => Some(Command::Release),
            (Some(_), at) => at.map(Command::DragTo),
            (None, at) => {
                on_point.emit(at.map(|at| surface.index(at)));
                None
            }
        }
    });
    let release = obey.reform(|_: PointerEvent| Some(Command::Release));
    let onkeydown = obey.reform(|event: KeyboardEvent| {
        key_move(&event).inspect(|_| event.prevent_default()).map(Command::Do)
    });

    let game = Game::new(tiling, desk.hand.as_ref());
    let selected = game.hand.laid.last().filter(|_| desk.shows_hand);
    let squares =
        selected.iter().flat_map(|piece| &piece.cells).map(|&cell| tiling.board.index(cell));
    let outline = outline(&squares.collect::<Vec<_>>(), surface.columns, picture.unit);
    let news = selected.map(|piece| format!("Selected: {}", tiling.describe(piece)));
    html! {
        <div class="play" {onpointermove} onpointerup={release.clone()} onpointercancel={release}>
            <svg
                ref={surface.node.clone()}
                class="figure picture board"
                tabindex="0"
                role="application"
                aria-label={KEYS}
                viewBox={picture.view_box.clone()}
                {onpointerdown}
                onkeydown={onkeydown.clone()}
            >
                { picture.nodes.clone() }
                { svg_of(outline) }
            </svg>
            <p class="unseen" aria-live="polite">{ news }</p>
            <div class="under small" {onkeydown}>{ tray(&game, desk, &obey.reform(Some)) }</div>
            { alert(refusal.as_ref().map(|error| &error.cause)) }
        </div>
    }
}

/// The board as it lies on the screen.
#[derive(Clone)]
struct Surface {
    node: NodeRef,
    rows: usize,
    columns: usize,
}

impl Surface {
    fn index(&self, [row, column]: [i32; 2]) -> usize {
        row as usize * self.columns + column as usize
    }

    fn cell_at(&self, event: &PointerEvent) -> Option<[i32; 2]> {
        let square = square_at(&self.node.cast()?, [self.rows, self.columns], event)?;
        Some(square.map(|place| place as i32))
    }
}

fn key_move(event: &KeyboardEvent) -> Option<Move> {
    Some(match event.key().to_ascii_lowercase().as_str() {
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return None,
        "arrowleft" => Move::By([0, -1]),
        "arrowright" => Move::By([0, 1]),
        "arrowup" => Move::By([-1, 0]),
        "arrowdown" => Move::By([1, 0]),
        "r" => Move::Turn,
        "f" => Move::Flip,
        "n" => Move::SelectNext,
        "delete" | "backspace" => Move::Remove,
        _ => return None,
    })
}
