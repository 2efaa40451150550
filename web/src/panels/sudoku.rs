//! A Sudoku that can be typed into.

use qpuzzle_core::puzzles::Sudoku;
use qpuzzle_core::{Answer, Puzzle};
use qpuzzle_figures::circuit::Focus;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::app::use_lab;
use crate::state::Action;
use crate::ui::alert;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub grid: Sudoku,
    pub shows_answer: bool,
    pub focus: UseStateHandle<Focus>,
}

/// Moves the focus among the elements of a grid that match `selector`, for an arrow key.
pub(super) fn move_focus(
    event: &KeyboardEvent,
    grid: &NodeRef,
    selector: &str,
    from: usize,
    columns: usize,
) -> Option<()> {
    let to = match event.key().as_str() {
        "ArrowLeft" => from.checked_sub(1),
        "ArrowRight" => Some(from + 1),
        "ArrowUp" => from.checked_sub(columns),
        "ArrowDown" => Some(from + columns),
        _ => None,
    }?;
    event.prevent_default();
    grid.cast::<Element>()?
        .query_selector_all(selector)
        .ok()?
        .get(to as u32)?
        .dyn_into::<web_sys::HtmlElement>()
        .ok()?
        .focus()
        .ok()
}

#[component]
pub fn SudokuGrid(Props { grid, shows_answer, focus }: &Props) -> Html {
    let (lab, node, complaint) =
        (use_lab(), use_node_ref(), use_state(|| None::<(Sudoku, String)>));
    let (side, boxed) = (grid.side(), grid.box_side().unwrap_or(grid.side()));
    let clashing: Vec<usize> = grid.clashes().iter().flat_map(|&(a, b, _)| [a, b]).collect();
    let answer =
        lab.outcome.as_ref().and_then(|outcome| outcome.answer.as_ref()).filter(|_| *shows_answer);
    let light = Callback::from({
        let (lab, focus) = (lab.clone(), focus.setter());
        move |cell| focus.set(lab.focus_on(cell))
    });
    let cell = |cell: usize| {
        let (row, column, digit) = (cell / side, cell % side, grid.cells()[cell]);
        let oninput = {
            let (grid, dispatch, complaint) =
                (grid.clone(), lab.dispatch.clone(), complaint.setter());
            move |event: InputEvent| {
                let typed = event
                    .data()
                    .unwrap_or_else(|| event.target_unchecked_into::<HtmlInputElement>().value());
                let last = typed.chars().last().unwrap_or(' ');
                match last
                    .to_digit(10)
                    .or(" ._*x".contains(last).then_some(0))
                    .filter(|&digit| digit as usize <= side)
                {
                    Some(digit) => {
                        complaint.set(None);
                        dispatch
                            .emit(Action::Edit(Puzzle::Sudoku(grid.with([(cell, digit as u8)]))));
                    }
                    None => complaint.set(Some((
                        grid.clone(),
                        format!("Type a digit from 1 to {side}, or clear the cell."),
                    ))),
                }
            }
        };
        let (node, is_clash) = (node.clone(), clashing.contains(&cell));
        let found = if let Some(Answer::Grid(solved)) = answer {
            solved.cells().get(cell).map(u8::to_string)
        } else {
            None
        };
        let class = classes!(
            "cell",
            (column % boxed == 0 && column > 0).then_some("box-left"),
            (row % boxed == 0 && row > 0).then_some("box-top"),
            focus.cells.contains(&cell).then_some("lit"),
        );
        html! {
            <input
                {class}
                inputmode="numeric"
                autocomplete="off"
                aria-label={format!("Row {}, column {}", row + 1, column + 1)}
                aria-invalid={is_clash.to_string()}
                value={if digit == 0 { String::new() } else { digit.to_string() }}
                placeholder={found}
                {oninput}
                onkeydown={move |event: KeyboardEvent| move_focus(&event, &node, "input", cell, side).unwrap_or_default()}
                onfocus={light.reform(move |_| Some(cell))}
                onblur={light.reform(|_| None)}
                onpointerover={light.reform(move |_| Some(cell))}
            />
        }
    };
    html! {
        <>
            <div ref={node.clone()} class={format!("sudoku side-{side}")} role="group" aria-label="Sudoku grid" onmouseleave={light.reform(|_| None)}>
                { for (0..side * side).map(cell) }
            </div>
            { alert(complaint.as_ref().filter(|(about, _)| about == grid).map(|(_, message)| message)) }
        </>
    }
}
