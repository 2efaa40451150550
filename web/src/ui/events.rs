//! Reading events, and listening to the whole document.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// Whether an event happened inside an element that matches `selector`.
pub fn is_within(event: &Event, selector: &str) -> bool {
    event
        .target_dyn_into::<Element>()
        .and_then(|target| target.closest(selector).ok().flatten())
        .is_some()
}

/// The text of the input that an event happened in.
pub fn typed_text(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// The text of the box of several lines that was typed in.
pub fn typed_lines(event: InputEvent) -> String {
    event.target_unchecked_into::<HtmlTextAreaElement>().value()
}

/// Moves the focus to the first element that matches `selector`.
pub fn focus_on(selector: &str) {
    let element = document().query_selector(selector).ok().flatten();
    if let Some(element) = element.as_ref().and_then(|element| element.dyn_ref::<HtmlElement>()) {
        let _ = element.focus();
    }
}

/// Lets the arrow keys move the focus among a grid's children that match `selector`.
pub fn move_focus(
    grid: &NodeRef,
    selector: &'static str,
    from: usize,
    columns: usize,
) -> Callback<KeyboardEvent> {
    let grid = grid.clone();
    let follow = move |event: KeyboardEvent| {
        let to = match event.key().as_str() {
            "ArrowLeft" => from.checked_sub(1)?,
            "ArrowRight" => from + 1,
            "ArrowUp" => from.checked_sub(columns)?,
            "ArrowDown" => from + columns,
            _ => return None,
        };
        event.prevent_default();
        let children = grid.cast::<Element>()?.query_selector_all(selector).ok()?;
        children.get(to as u32)?.dyn_into::<HtmlElement>().ok()?.focus().ok()
    };
    Callback::from(move |event| follow(event).unwrap_or_default())
}

/// Returns whether it took the event, which the browser then leaves alone.
type Handler = Box<dyn Fn(&Event) -> bool>;

/// Listens from the moment of drawing. An effect could come after the user's first key or paste.
#[hook]
pub fn use_document_event(name: &'static str, handle: Handler) {
    let latest: Rc<RefCell<Option<Handler>>> = use_mut_ref(|| None);
    latest.replace(Some(handle));
    use_memo(name, |&name| {
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&document(), name, options, move |event| {
            if latest.borrow().as_ref().is_some_and(|handle| handle(event)) {
                event.prevent_default();
            }
        })
    });
}

/// Offers `handle` each key that no control has a use for. It returns whether it took the key.
#[hook]
pub fn use_keys<F>(handle: F)
where
    F: Fn(&str) -> bool + 'static,
{
    let offer = move |event: &Event| free_key(event).is_some_and(|key| handle(&key));
    use_document_event("keydown", Box::new(offer));
}

fn free_key(event: &Event) -> Option<String> {
    let press = event.dyn_ref::<KeyboardEvent>()?;
    let key = press.key();
    // A clicker must work wherever the focus was left.
    let owners = if key.starts_with("Page") {
        "dialog, textarea"
    } else {
        "dialog, input, textarea, select, [tabindex='0']:not([role=tab])"
    };
    let is_chord = press.alt_key() || press.ctrl_key() || press.meta_key();
    // A key that is held would run through a lesson and show all its answers.
    let is_held = press.repeat() && key.starts_with("Page");
    (!is_chord && !is_held && !event.default_prevented() && !is_within(event, owners))
        .then_some(key)
}
