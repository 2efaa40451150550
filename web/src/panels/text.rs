//! The puzzle as text, with its files and its generator.

use qpuzzle_core::Error;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::generator::Generator;
use super::reading::{answers, choices, list};
use crate::kinds;
use crate::lab::use_lab;
use crate::notice::Notice;
use crate::state::{Action, Material, Text};
use crate::ui::files::save_text;
use crate::ui::{alert, button, file_button, fold, maybe, typed_lines};
use crate::worker::requests::MAX_SHOWN_BYTES;

const UNSHOWN: &str = "(Too long, or not text)";
const NO_TEXT: &str = "This QUBO is too large for a text. Save it with Export, under Settings.";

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
                // A file that waits for a choice is not the puzzle on show.
                let own =
                    || (!state.has_bad_text()).then(|| kinds::text_of(&state.run().puzzle))?;
                let shown = source.or_else(|| own().filter(|text| text.len() <= MAX_SHOWN_BYTES));
                field.set_placeholder(if shown.is_none() { UNSHOWN } else { "" });
                field.set_value(&shown.unwrap_or_default());
                // Bad text may have been pasted or dropped far from here.
                if state.work.text.as_deref().is_some_and(Text::is_to_mend) {
                    let _ = field.focus();
                }
            }
        }
    });
    let oninput = lab.dispatch.reform(|event| Action::Type(typed_lines(event)));
    let on_file = lab.dispatch.reform(|file| Action::Import(Material::File(file)));
    let save = {
        let run = lab.run.clone();
        let dispatch = lab.dispatch.clone();
        let unfinished = text.and_then(Text::unfinished).map(String::from);
        move |_| match unfinished.clone().or_else(|| kinds::text_of(&run.puzzle)) {
            Some(text) => save_text("puzzle.txt", &format!("{text}\n")),
            None => dispatch.emit(Action::Notify(Some(Notice::Refused(Error::new(NO_TEXT))))),
        }
    };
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
                    aria-invalid={text.is_some_and(Text::is_to_mend).to_string()}
                    {oninput}
                />
            </label>
            <div class="in-sight stack">
                { alert(error) }
                { text.and_then(|text| answers(&lab, text).or_else(|| list(&lab, text))) }
            </div>
            { maybe(text.and_then(|text| choices(&lab, text))) }
            <div class="row small">
                { file_button(on_file) }
                { button("Save the text", save.into()) }
            </div>
            { fold("Generate a puzzle", html! { <Generator /> }) }
        </>
    }
}
