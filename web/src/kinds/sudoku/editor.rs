//! A Sudoku that can be typed into: clear fields that lie over its picture.

use qpuzzle_core::puzzles::Sudoku;
use qpuzzle_core::{Answer, Puzzle};
use yew::prelude::*;

use crate::kinds::desk::{Desk, Edit, Picture};
use crate::ui::{alert, move_focus, typed_text};

/// Besides 0, these stand for a blank in puzzle text too.
const BLANKS: &str = " ._*x";

#[derive(Properties, PartialEq)]
pub struct SudokuEditorProps {
    pub grid: Sudoku,
    pub picture: Picture,
    pub desk: Desk,
}

#[component]
pub fn SudokuEditor(SudokuEditorProps { grid, picture, desk }: &SudokuEditorProps) -> Html {
    let node = use_node_ref();
    // The grid into which something other than a digit was last typed.
    let mistyped = use_state(|| None::<Sudoku>);
    let side = grid.side();
    let clashing: Vec<usize> = grid.clashes().iter().flat_map(|&(a, b, _)| [a, b]).collect();
    let filled =
        if let Some(Answer::Grid(filled)) = &picture.answer { filled.cells() } else { &[] };
    let enter = Callback::from({
        let desk = desk.clone();
        let mistyped = mistyped.setter();
        move |(cell, digit): (usize, Option<u8>)| {
            let Puzzle::Sudoku(grid) = desk.latest_puzzle() else { return };
            let digit = digit.filter(|&digit| usize::from(digit) <= grid.side());
            mistyped.set(digit.is_none().then(|| grid.clone()));
            if let Some(digit) = digit.filter(|_| cell < grid.cells().len()) {
                desk.on_edit.emit(Edit::giving(Puzzle::Sudoku(grid.with([(cell, digit)]))));
            }
        }
    });
    let cell = |cell: usize| {
        let digit = grid.cells()[cell];
        let follow_arrow = move_focus(&node, "input", cell, side);
        let clear = enter.reform(move |()| (cell, Some(0)));
        // These keys would do nothing on the wrong side of the caret, which cannot be seen.
        let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
            "Backspace" | "Delete" => {
                event.prevent_default();
                clear.emit(());
            }
            _ => follow_arrow.emit(event),
        };
        html! {
            <input
                class="cell"
                inputmode="numeric"
                autocomplete="off"
                aria-label={format!("Row {}, column {}", cell / side + 1, cell % side + 1)}
                aria-invalid={clashing.contains(&cell).to_string()}
                value={if digit == 0 { String::new() } else { digit.to_string() }}
                placeholder={filled.get(cell).map(u8::to_string)}
                oninput={enter.reform(move |event| (cell, typed_digit(&event)))}
                {onkeydown}
                onfocus={desk.on_point.reform(move |_| Some(cell))}
                onblur={desk.on_point.reform(|_| None)}
                onmouseover={desk.on_point.reform(move |_| Some(cell))}
            />
        }
    };
    let complaint = (mistyped.as_ref() == Some(grid))
        .then(|| format!("Type a digit from 1 to {side}, or clear the cell."));
    html! {
        <>
            <div class={format!("sudoku side-{side}")}>
                { picture.still() }
                <div
                    ref={node.clone()}
                    role="group"
                    aria-label="Sudoku grid"
                    onmouseleave={desk.on_point.reform(|_| None)}
                >
                    { for (0..side * side).map(cell) }
                </div>
            </div>
            { alert(complaint) }
        </>
    }
}

/// A blank is 0.
fn typed_digit(event: &InputEvent) -> Option<u8> {
    let typed = event.data().unwrap_or_else(|| typed_text(event));
    let last = typed.chars().last().unwrap_or(' ');
    last.to_digit(10).map(|digit| digit as u8).or(BLANKS.contains(last).then_some(0))
}
