//! The puzzle's card: presets, its editor, its text, and the exact count of its solutions.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use js_sys::Uint8Array;
use qpuzzle_core::{PRESETS, Preset, Puzzle, Run, input};
use qpuzzle_figures::circuit::Focus;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, File, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::board_editor::BoardEditor;
use super::generator::Generator;
use super::play::Play;
use super::sudoku::SudokuGrid;
use crate::app::use_lab;
use crate::state::Action;
use crate::ui::files::save_text;
use crate::ui::{Select, alert, button, fold, is_within, toggle};
use crate::worker::{Message, Request, use_task};

/// Room for a saved D-Wave result; puzzle text has a lower limit of its own.
const MAX_FILE_MEGABYTES: f64 = 8.0;
const MAX_LISTED_CHOICES: usize = 500;

fn open_file(file: File, dispatch: Callback<Action>) {
    spawn_local(async move {
        if file.size() > MAX_FILE_MEGABYTES * 1e6 {
            return dispatch.emit(Action::Notice(Some(format!(
                "That file is larger than the limit of {MAX_FILE_MEGABYTES} MB."
            ))));
        }
        dispatch.emit(match JsFuture::from(file.array_buffer()).await {
            Ok(bytes) => Action::Text(input::decode(&Uint8Array::new(&bytes).to_vec())),
            Err(_) => Action::Notice(Some("That file could not be read.".into())),
        });
    });
}

/// Takes a puzzle that is pasted or dropped anywhere on the page.
#[hook]
pub fn use_imports(dispatch: &Callback<Action>) {
    use_effect_with(dispatch.clone(), |dispatch| {
        let listen = |kind: &'static str, take: fn(&Event, &Callback<Action>) -> Option<()>| {
            let dispatch = dispatch.clone();
            let handle = move |event: &Event| {
                take(event, &dispatch).into_iter().for_each(|()| event.prevent_default())
            };
            EventListener::new_with_options(
                &document(),
                kind,
                EventListenerOptions::enable_prevent_default(),
                handle,
            )
        };
        let listeners = [
            listen("dragover", |_, _| Some(())),
            listen("drop", |event, dispatch| {
                let dropped = event.dyn_ref::<DragEvent>()?.data_transfer()?;
                match dropped.files().and_then(|files| files.get(0)) {
                    Some(file) => open_file(file, dispatch.clone()),
                    None => dispatch.emit(Action::Text(
                        dropped.get_data("text").ok().filter(|text| !text.is_empty())?,
                    )),
                }
                Some(())
            }),
            listen("paste", |event, dispatch| {
                let text =
                    event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text").ok()?;
                let is_for_field = is_within(event, "textarea, input:not(.cell), dialog")
                    || text.trim().chars().count() < 2;
                (!is_for_field).then(|| dispatch.emit(Action::Text(text)))
            }),
        ];
        move || drop(listeners)
    });
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub draft: Option<String>,
    pub draft_error: Option<String>,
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
    let text = props.draft.clone().unwrap_or_else(|| puzzle.to_text());
    let oninput = lab.dispatch.reform(|event: InputEvent| {
        Action::Text(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let on_file = Callback::from({
        let dispatch = lab.dispatch.clone();
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            input
                .files()
                .and_then(|files| files.get(0))
                .into_iter()
                .for_each(|file| open_file(file, dispatch.clone()));
            input.set_value("");
        }
    });
    let saved = puzzle.to_text() + "\n";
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
            <div class="stack setup">
                <label class="field" id="puzzle-text">
                    <span>{ "Puzzle text" }</span>
                    <textarea rows={text.lines().count().clamp(2, 9).to_string()} wrap="off" spellcheck="false" autocapitalize="off" aria-invalid={props.draft_error.is_some().to_string()} value={text.clone()} {oninput} />
                </label>
                { alert(props.draft_error.as_ref()) }
                { chooser(&props.choices, puzzle, &lab.dispatch) }
                <div class="row small">
                    <label class="button">{ "Open a file" }<input type="file" class="unseen" onchange={on_file} /></label>
                    { button("Save the text", (move |_| save_text("puzzle.txt", &saved)).into()) }
                </div>
                { fold("Generate a puzzle", html! { <Generator /> }) }
            </div>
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
