//! A Sudoku that can be typed into.

use qpuzzle_core::puzzles::Sudoku;
use qpuzzle_core::{Answer, Puzzle};
use yew::prelude::*;

use crate::kinds::kind::Desk;
use crate::ui::{alert, move_focus, typed_text};

#[derive(Properties, PartialEq)]
pub struct SudokuEditorProps {
    pub grid: Sudoku,
    pub desk: Desk,
}

#[component]
pub fn SudokuEditor(SudokuEditorProps { grid, desk }: &SudokuEditorProps) -> Html {
    let node = use_node_ref();
    // The grid into which something other than a digit was last typed.
    let mistyped = use_state(|| None::<Sudoku>);
    let side = grid.side();
    let box_side = grid.box_side().unwrap_or(side);
    let clashing: Vec<usize> = grid.clashes().iter().flat_map(|&(a, b, _)| [a, b]).collect();
    let solved = if let Some(Answer::Grid(solved)) = &desk.answer { solved.cells() } else { &[] };
    let enter = Callback::from({
        let grid = grid.clone();
        let on_edit = desk.on_edit.clone();
        let mistyped = mistyped.setter();
        move |(cell, event): (usize, InputEvent)| {
            let digit = typed_digit(&event).filter(|&digit| usize::from(digit) <= side);
            mistyped.set(digit.is_none().then(|| grid.clone()));
            if let Some(digit) = digit {
                on_edit.emit(Puzzle::Sudoku(grid.with([(cell, digit)])));
            }
        }
    });
    let cell = |cell: usize| {
        let row = cell / side;
        let column = cell % side;
        let digit = grid.cells()[cell];
        let class = classes!(
            "cell",
            (column.is_multiple_of(box_side) && column > 0).then_some("box-left"),
            (row.is_multiple_of(box_side) && row > 0).then_some("box-top"),
            desk.lit.contains(&cell).then_some("lit"),
        );
        html! {
            <input
                {class}
                inputmode="numeric"
                autocomplete="off"
                aria-label={format!("Row {}, column {}", row + 1, column + 1)}
                aria-invalid={clashing.contains(&cell).to_string()}
                value={if digit == 0 { String::new() } else { digit.to_string() }}
                placeholder={solved.get(cell).map(u8::to_string)}
                oninput={enter.reform(move |event| (cell, event))}
                onkeydown={move_focus(&node, "input", cell, side)}
                onfocus={desk.on_point.reform(move |_| Some(cell))}
                onblur={desk.on_point.reform(|_| None)}
                onpointerover={desk.on_point.reform(move |_| Some(cell))}
            />
        }
    };
    let complaint = (mistyped.as_ref() == Some(grid))
        .then(|| format!("Type a digit from 1 to {side}, or clear the cell."));
    html! {
        <>
            <div
                ref={node.clone()}
                class={format!("sudoku side-{side}")}
                role="group"
                aria-label="Sudoku grid"
                onmouseleave={desk.on_point.reform(|_| None)}
            >
                { for (0..side * side).map(cell) }
            </div>
            { alert(complaint) }
        </>
    }
}

/// A blank is 0.
fn typed_digit(event: &InputEvent) -> Option<u8> {
    let typed = event.data().unwrap_or_else(|| typed_text(event));
    let last = typed.chars().last().unwrap_or(' ');
    last.to_digit(10).map(|digit| digit as u8).or(" ._*x".contains(last).then_some(0))
}
