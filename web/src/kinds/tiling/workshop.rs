//! Paints a board and chooses or draws its pieces.

use qpuzzle_core::puzzles::tiling::{Board, CATALOGUE, Cell, MAX_SIDE, Piece, Shape};
use qpuzzle_core::puzzles::{TextError, Tiling};
use yew::prelude::*;

use super::game::Game;
use super::painter::{Dab, Painter};
use super::swatch::swatch;
use crate::kinds::desk::Desk;
use crate::ui::{Choice, Field, Select, alert, button, checkbox, fold, icon_button, icons};

const PAD_SIDE: usize = 6;

enum Change {
    Paint(Dab),
    Rows(usize),
    Columns(usize),
    Add(Piece),
    Recount { piece: usize, by: i32 },
    Flips(bool),
    Rotations(bool),
}

impl Change {
    /// Pins and laid pieces stay wherever they still fit.
    fn applied_to(self, mut game: Game) -> Result<Game, TextError> {
        let tiling = &mut game.tiling;
        match self {
            Self::Paint(dab) => tiling.board = dab.applied_to(&tiling.board),
            Self::Rows(rows) => {
                tiling.board = resized(&tiling.board, rows, tiling.board.columns())?
            }
            Self::Columns(columns) => {
                tiling.board = resized(&tiling.board, tiling.board.rows(), columns)?;
            }
            Self::Add(piece) => {
                let is_same =
                    |known: &&mut Piece| known.name == piece.name && known.shape == piece.shape;
                match tiling.pieces.iter_mut().find(is_same) {
                    Some(known) => known.copies += 1,
                    None => tiling.pieces.push(piece),
                }
            }
            Self::Recount { piece, by } => {
                let Some(counted) = tiling.pieces.get_mut(piece) else { return Ok(game) };
                counted.copies = counted.copies.saturating_add_signed(by);
                if counted.copies == 0 {
                    game = game.without_piece(piece);
                }
            }
            Self::Flips(is_on) => tiling.flips = is_on,
            Self::Rotations(is_on) => tiling.rotations = is_on,
        }
        Ok(game.fitted())
    }
}

/// Squares that are new to the board are cells.
fn resized(old: &Board, rows: usize, columns: usize) -> Result<Board, TextError> {
    let is_new = |[row, column]: Cell| {
        usize::from(row) >= old.rows() || usize::from(column) >= old.columns()
    };
    Board::new(rows, columns, |cell| is_new(cell) || old.contains(cell))
}

#[derive(Properties, PartialEq)]
pub struct WorkshopProps {
    pub tiling: Tiling,
    pub desk: Desk,
}

#[component]
pub fn Workshop(WorkshopProps { tiling, desk }: &WorkshopProps) -> Html {
    let refusal = use_state_eq(|| None::<TextError>);
    let edit = Callback::from({
        let desk = desk.clone();
        let refusal = refusal.setter();
        move |change: Change| {
            let Some(game) = Game::own(&desk) else { return };
            let stroke = if let Change::Paint(dab) = &change { dab.stroke } else { None };
            let edit = change.applied_to(game).and_then(|game| game.into_edit(stroke));
            refusal.set(edit.map(|edit| desk.on_edit.emit(edit)).err());
        }
    });
    let on_dab = Callback::from({
        let desk = desk.clone();
        let edit = edit.clone();
        move |dab: Dab| {
            edit.emit(Change::Paint(dab));
            Game::own(&desk).is_some_and(|game| game.tiling.board.contains(dab.cell))
        }
    });
    let add_listed = Callback::from({
        let edit = edit.clone();
        move |place: String| {
            if let Some(piece) = place.parse().ok().and_then(|place| Piece::listed(place, 1)) {
                edit.emit(Change::Add(piece));
            }
        }
    });
    let board = &tiling.board;
    let rows = board.rows();
    let columns = board.columns();
    let set_rows = edit.reform(Change::Rows);
    let set_columns = edit.reform(Change::Columns);
    let listed = CATALOGUE.iter().enumerate();
    let choices: Vec<_> = listed.map(|(place, (name, _))| Choice::numbered(place, name)).collect();
    let area = |piece: &Piece| piece.shape.cells().len() * piece.copies as usize;
    let cells = board.cells().count();
    let squares: usize = tiling.pieces.iter().map(area).sum();
    html! {
        <div class="stack">
            <Painter label="Board cells" board={board.clone()} {on_dab} />
            <div class="pair">
                { Field::number("Rows", rows, 1..=MAX_SIDE, set_rows) }
                { Field::number("Columns", columns, 1..=MAX_SIDE, set_columns) }
            </div>
            <ul class="pieces">
                { for (0..tiling.pieces.len()).map(|piece| piece_row(tiling, piece, &edit)) }
            </ul>
            <p class="score">{ format!("{squares} squares for {cells} cells") }</p>
            <Select label="Add a piece" value="" blank="Choose…" {choices} on_change={add_listed} />
            { fold("Draw a piece", html! { <PiecePad on_add={edit.reform(Change::Add)} /> }) }
            <div class="row">
                { checkbox("Flips", tiling.flips, edit.reform(Change::Flips)) }
                { checkbox("Rotations", tiling.rotations, edit.reform(Change::Rotations)) }
            </div>
            <div class="in-sight">{ alert(refusal.as_ref().map(|error| &error.cause)) }</div>
        </div>
    }
}

fn piece_row(tiling: &Tiling, piece: usize, edit: &Callback<Change>) -> Html {
    let Piece { name, copies, .. } = &tiling.pieces[piece];
    let recount = |by: i32| Some(edit.reform(move |_| Change::Recount { piece, by }));
    html! {
        <li aria-label={name.clone()}>
            { swatch(tiling, piece) }
            <span>{ name }</span>
            { icon_button("One fewer", icons::MINUS, recount(-1)) }
            <b>{ copies }</b>
            { icon_button("One more", icons::PLUS, recount(1)) }
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct PiecePadProps {
    on_add: Callback<Piece>,
}

#[component]
fn PiecePad(PiecePadProps { on_add }: &PiecePadProps) -> Html {
    let pad = use_mut_ref(|| Board::new(PAD_SIDE, PAD_SIDE, |_| false).expect("the pad is small"));
    let redraw = use_force_update();
    let board = pad.borrow().clone();
    let name = use_state(|| String::from("Mine"));
    let drawn = Piece { name: name.trim().into(), shape: Shape::new(board.cells()), copies: 1 };
    let add = on_add.reform(move |_| drawn.clone());
    let on_dab = move |dab: Dab| {
        pad.replace_with(|old| dab.applied_to(old));
        redraw.force_update();
        pad.borrow().contains(dab.cell)
    };
    let value = (*name).clone();
    let on_enter = Field::accepting((move |text| name.set(text)).into());
    html! {
        <>
            <Painter label="Squares of the new piece" {board} {on_dab} />
            <Field label="Its name" {value} {on_enter} />
            <div class="row">{ button("Add this piece", add) }</div>
        </>
    }
}
