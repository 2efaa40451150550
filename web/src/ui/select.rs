//! A drop-down list.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Choice {
    value: String,
    label: String,
    group: Option<&'static str>,
}

impl Choice {
    pub fn new(value: &str, label: &str) -> Self {
        Self { value: value.into(), label: label.into(), group: None }
    }

    /// One whose value is its place in some list.
    pub fn numbered(place: usize, label: &str) -> Self {
        Self::new(&place.to_string(), label)
    }

    /// Neighbours in the same group share a heading.
    pub fn under(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub label: AttrValue,
    pub value: String,
    /// The label of a first choice whose value is empty.
    #[prop_or_default]
    pub blank: Option<&'static str>,
    pub choices: Vec<Choice>,
    pub on_change: Callback<String>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    use_effect({
        // The `selected` attribute stops counting once the user has chosen.
        let node = node.clone();
        let value = props.value.clone();
        move || drop(node.cast::<HtmlSelectElement>().inspect(|select| select.set_value(&value)))
    });
    let redraw = use_force_update();
    let on_change = props.on_change.clone();
    let onchange = move |event: Event| {
        on_change.emit(event.target_unchecked_into::<HtmlSelectElement>().value());
        // A choice that changed nothing must not go on showing.
        redraw.force_update();
    };
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            <select ref={node} aria-label={&props.label} {onchange}>
                if let Some(label) = props.blank { <option value="">{ label }</option> }
                { for props.choices.chunk_by(|a, b| a.group == b.group).map(group) }
            </select>
        </label>
    }
}

fn group(choices: &[Choice]) -> Html {
    let options = html! {
        for choice in choices { <option value={choice.value.clone()}>{ &choice.label }</option> }
    };
    match choices[0].group {
        Some(label) => html! { <optgroup {label}>{ options }</optgroup> },
        None => options,
    }
}
