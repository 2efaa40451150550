//! A board to lay pieces on by mouse, touch or keyboard, while the energy follows.

use std::cell::RefCell;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::puzzles::tiling::{Cell, Placement};
use qpuzzle_core::wording::numbers::energy;
use qpuzzle_figures::kinds::tiling::{PLAY_UNIT, playing};
use web_sys::Element;
use yew::prelude::*;

use super::game::{Command, Game};
use super::hand::{Hand, Move};
use super::swatch::swatch;
use crate::kinds::kind::{Desk, Weights};
use crate::ui::{alert, button, icon_button, icons, svg_of};

const KEYS: &str = "Your board. Arrow keys move the selected piece, R turns it, F flips it, \
    N selects the next, Delete removes it and Z undoes.";
const HINT: &str = "Drag pieces in. H1 charges for wrong counts, H2 for gaps and overlaps.";

/// Takes a command, if an event amounts to one.
type Obey = Callback<Option<Command>>;

#[derive(Properties, PartialEq)]
pub struct PlayProps {
    pub tiling: Tiling,
    pub desk: Desk,
}

#[component]
pub fn Play(PlayProps { tiling, desk }: &PlayProps) -> Html {
    let redraw = use_force_update();
    let surface = Surface {
        node: use_node_ref(),
        rows: tiling.board.rows(),
        columns: tiling.board.columns(),
    };
    let unpinned = Tiling { pins: Vec::new(), ..tiling.clone() };
    let game = use_memo(unpinned, |_| RefCell::new(Game::default()));
    let obey: Obey = Callback::from({
        let game = game.clone();
        let tiling = tiling.clone();
        let on_edit = desk.on_edit.clone();
        move |command| {
            let Some(command) = command else { return };
            let repinned = game.borrow_mut().obey(&tiling, command);
            if let Some(tiling) = repinned {
                on_edit.emit(Puzzle::Tiling(tiling));
            }
            redraw.force_update();
        }
    });
    let onpointerdown = obey.reform({
        let surface = surface.clone();
        move |event: PointerEvent| surface.cell_at(&event).map(Command::Grab)
    });
    let onpointermove = obey.reform({
        let surface = surface.clone();
        let game = game.clone();
        let on_point = desk.on_point.clone();
        move |event: PointerEvent| match surface.cell_at(&event) {
            _ if game.borrow().is_dragging() && event.buttons() == 0 => Some(Command::Release),
            Some(at) if game.borrow().is_dragging() => Some(Command::DragTo(at)),
            at => {
                on_point.emit(at.map(|at| surface.index(at)));
                None
            }
        }
    });
    let onpointerup = obey.reform(|_| Some(Command::Release));
    let onkeydown = obey
        .reform(|event: KeyboardEvent| key_command(&event).inspect(|_| event.prevent_default()));

    let game = game.borrow();
    let selected = game.hand.laid.last();
    let placed = [&tiling.pins[..], &game.hand.laid].concat();
    let is_lit = |cell: &Cell| desk.lit.contains(&tiling.board.index(*cell));
    let mut outlined: Vec<Cell> = tiling.board.squares().filter(is_lit).collect();
    if outlined.is_empty() {
        outlined.extend(selected.iter().flat_map(|piece| &piece.cells));
    }
    html! {
        <div class="stack" {onpointermove} {onpointerup} {onkeydown}>
            <svg
                ref={surface.node.clone()}
                class={classes!("figure", "board", selected.map(|_| "in-play"))}
                tabindex="0"
                role="application"
                aria-label={KEYS}
                viewBox={surface.view_box()}
                {onpointerdown}
            >
                { for playing(tiling, &placed, &outlined).into_iter().map(svg_of) }
            </svg>
            <div class="tray" role="group" aria-label="Pieces to lay">
                for piece in 0..tiling.pieces.len() {
                    { in_tray(tiling, &game.hand, piece, &obey) }
                }
            </div>
            { tools(tiling, &game, &obey) }
            { score(tiling, &placed, selected, desk.weights) }
            <p class="note setup">{ HINT }</p>
            { alert(game.refusal.as_ref().map(|error| &error.cause)) }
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
    fn view_box(&self) -> String {
        let length = |cells: usize| cells as f64 * PLAY_UNIT + 4.0;
        format!("-2 -2 {} {}", length(self.columns), length(self.rows))
    }

    fn index(&self, [row, column]: [i32; 2]) -> usize {
        row as usize * self.columns + column as usize
    }

    fn cell_at(&self, event: &PointerEvent) -> Option<[i32; 2]> {
        // The drawing is centred in its box, and as large as fits.
        let area = self.node.cast::<Element>()?.get_bounding_client_rect();
        let unit = (area.width() / self.columns as f64).min(area.height() / self.rows as f64);
        let place = |pointer: i32, centre: f64, cells: usize| {
            let place = (f64::from(pointer) - centre) / unit + cells as f64 / 2.0;
            (0.0..cells as f64).contains(&place).then_some(place as i32)
        };
        Some([
            place(event.client_y(), area.y() + area.height() / 2.0, self.rows)?,
            place(event.client_x(), area.x() + area.width() / 2.0, self.columns)?,
        ])
    }
}

fn key_command(event: &KeyboardEvent) -> Option<Command> {
    Some(Command::Do(match event.key().to_ascii_lowercase().as_str() {
        "z" => return Some(Command::Undo),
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
    }))
}

fn in_tray(tiling: &Tiling, hand: &Hand, piece: usize, obey: &Obey) -> Html {
    let name = &tiling.pieces[piece].name;
    let short_name: String = name.chars().take(3).collect();
    let left = hand.left(tiling, piece);
    // A click by the pointer has already taken the piece; one by a key has no detail.
    let by_key =
        move |event: MouseEvent| (event.detail() == 0).then_some(Command::Do(Move::Add(piece)));
    html! {
        <button
            type="button"
            aria-label={format!("Lay {name}, {left} left")}
            onpointerdown={obey.reform(move |_| Some(Command::Take(piece)))}
            onclick={obey.reform(by_key)}
        >
            { swatch(tiling, piece) }
            <span>{ format!("{short_name} ×{left}") }</span>
        </button>
    }
}

fn tools(tiling: &Tiling, game: &Game, obey: &Obey) -> Html {
    let has_piece = !game.hand.laid.is_empty();
    let order = |command: Command| obey.reform(move |_| Some(command));
    let step =
        |step: Move, is_allowed: bool| (has_piece && is_allowed).then(|| order(Command::Do(step)));
    html! {
        <div class="row small">
            { icon_button("Turn", icons::TURN, step(Move::Turn, tiling.rotations)) }
            { icon_button("Flip", icons::FLIP, step(Move::Flip, tiling.flips)) }
            { icon_button("Remove", icons::BIN, step(Move::Remove, true)) }
            { icon_button("Undo", icons::UNDO, game.can_undo().then(|| order(Command::Undo))) }
            if has_piece {
                { button("Pin", order(Command::Pin)) }
                { button("Clear", order(Command::Do(Move::Clear))) }
            }
            if !tiling.pins.is_empty() { { button("Unpin", order(Command::Unpin)) } }
        </div>
    }
}

fn score(
    tiling: &Tiling,
    placed: &[Placement],
    selected: Option<&Placement>,
    weights: Weights,
) -> Html {
    let [h1, h2] = tiling.penalties(placed);
    html! {
        <p class="score" aria-live="polite">
            { format!("H1 = {h1}, H2 = {h2}, energy ") }
            <b>{ energy(weights.a * h1 as f64 + weights.b * h2 as f64) }</b>
            if tiling.is_solved_by(placed) { { ". A tiling!" } }
            if let Some(piece) = selected {
                <span class="unseen">{ format!(". Selected: {}", tiling.describe(piece)) }</span>
            }
        </p>
    }
}
