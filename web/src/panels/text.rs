//! The puzzle as text, with its files and its generator.

use qpuzzle_core::wording::numbers::grouped;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::generator::Generator;
use super::imports::open_file;
use crate::lab::{Lab, use_lab};
use crate::state::{Action, Text};
use crate::ui::files::save_text;
use crate::ui::{Choice, Select, alert, button, fold};

#[component]
pub fn TextPanel() -> Html {
    let lab = use_lab();
    let field = use_node_ref();
    let text = lab.state.work.text.as_deref();
    let error = text.and_then(|text| text.error.as_ref());
    // The box is written to only when the text changes by other means. Writing back what was typed
    // would, on a slow device, wipe out the keys that came since.
    use_effect_with(lab.state.rewrites, {
        let field = field.clone();
        let latest = lab.latest.clone();
        move |_| {
            let state = latest.emit(());
            let source = state.work.text.as_ref().and_then(|text| text.source.clone());
            if let Some(field) = field.cast::<HtmlTextAreaElement>() {
                field.set_value(&source.unwrap_or_else(|| state.run().puzzle.to_text()));
                // Bad text may have been pasted or dropped far from here.
                if state.has_bad_text() {
                    let _ = field.focus();
                }
            }
        }
    });
    let oninput = lab.dispatch.reform(|event: InputEvent| {
        Action::Type(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let dispatch = lab.dispatch.clone();
    let on_file = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open_file(file, dispatch.clone());
        }
        // Or choosing the same file again would not count as a change.
        input.set_value("");
    };
    let run = lab.run.clone();
    let save = move |_| save_text("puzzle.txt", &format!("{}\n", run.puzzle.to_text()));
    html! {
        <>
            <label class="field">
                <span>{ "Puzzle text" }</span>
                <textarea
                    ref={field}
                    rows="9"
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    aria-invalid={error.is_some().to_string()}
                    {oninput}
                />
            </label>
            <div class="in-sight">{ alert(error) }</div>
            { text.filter(|text| text.total > 1).map(|text| puzzle_choice(&lab, text)) }
            <div class="row small">
                <label class="button">
                    { "Open a file" }
                    <input type="file" class="unseen" onchange={on_file} />
                </label>
                { button("Save the text", save.into()) }
            </div>
            { fold("Generate a puzzle", html! { <Generator /> }) }
        </>
    }
}

fn puzzle_choice(lab: &Lab, Text { puzzles, total, .. }: &Text) -> Html {
    let label = format!("The text holds {} puzzles. Choose one", grouped(*total));
    let value = puzzles.iter().position(|each| *each == lab.run.puzzle).unwrap_or(0).to_string();
    let choice = |place: usize| Choice::numbered(place, &format!("Puzzle {}", place + 1));
    let choices: Vec<_> = (0..puzzles.len()).map(choice).collect();
    let on_change = lab.dispatch.reform(|place: String| Action::Choose(place.parse().unwrap_or(0)));
    html! { <Select {label} {value} {choices} {on_change} /> }
}
