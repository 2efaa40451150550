//! The puzzle's card: presets, its editor, and the exact count of its solutions.

use qpuzzle_core::solve::model::{WEIGHT_A, WEIGHT_B};
use qpuzzle_core::{Outcome, PRESETS, Preset, Puzzle};
use qpuzzle_figures::circuit::Focus;
use yew::prelude::*;

use crate::kinds::{self, Desk, Weights};
use crate::lab::{Lab, use_lab};
use crate::state::{Action, Draft};
use crate::ui::{Choice, Select};
use crate::worker::requests::CountSolutions;
use crate::worker::use_request;

const MAX_LISTED_PUZZLES: usize = 500;

#[derive(Properties, PartialEq)]
pub struct PuzzlePanelProps {
    pub draft: Option<Draft>,
    pub shows_answer: bool,
    pub focus: UseStateHandle<Focus>,
}

#[component]
pub fn PuzzlePanel(props: &PuzzlePanelProps) -> Html {
    let lab = use_lab();
    let puzzle = &lab.run.puzzle;
    let counted = use_request(Some(CountSolutions(puzzle.clone())));
    let count = counted.iter().next().cloned().or_else(|| Some(counted.failure()?.to_string()));
    let count = count.unwrap_or_else(|| "counting…".into());
    let several = props.draft.as_ref().map(|draft| &draft.puzzles).filter(|all| !all.is_empty());
    html! {
        <section class="card puzzle" aria-label="Puzzle">
            <div class="setup">{ preset_choice(&lab) }</div>
            { kinds::of(puzzle).editor(desk(&lab, props)) }
            <p class="note spoiler">{ "Exact search (classical): " }{ count }</p>
            { several.map(|puzzles| puzzle_choice(&lab, puzzles)) }
        </section>
    }
}

fn desk(lab: &Lab, props: &PuzzlePanelProps) -> Desk {
    let outcome = lab.outcome.clone();
    let answer = outcome.as_ref().filter(|_| props.shows_answer).and_then(|own| own.answer.clone());
    let focus = props.focus.setter();
    let on_point = Callback::from(move |cell: Option<usize>| {
        focus.set(match (outcome.as_deref().and_then(Outcome::grover), cell) {
            (Some(report), Some(cell)) => Focus::on_cells(&report.oracle, &[cell]),
            _ => Focus::default(),
        });
    });
    Desk {
        answer,
        weights: Weights { a: lab.run.get(&WEIGHT_A), b: lab.run.get(&WEIGHT_B) },
        lit: props.focus.cells.clone(),
        on_point,
        on_edit: lab.dispatch.reform(Action::Edit),
    }
}

fn preset_choice(lab: &Lab) -> Html {
    let current = Preset::of(&lab.run);
    let value = current.map_or("", |preset| preset.name);
    let blank = current.is_none().then_some("Your own puzzle");
    let choice = |preset: &Preset| Choice::new(preset.name, preset.title).under(preset.group);
    let choices: Vec<_> = PRESETS.iter().map(choice).collect();
    let lab = lab.clone();
    let on_change = move |name: String| lab.choose_preset(&name);
    html! { <Select label="Preset" {value} {blank} {choices} {on_change} /> }
}

fn puzzle_choice(lab: &Lab, puzzles: &[Puzzle]) -> Html {
    let label = format!("The text holds {} puzzles. Choose one", puzzles.len());
    let value = puzzles.iter().position(|each| *each == lab.run.puzzle).unwrap_or(0).to_string();
    let choices: Vec<_> = (0..puzzles.len().min(MAX_LISTED_PUZZLES))
        .map(|place| Choice::numbered(place, &format!("Puzzle {}", place + 1)))
        .collect();
    let on_change = lab.dispatch.reform(|place: String| Action::Choose(place.parse().unwrap_or(0)));
    html! { <Select {label} {value} {choices} {on_change} /> }
}
