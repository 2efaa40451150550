//! Buttons, fields and lists, in the page's one style.

use std::cell::RefCell;

use qpuzzle_figures::Table;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// A table on the page shows this many rows; its CSV has them all.
const MAX_ROWS: usize = 300;

pub fn button(label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {onclick}>{ label }</button> }
}

pub fn toggle(label: &str, is_on: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" aria-pressed={is_on.to_string()} {onclick}>{ label }</button> }
}

/// `icon` is a path in a square of 24. Without a callback the button is off, but keeps the focus.
pub fn icon_button(
    label: &'static str,
    icon: &'static str,
    onclick: Option<Callback<MouseEvent>>,
) -> Html {
    html! {
        <button type="button" class="icon" aria-label={label} title={label} aria-disabled={onclick.is_none().to_string()} {onclick}>
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d={icon} /></svg>
        </button>
    }
}

pub fn checkbox(label: &str, checked: bool, on_change: Callback<bool>) -> Html {
    let onchange = on_change
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! { <label class="check"><input type="checkbox" {checked} {onchange} />{ label }</label> }
}

/// A slider over the positions 0 to `last`, with `shown` as its value in words.
pub fn slider(
    label: &str,
    shown: String,
    position: u32,
    last: u32,
    on_move: Callback<u32>,
) -> Html {
    let oninput = on_move.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32
    });
    html! {
        <label class="field slider">
            <span>{ label }<b aria-hidden="true">{ &shown }</b></span>
            <input type="range" min="0" max={last.to_string()} value={position.to_string()} aria-label={label.to_owned()} aria-valuetext={shown} {oninput} />
        </label>
    }
}

pub fn fold(summary: &'static str, content: Html) -> Html {
    html! { <Fold {summary} {content} /> }
}

#[derive(Properties, PartialEq)]
struct FoldProps {
    summary: &'static str,
    content: Html,
}

/// Its content costs nothing until it is first opened.
#[component]
fn Fold(FoldProps { summary, content }: &FoldProps) -> Html {
    let was_opened = use_state_eq(|| false);
    let content = was_opened.then(|| content.clone());
    html! { <details ontoggle={move |_| was_opened.set(true)}><summary>{ *summary }</summary><div class="stack">{ content }</div></details> }
}

pub fn alert(message: Option<impl ToString>) -> Html {
    html! { if let Some(message) = message { <p class="error" role="alert">{ message.to_string() }</p> } }
}

pub fn facts(lines: Vec<(&str, String)>) -> Html {
    html! { <dl class="facts">for (name, value) in lines { <div><dt>{ name }</dt><dd>{ value }</dd></div> }</dl> }
}

pub fn table(caption: &str, table: &Table) -> Html {
    html! {
        <div class="scroll tall" tabindex="0" role="group" aria-label={caption.to_owned()}>
            <table>
                <thead><tr>for column in &table.columns { <th scope="col">{ column }</th> }</tr></thead>
                <tbody>for row in table.rows.iter().take(MAX_ROWS) { <tr>for cell in row { <td>{ cell }</td> }</tr> }</tbody>
            </table>
            if table.rows.len() > MAX_ROWS {
                <p class="note">{ format!("The first {MAX_ROWS} of {} rows. The CSV file has them all.", table.rows.len()) }</p>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub label: AttrValue,
    pub value: String,
    /// Each option's group, which may be empty, its value and its label.
    pub options: Vec<[String; 3]>,
    pub on_change: Callback<String>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    use_effect({
        // The `selected` attribute stops counting once the user has chosen.
        let (node, value) = (node.clone(), props.value.clone());
        move || {
            node.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(&value))
        }
    });
    let onchange = props
        .on_change
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    let group = |group: &[[String; 3]]| {
        let options = html! { for [_, value, label] in group { <option value={value.clone()}>{ label }</option> } };
        if group[0][0].is_empty() {
            options
        } else {
            html! { <optgroup label={group[0][0].clone()}>{ options }</optgroup> }
        }
    };
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            <select ref={node} aria-label={&props.label} {onchange}>{ for props.options.chunk_by(|a, b| a[0] == b[0]).map(group) }</select>
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub label: AttrValue,
    pub value: String,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    /// Takes what was entered, or says what is wrong with it.
    pub on_enter: Callback<String, Result<(), String>>,
}

struct Typed {
    text: String,
    error: Option<String>,
}

/// A line of text. What is refused stays in it, with the reason below.
#[component]
pub fn Field(props: &FieldProps) -> Html {
    let redraw = use_force_update();
    // A new value replaces what was typed. An effect could wipe out keys that came after it.
    let typed = use_memo(props.value.clone(), |_| RefCell::new(None::<Typed>));
    let (value, error) = match &*typed.borrow() {
        Some(typed) => (typed.text.clone(), typed.error.clone()),
        None => (props.value.clone(), None),
    };
    let keep = Callback::from(move |new| {
        typed.replace(new);
        redraw.force_update();
    });
    let text_of = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value();
    let oninput =
        keep.reform(move |event: InputEvent| Some(Typed { text: text_of(&event), error: None }));
    let on_enter = props.on_enter.clone();
    let onchange = keep.reform(move |event: Event| {
        let text = text_of(&event);
        let error = on_enter.emit(text.clone()).err();
        error.is_some().then_some(Typed { text, error })
    });
    html! {
        <div class="field">
            <label class="field">
                <span>{ &props.label }</span>
                <input {value} placeholder={props.placeholder.clone()} aria-invalid={error.is_some().to_string()} autocomplete="off" spellcheck="false" {oninput} {onchange} />
            </label>
            { alert(error) }
        </div>
    }
}

impl Field {
    /// A field for a whole number within limits.
    pub fn number(
        label: &'static str,
        value: usize,
        range: std::ops::RangeInclusive<usize>,
        on_enter: Callback<usize>,
    ) -> Html {
        let on_enter = Callback::from(move |text: String| {
            let number = text.trim().parse().ok().filter(|number| range.contains(number));
            number.map(|number| on_enter.emit(number)).ok_or_else(|| {
                format!("Enter a whole number from {} to {}.", range.start(), range.end())
            })
        });
        html! { <Field {label} value={value.to_string()} {on_enter} /> }
    }
}
