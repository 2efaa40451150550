//! Small parts that every view is made of.

mod controls;
mod dialog;
mod figure;
pub mod files;
mod setting;
pub mod timeline;

use std::ops::Deref;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use yew::prelude::*;

pub use controls::{
    Field, Select, alert, button, checkbox, facts, fold, icon_button, slider, table, toggle,
};
pub use dialog::Dialog;
pub use figure::{Draw, FigureView, svg_of, thumbnail};
pub use setting::{Control, control, sliding};

/// A shared value that equals only itself, so that large props compare at once.
pub struct Same<T>(pub Rc<T>);

impl<T> Same<T> {
    /// Tells this value from any other that is alive.
    pub fn id(&self) -> usize {
        Rc::as_ptr(&self.0) as usize
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn wants_less_motion() -> bool {
    media_matches("(prefers-reduced-motion: reduce)")
}

/// Whether an event happened inside an element that matches `selector`.
pub fn is_within(event: &Event, selector: &str) -> bool {
    event
        .target_dyn_into::<web_sys::Element>()
        .and_then(|target| target.closest(selector).ok().flatten())
        .is_some()
}

/// Offers `handle` each key that no control has a use for. It returns whether it took the key.
#[hook]
pub fn use_keys<F>(handle: F)
where
    F: Fn(&str) -> bool + 'static,
{
    use_effect(move || {
        let options = EventListenerOptions::enable_prevent_default();
        let listener =
            EventListener::new_with_options(&document(), "keydown", options, move |event| {
                let Some(key) = event
                    .dyn_ref::<KeyboardEvent>()
                    .filter(|key| !(key.alt_key() || key.ctrl_key() || key.meta_key()))
                else {
                    return;
                };
                // A clicker must work wherever the focus was left.
                let owners = if key.key().starts_with("Page") {
                    "dialog, textarea"
                } else {
                    "dialog, input, textarea, select, [tabindex='0']"
                };
                if !event.default_prevented() && !is_within(event, owners) && handle(&key.key()) {
                    event.prevent_default();
                }
            });
        move || drop(listener)
    });
}
