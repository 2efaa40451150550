//! The puzzle's card: presets, its editor, and the exact count of its solutions.

use qpuzzle_core::{PRESETS, Preset, Puzzle, Run};
use qpuzzle_figures::circuit::Focus;
use yew::prelude::*;

use super::board_editor::BoardEditor;
use super::play::Play;
use super::sudoku::SudokuGrid;
use crate::app::use_lab;
use crate::state::Action;
use crate::ui::{Select, toggle};
use crate::worker::{Message, Request, use_task};

const MAX_LISTED_CHOICES: usize = 500;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub choices: Vec<Puzzle>,
    pub shows_answer: bool,
    pub focus: UseStateHandle<Focus>,
}

#[component]
pub fn PuzzlePanel(props: &Props) -> Html {
    let (lab, is_editing) = (use_lab(), use_state(|| false));
    let puzzle = &lab.run.puzzle;
    let counted = use_task(Some(Request::Count(puzzle.clone())));
    let count = if let Some(Message::Count(count)) = counted.first() {
        count.sentence()
    } else {
        "counting…".into()
    };
    let current = Preset::of(&lab.run).map_or("", |preset| preset.name);
    let own = current.is_empty().then(|| ["", "", "Your own puzzle"].map(String::from));
    let options: Vec<_> = own
        .into_iter()
        .chain(PRESETS.iter().map(|p| [p.group, p.name, p.title].map(String::from)))
        .collect();
    let on_preset = Callback::from({
        let dispatch = lab.dispatch.clone();
        move |name: String| {
            Run::preset(&name)
                .into_iter()
                .for_each(|run| dispatch.emit(Action::Preset(Box::new(run))))
        }
    });
    let mode_button = |label, wanted: bool| {
        let set = is_editing.setter();
        toggle(label, *is_editing == wanted, (move |_| set.set(wanted)).into())
    };
    html! {
        <section class="card puzzle" aria-label="Puzzle">
            <div class="setup"><Select label="Preset" value={current.to_owned()} {options} on_change={on_preset} /></div>
            if let Puzzle::Tiling(tiling) = puzzle {
                <div class="segments setup" role="group" aria-label="Board mode">{ mode_button("Lay pieces", false) }{ mode_button("Edit puzzle", true) }</div>
                if *is_editing { <BoardEditor tiling={tiling.clone()} /> } else { <Play tiling={tiling.clone()} focus={props.focus.clone()} /> }
            } else if let Puzzle::Sudoku(grid) = puzzle {
                <SudokuGrid grid={grid.clone()} shows_answer={props.shows_answer} focus={props.focus.clone()} />
            }
            <p class="note spoiler">{ "Exact search (classical): " }{ count }</p>
            { chooser(&props.choices, puzzle, &lab.dispatch) }
        </section>
    }
}

fn chooser(choices: &[Puzzle], current: &Puzzle, dispatch: &Callback<Action>) -> Html {
    if choices.is_empty() {
        return Html::default();
    }
    let value = choices.iter().position(|puzzle| puzzle == current).unwrap_or(0).to_string();
    let options: Vec<_> = (0..choices.len().min(MAX_LISTED_CHOICES))
        .map(|i| [String::new(), i.to_string(), format!("Puzzle {}", i + 1)])
        .collect();
    let label = format!("The text holds {} puzzles. Choose one", choices.len());
    html! { <Select {label} {value} {options} on_change={dispatch.reform(|place: String| Action::Choose(place.parse().unwrap_or(0)))} /> }
}
