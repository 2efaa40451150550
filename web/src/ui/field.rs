//! A line of text. What is refused stays in it, with the reason below, until Escape is pressed.

use std::cell::RefCell;
use std::fmt;
use std::ops::RangeInclusive;

use qpuzzle_core::Error;
use yew::prelude::*;

use super::events::typed_text;
use super::readouts::alert;

#[derive(Clone, Debug, PartialEq)]
pub enum EntryError {
    NotANumber,
    NotInRange(RangeInclusive<usize>),
    Refused(Error),
}

impl fmt::Display for EntryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => f.write_str("Enter a number."),
            Self::NotInRange(range) => {
                write!(f, "Enter a whole number from {} to {}.", range.start(), range.end())
            }
            Self::Refused(error) => error.fmt(f),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub label: AttrValue,
    pub value: String,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    /// Takes what was entered, or says what is wrong with it.
    pub on_enter: Callback<String, Result<(), EntryError>>,
}

#[derive(Clone)]
struct Typed {
    text: String,
    error: Option<EntryError>,
}

#[component]
pub fn Field(props: &FieldProps) -> Html {
    let redraw = use_force_update();
    // A new value replaces what was typed. An effect could wipe out keys that came after it.
    let typed = use_memo(props.value.clone(), |_| RefCell::new(None::<Typed>));
    let untouched = || Typed { text: props.value.clone(), error: None };
    let shown = typed.borrow().clone().unwrap_or_else(untouched);
    let keep = Callback::from(move |new| {
        typed.replace(new);
        redraw.force_update();
    });
    let oninput =
        keep.reform(|event: InputEvent| Some(Typed { text: typed_text(&event), error: None }));
    let is_edited = shown.text != props.value;
    let onkeydown = {
        let keep = keep.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" && is_edited {
                event.prevent_default();
                keep.emit(None);
            }
        }
    };
    let in_force = Some(props.value.as_str()).filter(|value| !value.is_empty());
    let in_force = in_force.or(props.placeholder.as_deref());
    let complaint = shown.error.as_ref().map(|error| match in_force {
        Some(in_force) => format!("{error} Still in force: {in_force}."),
        None => error.to_string(),
    });
    let on_enter = props.on_enter.clone();
    let onchange = keep.reform(move |event: Event| {
        let text = typed_text(&event);
        let error = on_enter.emit(text.clone()).err();
        error.is_some().then_some(Typed { text, error })
    });
    html! {
        <div class="field">
            <label class="field">
                <span>{ &props.label }</span>
                <input
                    value={shown.text}
                    placeholder={props.placeholder.clone()}
                    aria-invalid={shown.error.is_some().to_string()}
                    autocomplete="off"
                    spellcheck="false"
                    {oninput}
                    {onkeydown}
                    {onchange}
                />
            </label>
            { alert(complaint) }
        </div>
    }
}

impl Field {
    /// A field for a whole number within limits.
    pub fn number(
        label: &'static str,
        value: usize,
        range: RangeInclusive<usize>,
        on_enter: Callback<usize>,
    ) -> Html {
        let on_enter = Callback::from(move |text: String| {
            let number = text.trim().parse().ok().filter(|number| range.contains(number));
            on_enter.emit(number.ok_or_else(|| EntryError::NotInRange(range.clone()))?);
            Ok(())
        });
        html! { <Field {label} value={value.to_string()} {on_enter} /> }
    }

    /// For a field that takes any text.
    pub fn accepting(on_enter: Callback<String>) -> Callback<String, Result<(), EntryError>> {
        Callback::from(move |text| {
            on_enter.emit(text);
            Ok(())
        })
    }
}
