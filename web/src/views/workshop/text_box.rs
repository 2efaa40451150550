//! The box in which the circuit is typed, with numbered lines.

use std::sync::Arc;

use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use web_sys::{Element, HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::lab::use_lab;
use crate::state::Action;
use crate::ui::typed_lines;

#[derive(Properties, PartialEq)]
pub(super) struct TextBoxProps {
    /// The user's text, or else the template once that has come.
    pub text: Option<Arc<str>>,
    /// Lines count from 1.
    pub faulty_line: Option<usize>,
    pub stepped_line: Option<usize>,
}

#[component]
pub(super) fn TextBox(TextBoxProps { text, faulty_line, stepped_line }: &TextBoxProps) -> Html {
    let lab = use_lab();
    let frame = use_node_ref();
    let field = use_node_ref();
    let gutter = use_node_ref();
    // Writing back what was typed would, on a slow device, wipe out the keys that came since.
    use_effect_with(text.clone(), {
        let field = field.clone();
        let latest = lab.latest.clone();
        move |text| {
            let text = latest.emit(()).run().get(&ORACLE_TEXT).or(text.clone()).unwrap_or_default();
            field.cast().inspect(|field| write(field, &text));
        }
    });
    let lines = text.as_ref().map_or(1, |text| text.split('\n').count());
    let numbers =
        use_memo(lines, |&lines| (1..=lines).map(|it| format!("{it}\n")).collect::<String>());
    use_effect_with(faulty_line.or(*stepped_line), {
        let frame = frame.clone();
        let field = field.clone();
        move |&line| {
            frame.cast().inspect(|frame| tint(frame, line));
            field.cast().zip(line).inspect(|(field, line)| reveal(field, *line, lines));
        }
    });

    let oninput = lab.dispatch.reform(|event| Action::TypeCircuit(typed_lines(event).into()));
    let onscroll = {
        let gutter = gutter.clone();
        move |event: Event| {
            let scroll = event.target_unchecked_into::<Element>().scroll_top();
            gutter.cast::<Element>().inspect(|gutter| gutter.set_scroll_top(scroll));
        }
    };
    html! {
        <div ref={frame} class="circuit-text">
            <pre ref={gutter} aria-hidden="true">{ numbers.as_str() }</pre>
            <textarea
                ref={field}
                aria-label="Your oracle in OpenQASM"
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                autocorrect="off"
                aria-invalid={faulty_line.is_some().to_string()}
                {oninput}
                {onscroll}
            />
        </div>
    }
}

/// A text that is new or has grown is shown from its end, where the next gate goes.
fn write(field: &HtmlTextAreaElement, text: &str) {
    let old = field.value();
    if old == text {
        return;
    }
    let scroll = field.scroll_top();
    field.set_value(text);
    field.set_scroll_top(if text.starts_with(&old) { field.scroll_height() } else { scroll });
}

/// The page's security policy forbids a `style` attribute, but not this.
fn tint(frame: &HtmlElement, line: Option<usize>) {
    let value = line.map(|line| line.to_string()).unwrap_or_default();
    let _ = frame.style().set_property("--marked", &value);
}

/// Scrolls a line into sight, unless the user is typing and so has chosen what to see.
fn reveal(field: &HtmlTextAreaElement, line: usize, lines: usize) {
    let line_height = f64::from(field.scroll_height()) / lines as f64;
    let middle = ((line as f64 - 0.5) * line_height) as i32;
    let in_sight = field.scroll_top()..field.scroll_top() + field.client_height();
    if !in_sight.contains(&middle) && field.matches(":focus") != Ok(true) {
        field.set_scroll_top(middle - field.client_height() / 2);
    }
}
