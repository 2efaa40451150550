//! A box of text that reports each key, and that something else may also write to.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::ui::{typed_lines, typed_text};

#[derive(Properties, PartialEq)]
pub struct LiveTextProps {
    pub label: AttrValue,
    pub text: String,
    /// The text as it is now. Writing `text` back would, on a slow device, wipe out later keys.
    pub latest: Callback<(), String>,
    pub on_type: Callback<String>,
    /// With this it is one line, and Enter calls it.
    #[prop_or_default]
    pub on_enter: Option<Callback<()>>,
}

#[component]
pub fn LiveText(props: &LiveTextProps) -> Html {
    let node = use_node_ref();
    use_effect_with(props.text.clone(), {
        let node = node.clone();
        let latest = props.latest.clone();
        let is_line = props.on_enter.is_some();
        move |_| {
            let text = latest.emit(());
            if is_line {
                node.cast::<HtmlInputElement>()
                    .filter(|it| it.value() != text)
                    .inspect(|it| it.set_value(&text));
            } else {
                node.cast::<HtmlTextAreaElement>()
                    .filter(|it| it.value() != text)
                    .inspect(|it| it.set_value(&text));
            }
        }
    });
    let field = match props.on_enter.clone() {
        Some(on_enter) => {
            let oninput = props.on_type.reform(|event: InputEvent| typed_text(&event));
            let onkeydown = move |event: KeyboardEvent| {
                if event.key() == "Enter" {
                    on_enter.emit(());
                }
            };
            html! {
                <input
                    ref={node}
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    {oninput}
                    {onkeydown}
                />
            }
        }
        None => {
            let oninput = props.on_type.reform(typed_lines);
            html! {
                <textarea
                    ref={node}
                    autocapitalize="off"
                    autocorrect="off"
                    spellcheck="false"
                    {oninput}
                />
            }
        }
    };
    html! { <label class="field"><span>{ &props.label }</span>{ field }</label> }
}
