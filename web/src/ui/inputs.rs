//! Checkboxes and sliders. Each shows the value that is in force, even if a change was refused.

use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn checkbox(label: &str, is_on: bool, on_change: Callback<bool>) -> Html {
    html! { <Checkbox label={label.to_owned()} {is_on} {on_change} /> }
}

/// A slider over the positions 0 to `last`, with `shown` as its value in words.
pub fn slider(label: &str, shown: String, at: u32, last: u32, on_move: Callback<u32>) -> Html {
    html! { <Slider label={label.to_owned()} {shown} {at} {last} {on_move} /> }
}

#[derive(Properties, PartialEq)]
struct CheckboxProps {
    label: String,
    is_on: bool,
    on_change: Callback<bool>,
}

#[component]
fn Checkbox(CheckboxProps { label, is_on, on_change }: &CheckboxProps) -> Html {
    let redraw = use_force_update();
    let onchange = on_change.reform(move |event: Event| {
        let is_on = event.target_unchecked_into::<HtmlInputElement>().checked();
        redraw.force_update();
        is_on
    });
    html! {
        <label class="check"><input type="checkbox" checked={*is_on} {onchange} />{ label }</label>
    }
}

#[derive(Properties, PartialEq)]
struct SliderProps {
    label: String,
    shown: String,
    at: u32,
    last: u32,
    on_move: Callback<u32>,
}

#[component]
fn Slider(props: &SliderProps) -> Html {
    let node = use_node_ref();
    // Yew would set the value before the new `max`, and the browser would clamp it to the old one.
    use_effect({
        let node = node.clone();
        let at = f64::from(props.at);
        move || drop(node.cast::<HtmlInputElement>().inspect(|input| input.set_value_as_number(at)))
    });
    let oninput = props.on_move.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32
    });
    html! {
        <label class="field slider">
            <span><span>{ &props.label }</span><b aria-hidden="true">{ &props.shown }</b></span>
            <input
                ref={node}
                type="range"
                min="0"
                max={props.last.to_string()}
                aria-label={props.label.clone()}
                aria-valuetext={props.shown.clone()}
                {oninput}
            />
        </label>
    }
}
