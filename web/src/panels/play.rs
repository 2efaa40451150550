//! A board to lay pieces on by mouse, touch or keyboard, while the energy follows.

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::puzzles::tiling::Placement;
use qpuzzle_core::words::energy;
use qpuzzle_figures::circuit::Focus;
use qpuzzle_figures::picture::{self, PLAY_UNIT};
use web_sys::Element;
use yew::prelude::*;

use super::hand::{Hand, Move, corner};
use crate::app::use_lab;
use crate::state::Action;
use crate::ui::{alert, button, icon_button, svg_of};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub tiling: Tiling,
    pub focus: UseStateHandle<Focus>,
}

#[derive(Default)]
struct Game {
    hand: Hand,
    /// Earlier hands, each with the pins of its time.
    history: Vec<(Hand, Vec<Placement>)>,
    /// While dragging: from the pointer's cell to the piece's corner, and whether Undo has its entry.
    drag: Option<([i32; 2], bool)>,
    complaint: Option<String>,
}

#[derive(Clone, Copy)]
enum Command {
    Do(Move),
    /// A press on the board, or on a piece of the tray.
    Press([i32; 2], Option<usize>),
    Drag([i32; 2]),
    Release,
    Undo,
    Pin,
    Unpin,
}

impl Game {
    /// Returns the new pins, if they change.
    fn obey(&mut self, tiling: &Tiling, command: Command) -> Option<Vec<Placement>> {
        let (before, mut pins) = (self.hand.clone(), tiling.pins.clone());
        let mut is_recorded = false;
        match command {
            Command::Do(step) => self.hand = self.hand.after(tiling, step),
            Command::Press(_, Some(piece)) => {
                (self.hand, self.drag) =
                    (self.hand.after(tiling, Move::Add(piece)), Some(([0, 0], true)))
            }
            Command::Press(at, None) => {
                let cell = at.map(|part| part as u8);
                (self.hand, is_recorded) = (self.hand.after(tiling, Move::Grab(cell)), true);
                let grabbed = self.hand.laid.last().filter(|piece| piece.cells.contains(&cell));
                self.drag =
                    grabbed.map(|piece| ([0, 1].map(|axis| corner(piece)[axis] - at[axis]), false));
            }
            Command::Drag(at) => {
                let (offset, has_entry) = self.drag?;
                self.hand =
                    self.hand.after(tiling, Move::To([at[0] + offset[0], at[1] + offset[1]]));
                (self.drag, is_recorded) =
                    (Some((offset, has_entry || self.hand != before)), has_entry);
            }
            Command::Release => self.drag = None,
            Command::Undo => ((self.hand, pins), is_recorded) = (self.history.pop()?, true),
            Command::Pin => pins.append(&mut self.hand.laid),
            Command::Unpin => self.hand.laid.append(&mut pins),
        }
        self.complaint = (pins != tiling.pins)
            .then(|| Tiling { pins: pins.clone(), ..tiling.clone() }.check().err())
            .flatten()
            .map(|e| e.cause);
        if self.complaint.is_some() {
            self.hand = before;
            return None;
        }
        if !is_recorded && self.hand != before {
            self.history.push((before, tiling.pins.clone()));
        }
        Some(pins).filter(|pins| *pins != tiling.pins)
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

pub fn swatch(tiling: &Tiling, piece: usize) -> Html {
    let shape = &tiling.pieces[piece].shape;
    let upright = shape.extent()[0] > shape.extent()[1] && tiling.rotations;
    let shape = if upright { shape.turned() } else { shape.clone() };
    let [rows, columns] = shape.extent().map(|side| side as f64 * PLAY_UNIT);
    let side = rows.max(columns).max(4.0 * PLAY_UNIT) + 8.0;
    let node = picture::swatch(&tiling.pieces, &Placement { piece, cells: shape.cells().into() });
    let view = format!(
        "{} {} {side} {}",
        (columns - side) / 2.0,
        (rows - rows.max(0.7 * side)) / 2.0 - 4.0,
        rows.max(0.7 * side) + 8.0
    );
    html! { <svg class="figure swatch" aria-hidden="true" viewBox={view}>{ svg_of(node) }</svg> }
}

#[component]
pub fn Play(Props { tiling, focus }: &Props) -> Html {
    let (lab, board, redraw) = (use_lab(), use_node_ref(), use_force_update());
    let game = use_memo(Tiling { pins: Vec::new(), ..tiling.clone() }, |_| {
        std::cell::RefCell::new(Game::default())
    });
    let command = Callback::from({
        let (game, tiling, dispatch) = (game.clone(), tiling.clone(), lab.dispatch.clone());
        move |command| {
            let pins = game.borrow_mut().obey(&tiling, command);
            pins.into_iter().for_each(|pins| {
                dispatch.emit(Action::Edit(Puzzle::Tiling(Tiling { pins, ..tiling.clone() })))
            });
            redraw.force_update();
        }
    });
    let (rows, columns) = (tiling.board.rows(), tiling.board.columns());
    let cell_at = {
        let board = board.clone();
        move |event: &PointerEvent| {
            // The drawing is centred in its box, and as large as fits.
            let area = board.cast::<Element>()?.get_bounding_client_rect();
            let unit = (area.width() / columns as f64).min(area.height() / rows as f64);
            let row = (f64::from(event.client_y()) - area.y() - area.height() / 2.0) / unit
                + rows as f64 / 2.0;
            let column = (f64::from(event.client_x()) - area.x() - area.width() / 2.0) / unit
                + columns as f64 / 2.0;
            ((0.0..rows as f64).contains(&row) && (0.0..columns as f64).contains(&column))
                .then_some([row as i32, column as i32])
        }
    };
    let press = |piece: Option<usize>| {
        let (command, cell_at) = (command.clone(), cell_at.clone());
        Callback::from(move |event: PointerEvent| {
            cell_at(&event)
                .or(piece.map(|_| [0, 0]))
                .into_iter()
                .for_each(|at| command.emit(Command::Press(at, piece)))
        })
    };
    let onpointermove = {
        let (command, cell_at, focus, game) =
            (command.clone(), cell_at.clone(), focus.setter(), game.clone());
        let lab = lab.clone();
        move |event: PointerEvent| {
            let (at, is_dragging) = (cell_at(&event), game.borrow().drag.is_some());
            match at {
                _ if is_dragging && event.buttons() == 0 => command.emit(Command::Release),
                Some(at) if is_dragging => command.emit(Command::Drag(at)),
                _ => {
                    let cell = at.map(|[row, column]| row as usize * columns + column as usize);
                    focus.set(lab.focus_on(cell));
                }
            }
        }
    };
    let onkeydown = {
        let command = command.clone();
        move |event: KeyboardEvent| {
            key_command(&event)
                .inspect(|_| event.prevent_default())
                .into_iter()
                .for_each(|key| command.emit(key))
        }
    };

    let game = game.borrow();
    let (hand, settings) = (&game.hand, &lab.run.settings);
    let placed = [&tiling.pins[..], &hand.laid].concat();
    let [h1, h2] = tiling.penalties(&placed);
    let total = energy(settings.weight_a * h1 as f64 + settings.weight_b * h2 as f64);
    let lit: Vec<[u8; 2]> = tiling
        .board
        .squares()
        .filter(|&cell| focus.cells.contains(&tiling.board.index(cell)))
        .collect();
    let outlined = if lit.is_empty() {
        hand.laid.last().map_or(&[][..], |selected| &selected.cells)
    } else {
        &lit
    };
    let when =
        |is_possible: bool, order: Command| is_possible.then(|| command.reform(move |_| order));
    let has_piece = !hand.laid.is_empty();
    html! {
        <div class="stack" {onpointermove} onpointerup={command.reform(|_| Command::Release)} {onkeydown}>
            <svg ref={board.clone()} class={classes!("figure", "board", has_piece.then_some("in-play"))} tabindex="0" role="application" onpointerdown={press(None)}
                aria-label="Your board. Arrow keys move the selected piece, R turns it, F flips it, N selects the next, Delete removes it and Z undoes."
                viewBox={format!("-2 -2 {} {}", columns as f64 * PLAY_UNIT + 4.0, rows as f64 * PLAY_UNIT + 4.0)}>
                { for picture::playing(tiling, &placed, outlined).into_iter().map(svg_of) }
            </svg>
            <div class="tray" role="group" aria-label="Pieces to lay">
                for (number, piece) in tiling.pieces.iter().enumerate() {
                    <button type="button" aria-label={format!("Lay {}, {} left", piece.name, hand.left(tiling, number))} onpointerdown={press(Some(number))}
                        onclick={let command = command.clone(); move |event: MouseEvent| if event.detail() == 0 { command.emit(Command::Do(Move::Add(number))) }}>
                        { swatch(tiling, number) }<span>{ format!("{} ×{}", piece.name.chars().take(3).collect::<String>(), hand.left(tiling, number)) }</span>
                    </button>
                }
            </div>
            <div class="row small">
                { icon_button("Turn", "M19 12a7 7 0 1 1-2.5-5.4M17 3v4h-4", when(has_piece && tiling.rotations, Command::Do(Move::Turn))) }
                { icon_button("Flip", "M12 4v16M9 7 4 17h5zM15 7l5 10h-5z", when(has_piece && tiling.flips, Command::Do(Move::Flip))) }
                { icon_button("Remove", "M6 7h12M10 4h4M7.5 7l1 13h7l1-13", when(has_piece, Command::Do(Move::Remove))) }
                { icon_button("Undo", "M9 6 5 10l4 4M5 10h9a4.5 4.5 0 0 1 0 9h-3", when(!game.history.is_empty(), Command::Undo)) }
                if has_piece {
                    { button("Pin", command.reform(|_| Command::Pin)) }
                    { button("Clear", command.reform(|_| Command::Do(Move::Clear))) }
                }
                if !tiling.pins.is_empty() { { button("Unpin", command.reform(|_| Command::Unpin)) } }
            </div>
            <p class="score" aria-live="polite">
                { format!("H1 = {h1}, H2 = {h2}, energy ") }<b>{ total }</b>
                if tiling.is_solved_by(&placed) { { ". A tiling!" } }
                if let Some(selected) = hand.laid.last() { <span class="unseen">{ format!(". Selected: {}", tiling.describe(selected)) }</span> }
            </p>
            <p class="note setup">{ "Drag pieces in. H1 charges for wrong counts, H2 for gaps and overlaps." }</p>
            { alert(game.complaint.as_ref()) }
        </div>
    }
}
