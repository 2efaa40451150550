//! Under the board: the pieces to lay, and the buttons that act on those that are laid.

use qpuzzle_core::puzzles::Tiling;
use yew::prelude::*;

use super::game::Game;
use super::hand::{Hand, Move};
use super::mover::Command;
use super::swatch::swatch;
use crate::kinds::desk::Desk;
use crate::ui::{button, icon_button, icons};

pub fn tray(game: &Game, desk: &Desk, obey: &Callback<Command>) -> Html {
    // Pieces that the board does not show are not counted as gone.
    let hand = if desk.shows_hand { &game.hand } else { &Hand::default() };
    let pieces =
        (0..game.tiling.pieces.len()).map(|piece| in_tray(&game.tiling, hand, piece, obey));
    html! {
        <>
            <div class="tray" role="group" aria-label="Pieces to lay">{ for pieces }</div>
            <div class="row">{ tools(game, desk, obey) }</div>
        </>
    }
}

fn in_tray(tiling: &Tiling, hand: &Hand, piece: usize, obey: &Callback<Command>) -> Html {
    let name = &tiling.pieces[piece].name;
    let left = hand.left(tiling, piece);
    let take =
        move |event: &PointerEvent| Command::Take { piece, stroke: event.time_stamp() as u32 };
    let onpointerdown = obey.reform(move |event: PointerEvent| take(&event));
    // A click by the pointer has already taken the piece; one by a key has no detail.
    let onclick = obey.filter_reform(move |event: MouseEvent| {
        (event.detail() == 0).then_some(Command::Do(Move::Add(piece)))
    });
    html! {
        <button
            type="button"
            aria-label={format!("Lay {name}, {left} left")}
            {onpointerdown}
            onclick={move |event| { onclick.emit(event); }}
        >
            { swatch(tiling, piece) }
            <span>{ if left < 0 { format!("{} over", -left) } else { format!("×{left}") } }</span>
        </button>
    }
}

fn tools(game: &Game, desk: &Desk, obey: &Callback<Command>) -> Html {
    let tiling = &game.tiling;
    let has_pieces = !game.hand.laid.is_empty();
    let order = |command: Command| obey.reform(move |_| command);
    let step = |step: Move, is_allowed: bool| is_allowed.then(|| order(Command::Do(step)));
    html! {
        <>
            if has_pieces && desk.shows_hand {
                { icon_button("Turn", icons::TURN, step(Move::Turn, tiling.rotations)) }
                { icon_button("Flip", icons::FLIP, step(Move::Flip, tiling.flips)) }
                { icon_button("Remove", icons::BIN, step(Move::Remove, true)) }
                if !desk.is_puzzle_fixed { { button("Pin", order(Command::Pin)) } }
                { button("Clear", order(Command::Do(Move::Clear))) }
            } else if has_pieces {
                { button("Show my pieces", desk.on_show_hand.reform(|_| true)) }
            }
            if !tiling.pins.is_empty() && !desk.is_puzzle_fixed {
                { button("Unpin", order(Command::Unpin)) }
            }
        </>
    }
}
