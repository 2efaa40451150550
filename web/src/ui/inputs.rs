//! Checkboxes and sliders.

use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn checkbox(label: &str, checked: bool, on_change: Callback<bool>) -> Html {
    let onchange = on_change
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! { <label class="check"><input type="checkbox" {checked} {onchange} />{ label }</label> }
}

/// A slider over the positions 0 to `last`, with `shown` as its value in words.
pub fn slider(label: &str, shown: String, at: u32, last: u32, on_move: Callback<u32>) -> Html {
    let oninput = on_move.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32
    });
    html! {
        <label class="field slider">
            <span>{ label }<b aria-hidden="true">{ &shown }</b></span>
            <input
                type="range"
                min="0"
                max={last.to_string()}
                value={at.to_string()}
                aria-label={label.to_owned()}
                aria-valuetext={shown}
                {oninput}
            />
        </label>
    }
}
