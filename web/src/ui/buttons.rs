//! Buttons, in the page's one style.

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::icons::Icon;

pub fn button(label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {onclick}>{ label }</button> }
}

/// The button that a card hopes to have pressed.
pub fn inviting_button(label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="inviting" {onclick}>{ label }</button> }
}

pub fn file_button(on_file: Callback<File>) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            on_file.emit(file);
        }
        // Or choosing the same file again would not count as a change.
        input.set_value("");
    };
    html! {
        <label class="button">{ "Open a file" }<input type="file" class="unseen" {onchange} /></label>
    }
}

pub fn toggle(label: &str, is_on: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" aria-pressed={is_on.to_string()} {onclick}>{ label }</button> }
}

/// Without a callback the button is off, but keeps the focus.
pub fn icon_button(label: &'static str, icon: Icon, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! {
        <button
            type="button"
            class="icon"
            aria-label={label}
            title={label}
            aria-disabled={onclick.is_none().to_string()}
            {onclick}
        >
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d={icon.0} /></svg>
        </button>
    }
}

/// An icon with its label, for which a phone has no room. It opens and closes something.
pub fn tool(label: &'static str, icon: Icon, is_open: bool, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button
            type="button"
            class="tool"
            aria-label={label}
            aria-expanded={is_open.to_string()}
            {onclick}
        >
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d={icon.0} /></svg>
            <span>{ label }</span>
        </button>
    }
}
