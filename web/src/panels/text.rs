//! The puzzle as text, and the ways in: typing, pasting, dropping and opening a file.

use js_sys::Uint8Array;
use qpuzzle_core::input;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, File, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::generator::Generator;
use crate::app::use_lab;
use crate::state::Action;
use crate::ui::files::save_text;
use crate::ui::{alert, button, fold, is_within, use_document_event};

/// Room for a saved D-Wave result; puzzle text has a lower limit of its own.
const MAX_FILE_MEGABYTES: f64 = 8.0;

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
    let taking = |take: fn(&Event, &Callback<Action>) -> Option<()>| {
        let dispatch = dispatch.clone();
        Box::new(move |event: &Event| take(event, &dispatch).is_some())
    };
    use_document_event("dragover", Box::new(|_| true));
    use_document_event("drop", taking(take_drop));
    use_document_event("paste", taking(take_paste));
}

fn take_drop(event: &Event, dispatch: &Callback<Action>) -> Option<()> {
    let dropped = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    match dropped.files().and_then(|files| files.get(0)) {
        Some(file) => open_file(file, dispatch.clone()),
        None => {
            let text = dropped.get_data("text").ok().filter(|text| !text.is_empty())?;
            dispatch.emit(Action::Text(text));
        }
    }
    Some(())
}

fn take_paste(event: &Event, dispatch: &Callback<Action>) -> Option<()> {
    let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text").ok()?;
    let is_for_field =
        is_within(event, "textarea, input:not(.cell), dialog") || text.trim().chars().count() < 2;
    (!is_for_field).then(|| dispatch.emit(Action::Text(text)))
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub draft: Option<String>,
    pub draft_error: Option<String>,
}

#[component]
pub fn TextPanel(props: &Props) -> Html {
    let (lab, field) = (use_lab(), use_node_ref());
    let puzzle = &lab.run.puzzle;
    use_effect_with(props.draft_error.clone(), {
        let field = field.clone();
        // Bad text may have been pasted or dropped far from here.
        move |error| {
            if let (Some(_), Some(field)) = (error, field.cast::<HtmlTextAreaElement>()) {
                let _ = field.focus();
            }
        }
    });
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
        <section class="card text setup" aria-label="Text and files">
            <label class="field" id="puzzle-text">
                <span>{ "Puzzle text" }</span>
                <textarea ref={field} rows={text.lines().count().clamp(2, 9).to_string()} wrap="off" spellcheck="false" autocapitalize="off" aria-invalid={props.draft_error.is_some().to_string()} value={text.clone()} {oninput} />
            </label>
            { alert(props.draft_error.as_ref()) }
            <div class="row small">
                <label class="button">{ "Open a file" }<input type="file" class="unseen" onchange={on_file} /></label>
                { button("Save the text", (move |_| save_text("puzzle.txt", &saved)).into()) }
            </div>
            { fold("Generate a puzzle", html! { <Generator /> }) }
        </section>
    }
}
