//! The puzzle as text, with its files and its generator.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::generator::Generator;
use super::imports::open_file;
use crate::lab::use_lab;
use crate::state::{Action, Draft};
use crate::ui::files::save_text;
use crate::ui::{alert, button, fold};

#[derive(Properties, PartialEq)]
pub struct TextPanelProps {
    pub draft: Option<Draft>,
}

#[component]
pub fn TextPanel(TextPanelProps { draft }: &TextPanelProps) -> Html {
    let lab = use_lab();
    let field = use_node_ref();
    let error = draft.as_ref().and_then(|draft| draft.error.as_ref());
    use_effect_with(error.cloned(), {
        let field = field.clone();
        // Bad text may have been pasted or dropped far from here.
        move |error| {
            if let (Some(_), Some(field)) = (error, field.cast::<HtmlTextAreaElement>()) {
                let _ = field.focus();
            }
        }
    });
    let own_text = lab.run.puzzle.to_text();
    let text = draft.as_ref().map_or(&own_text, |draft| &draft.text).clone();
    let rows = text.lines().count().clamp(2, 9).to_string();
    let oninput = lab.dispatch.reform(|event: InputEvent| {
        Action::Text(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let on_file = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open_file(file, lab.dispatch.clone());
        }
        // Or choosing the same file again would not count as a change.
        input.set_value("");
    };
    let save = move |_| save_text("puzzle.txt", &format!("{own_text}\n"));
    html! {
        <section class="card text setup" aria-label="Text and files">
            <label class="field" id="puzzle-text">
                <span>{ "Puzzle text" }</span>
                <textarea
                    ref={field}
                    {rows}
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    aria-invalid={error.is_some().to_string()}
                    value={text}
                    {oninput}
                />
            </label>
            { alert(error) }
            <div class="row small">
                <label class="button">
                    { "Open a file" }
                    <input type="file" class="unseen" onchange={on_file} />
                </label>
                { button("Save the text", save.into()) }
            </div>
            { fold("Generate a puzzle", html! { <Generator /> }) }
        </section>
    }
}
