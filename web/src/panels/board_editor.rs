//! Paints a board and chooses or draws its pieces.

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::puzzles::tiling::{Board, CATALOGUE, Cell, MAX_SIDE, Piece, Shape, cell_name};
use web_sys::Element;
use yew::prelude::*;

use super::play::swatch;
use super::sudoku::move_focus;
use crate::app::use_lab;
use crate::state::Action;
use crate::ui::{Field, Select, alert, button, checkbox, fold, icon_button};

const PAD_SIDE: usize = 6;

#[derive(Properties, PartialEq)]
struct PainterProps {
    label: &'static str,
    board: Board,
    on_paint: Callback<Board>,
}

/// Squares that a click, a key or a stroke turns on and off.
#[component]
fn Painter(PainterProps { label, board, on_paint }: &PainterProps) -> Html {
    let (node, brush, focused) = (use_node_ref(), use_mut_ref(|| false), use_state(|| 0));
    let square = |cell: Cell| {
        let (index, is_on) = (board.index(cell), board.contains(cell));
        let paint = Callback::from({
            let (board, on_paint) = (board.clone(), on_paint.clone());
            move |value: bool| {
                let painted = Board::new(board.rows(), board.columns(), |other| {
                    if other == cell { value } else { board.contains(other) }
                });
                painted
                    .into_iter()
                    .filter(|_| value != is_on)
                    .for_each(|board| on_paint.emit(board));
            }
        });
        let (start, stroke, click) =
            ((brush.clone(), paint.clone()), (brush.clone(), paint.clone()), paint);
        let (node, columns, set_focused) = (node.clone(), board.columns(), focused.setter());
        html! {
            <button type="button" aria-label={cell_name(cell)} aria-pressed={is_on.to_string()}
                tabindex={if index == (*focused).min(board.rows() * columns - 1) { "0" } else { "-1" }}
                onfocus={move |_| set_focused.set(index)}
                onpointerdown={move |event: PointerEvent| {
                    // A finger's pointer is captured by default, and would enter no other square.
                    let _ = event.target_unchecked_into::<Element>().release_pointer_capture(event.pointer_id());
                    start.0.replace(!is_on);
                    start.1.emit(!is_on);
                }}
                onpointerenter={move |event: PointerEvent| if event.buttons() == 1 { let value = *stroke.0.borrow(); stroke.1.emit(value) }}
                onclick={move |event: MouseEvent| if event.detail() == 0 { click.emit(!is_on) }}
                onkeydown={move |event: KeyboardEvent| move_focus(&event, &node, "button", index, columns).unwrap_or_default()} />
        }
    };
    html! {
        <div ref={node.clone()} class="painter scroll" role="group" aria-label={*label}>
            for row in 0..board.rows() as u8 { <div>{ for (0..board.columns() as u8).map(|column| square([row, column])) }</div> }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub tiling: Tiling,
}

/// An edit that takes a number from its control.
type Change = Box<dyn Fn(&mut Tiling, usize)>;

fn with_piece(tiling: &Tiling, piece: Piece) -> Tiling {
    let mut tiling = tiling.clone();
    match tiling
        .pieces
        .iter_mut()
        .find(|known| (&known.name, &known.shape) == (&piece.name, &piece.shape))
    {
        Some(known) => known.copies += 1,
        None => tiling.pieces.push(piece),
    }
    tiling
}

#[component]
pub fn BoardEditor(Props { tiling }: &Props) -> Html {
    let (lab, complaint) = (use_lab(), use_state(|| None::<String>));
    let (pad, name) = (
        use_state(|| Board::new(PAD_SIDE, PAD_SIDE, |_| false).ok()),
        use_state(|| String::from("Mine")),
    );
    // Pins belong to one board and one set of pieces, so any edit lifts them.
    let propose = Callback::from({
        let complaint = complaint.setter();
        move |edited: Tiling| {
            let edited = Tiling { pins: Vec::new(), ..edited };
            complaint.set(
                edited
                    .check()
                    .map(|()| lab.dispatch.emit(Action::Edit(Puzzle::Tiling(edited))))
                    .err()
                    .map(|error| error.cause),
            );
        }
    });
    let edit = |change: Change| {
        let tiling = tiling.clone();
        propose.reform(move |value: usize| {
            let mut edited = tiling.clone();
            change(&mut edited, value);
            edited
        })
    };
    let resize = |axis: usize| {
        edit(Box::new(move |tiling, length| {
            let (old, mut size) =
                (tiling.board.clone(), [tiling.board.rows(), tiling.board.columns()]);
            let is_new = move |cell: Cell| usize::from(cell[axis]) >= size[axis];
            size[axis] = length;
            tiling.board = Board::new(size[0], size[1], |cell| is_new(cell) || old.contains(cell))
                .unwrap_or(old);
        }))
    };
    let recount = |piece: usize| {
        edit(Box::new(move |tiling, copies| {
            tiling.pieces[piece].copies = copies as u32;
            tiling.pieces.retain(|piece| piece.copies > 0);
        }))
    };
    let add_listed = edit(Box::new(|tiling, position| {
        Piece::listed(position, 1).into_iter().for_each(|piece| *tiling = with_piece(tiling, piece))
    }));
    let listed = CATALOGUE
        .iter()
        .enumerate()
        .map(|(position, (name, _))| [String::new(), position.to_string(), (*name).into()]);
    let options: Vec<_> =
        [["", "", "Choose…"].map(String::from)].into_iter().chain(listed).collect();
    let drawn = Piece {
        name: name.trim().into(),
        shape: Shape::new(pad.iter().flat_map(Board::cells)),
        copies: 1,
    };
    let (with_drawn, repainted) = (with_piece(tiling, drawn), tiling.clone());
    let squares: usize =
        tiling.pieces.iter().map(|piece| piece.shape.cells().len() * piece.copies as usize).sum();
    let (set_name, set_pad) = (name.setter(), pad.setter());
    html! {
        <div class="stack">
            <Painter label="Board cells" board={tiling.board.clone()} on_paint={propose.reform(move |board| Tiling { board, ..repainted.clone() })} />
            <div class="pair">
                { Field::number("Rows", tiling.board.rows(), 1..=MAX_SIDE, resize(0)) }
                { Field::number("Columns", tiling.board.columns(), 1..=MAX_SIDE, resize(1)) }
            </div>
            <ul class="pieces">
                for (number, piece) in tiling.pieces.iter().enumerate() {
                    <li aria-label={piece.name.clone()}>
                        { swatch(tiling, number) }<span>{ &piece.name }</span>
                        { icon_button("One fewer", "M6 12h12", Some(recount(number).reform({ let fewer = piece.copies as usize - 1; move |_| fewer }))) }
                        <b>{ piece.copies }</b>
                        { icon_button("One more", "M6 12h12M12 6v12", Some(recount(number).reform({ let more = piece.copies as usize + 1; move |_| more }))) }
                    </li>
                }
            </ul>
            <p class="score">{ format!("{squares} squares for {} cells", tiling.board.cells().count()) }</p>
            <Select label="Add a piece" value="" {options} on_change={add_listed.reform(|position: String| position.parse().unwrap_or(usize::MAX))} />
            { fold("Draw a piece", html! {
                <>
                    if let Some(board) = (*pad).clone() { <Painter label="Squares of the new piece" {board} on_paint={move |board| set_pad.set(Some(board))} /> }
                    <Field label="Its name" value={(*name).clone()} on_enter={move |text| { set_name.set(text); Ok(()) }} />
                    <div class="row">{ button("Add this piece", propose.reform(move |_| with_drawn.clone())) }</div>
                </>
            }) }
            <div class="row">
                { checkbox("Flips", tiling.flips, edit(Box::new(|tiling, on| tiling.flips = on == 1)).reform(usize::from)) }
                { checkbox("Rotations", tiling.rotations, edit(Box::new(|tiling, on| tiling.rotations = on == 1)).reform(usize::from)) }
            </div>
            { alert(complaint.as_ref()) }
        </div>
    }
}
