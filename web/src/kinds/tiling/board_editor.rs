//! Paints a board and chooses or draws its pieces.

use qpuzzle_core::puzzles::tiling::{Board, CATALOGUE, Cell, MAX_SIDE, Piece, Shape};
use qpuzzle_core::puzzles::{TextError, Tiling};
use yew::prelude::*;

use super::painter::Painter;
use super::swatch::swatch;
use crate::ui::{Choice, Field, Select, alert, button, checkbox, fold, icon_button, icons};

const PAD_SIDE: usize = 6;

enum Edit {
    Paint(Board),
    Resize { rows: usize, columns: usize },
    Add(Piece),
    Recount { piece: usize, copies: u32 },
    Flips(bool),
    Rotations(bool),
}

impl Edit {
    fn applied_to(self, tiling: &Tiling) -> Result<Tiling, TextError> {
        // Pins belong to one board and one set of pieces, so any edit lifts them.
        let mut edited = Tiling { pins: Vec::new(), ..tiling.clone() };
        match self {
            Self::Paint(board) => edited.board = board,
            Self::Resize { rows, columns } => {
                let old = &tiling.board;
                let is_new = |[row, column]: Cell| {
                    usize::from(row) >= old.rows() || usize::from(column) >= old.columns()
                };
                edited.board =
                    Board::new(rows, columns, |cell| is_new(cell) || old.contains(cell))?;
            }
            Self::Add(piece) => {
                let is_same =
                    |known: &Piece| known.name == piece.name && known.shape == piece.shape;
                match edited.pieces.iter().position(is_same) {
                    Some(known) => edited.pieces[known].copies += 1,
                    None => edited.pieces.push(piece),
                }
            }
            Self::Recount { piece, copies: 0 } => drop(edited.pieces.remove(piece)),
            Self::Recount { piece, copies } => edited.pieces[piece].copies = copies,
            Self::Flips(is_on) => edited.flips = is_on,
            Self::Rotations(is_on) => edited.rotations = is_on,
        }
        edited.check().map(|()| edited)
    }
}

#[derive(Properties, PartialEq)]
pub struct BoardEditorProps {
    pub tiling: Tiling,
    pub on_edit: Callback<Tiling>,
}

#[component]
pub fn BoardEditor(BoardEditorProps { tiling, on_edit }: &BoardEditorProps) -> Html {
    let refusal = use_state(|| None::<TextError>);
    let edit = Callback::from({
        let tiling = tiling.clone();
        let on_edit = on_edit.clone();
        let refusal = refusal.setter();
        move |edit: Edit| {
            refusal.set(edit.applied_to(&tiling).map(|edited| on_edit.emit(edited)).err());
        }
    });
    let add_listed = Callback::from({
        let edit = edit.clone();
        move |place: String| {
            if let Some(piece) = place.parse().ok().and_then(|place| Piece::listed(place, 1)) {
                edit.emit(Edit::Add(piece));
            }
        }
    });
    let board = &tiling.board;
    let rows = board.rows();
    let columns = board.columns();
    let on_paint = edit.reform(Edit::Paint);
    let set_rows = edit.reform(move |rows| Edit::Resize { rows, columns });
    let set_columns = edit.reform(move |columns| Edit::Resize { rows, columns });
    let listed = CATALOGUE.iter().enumerate();
    let choices: Vec<_> = listed.map(|(place, (name, _))| Choice::numbered(place, name)).collect();
    let area = |piece: &Piece| piece.shape.cells().len() * piece.copies as usize;
    let cells = board.cells().count();
    let squares: usize = tiling.pieces.iter().map(area).sum();
    html! {
        <div class="stack">
            <Painter label="Board cells" board={board.clone()} {on_paint} />
            <div class="pair">
                { Field::number("Rows", rows, 1..=MAX_SIDE, set_rows) }
                { Field::number("Columns", columns, 1..=MAX_SIDE, set_columns) }
            </div>
            <ul class="pieces">
                { for (0..tiling.pieces.len()).map(|piece| piece_row(tiling, piece, &edit)) }
            </ul>
            <p class="score">{ format!("{squares} squares for {cells} cells") }</p>
            <Select label="Add a piece" value="" blank="Choose…" {choices} on_change={add_listed} />
            { fold("Draw a piece", html! { <PiecePad on_add={edit.reform(Edit::Add)} /> }) }
            <div class="row">
                { checkbox("Flips", tiling.flips, edit.reform(Edit::Flips)) }
                { checkbox("Rotations", tiling.rotations, edit.reform(Edit::Rotations)) }
            </div>
            { alert(refusal.as_ref().map(|error| &error.cause)) }
        </div>
    }
}

fn piece_row(tiling: &Tiling, piece: usize, edit: &Callback<Edit>) -> Html {
    let Piece { name, copies, .. } = &tiling.pieces[piece];
    let recount = |copies: u32| Some(edit.reform(move |_| Edit::Recount { piece, copies }));
    html! {
        <li aria-label={name.clone()}>
            { swatch(tiling, piece) }
            <span>{ name }</span>
            { icon_button("One fewer", icons::MINUS, recount(copies - 1)) }
            <b>{ copies }</b>
            { icon_button("One more", icons::PLUS, recount(copies + 1)) }
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct PiecePadProps {
    on_add: Callback<Piece>,
}

#[component]
fn PiecePad(PiecePadProps { on_add }: &PiecePadProps) -> Html {
    let pad = use_state(|| Board::new(PAD_SIDE, PAD_SIDE, |_| false).expect("the pad is small"));
    let name = use_state(|| String::from("Mine"));
    let drawn = Piece { name: name.trim().into(), shape: Shape::new(pad.cells()), copies: 1 };
    let add = on_add.reform(move |_| drawn.clone());
    let board = (*pad).clone();
    let value = (*name).clone();
    let on_enter = Field::accepting((move |text| name.set(text)).into());
    html! {
        <>
            <Painter label="Squares of the new piece" {board} on_paint={move |new| pad.set(new)} />
            <Field label="Its name" {value} {on_enter} />
            <div class="row">{ button("Add this piece", add) }</div>
        </>
    }
}
