//! The stage itself.

use qpuzzle_figures::{Caption, Pick, Sheet};
use yew::prelude::*;

use super::drawing::{Draw, Drawing};
use super::saving::{FigureTable, FileType};
use crate::ui::{button, focus_on, icons, is_within, toggle, tool, use_document_event};

#[derive(Properties, PartialEq)]
pub struct StageProps {
    pub caption: Caption,
    /// Whether the caption scrolls when it is long, so that the keyboard must be able to reach it.
    #[prop_or_default]
    pub may_caption_scroll: bool,
    #[prop_or_default]
    pub draw: Option<Draw>,
    #[prop_or_default]
    pub on_pick: Option<Callback<Pick>>,
    #[prop_or_default]
    pub on_point: Option<Callback<Option<Pick>>>,
    #[prop_or_default]
    pub on_sheet: Option<Callback<Sheet>>,
    /// Shown in place of a drawing, where there is none.
    #[prop_or_default]
    pub picture: Option<Html>,
    /// A table or a form. It stands beside the drawing, and scrolls if it must.
    #[prop_or_default]
    pub page: Option<Html>,
    /// The controls, in a row under the drawing.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Stage(props: &StageProps) -> Html {
    let has_tools = use_state(|| false);
    let has_table = use_state(|| false);
    let flip = |state: &UseStateHandle<bool>| {
        let state = state.clone();
        Callback::from(move |_| state.set(!*state))
    };
    use_document_event("click", {
        let has_tools = has_tools.clone();
        let has_table = *has_table;
        Box::new(move |event| {
            // The table lasts as long as the menu, and a click on it must not end it.
            if *has_tools && !has_table && !is_within(event, ".tools") {
                has_tools.set(false);
            }
            false
        })
    });
    let onkeydown = {
        let has_tools = has_tools.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" && *has_tools {
                event.prevent_default();
                has_tools.set(false);
                focus_on(".tools > .tool");
            }
        }
    };
    let Caption { headline, sentence } = &props.caption;
    let tools = props.draw.as_ref().map(|draw| {
        let saver = |file_type: FileType| {
            let draw = draw.clone();
            let sentence = sentence.clone();
            button(file_type.label(), (move |_| file_type.save(&draw, &sentence)).into())
        };
        html! {
            <div class="tools small" {onkeydown}>
                { tool("Table and saving", icons::SAVE, *has_tools, flip(&has_tools)) }
                if *has_tools {
                    <div class="row popup">
                        { toggle("Table", *has_table, flip(&has_table)) }
                        { for FileType::ALL.map(saver) }
                    </div>
                }
            </div>
        }
    });
    let shown = match props.draw.clone() {
        Some(draw) if *has_tools && *has_table => html! { <FigureTable {draw} /> },
        Some(draw) => html! {
            <Drawing
                {draw}
                on_pick={props.on_pick.clone()}
                on_point={props.on_point.clone()}
                on_sheet={props.on_sheet.clone()}
            />
        },
        None => props.picture.clone().unwrap_or_default(),
    };
    let tabindex = props.may_caption_scroll.then_some("0");
    html! {
        <figure data-stage="" aria-label={headline.clone()}>
            <figcaption>
                <h2>{ headline }</h2>
                <p class="narration" aria-live="polite" {tabindex}>{ sentence }</p>
            </figcaption>
            { tools }
            <div class="content">
                { shown }
                if let Some(page) = &props.page {
                    <div class="page stack" tabindex="0" role="group" aria-label={headline.clone()}>
                        { page.clone() }
                    </div>
                }
            </div>
            <div class="controls row small">{ props.children.clone() }</div>
        </figure>
    }
}
