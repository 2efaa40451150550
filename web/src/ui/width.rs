//! Follows the width of an element.

use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// It is 0 until measured. Unless it `is_urgent`, that happens after the next paint, so that the
/// main figure shows first.
#[hook]
pub fn use_width(node: NodeRef, is_urgent: bool) -> i32 {
    let width = use_state_eq(|| 0);
    let set_width = width.setter();
    use_effect_with(node, move |node| {
        let element = node.cast::<Element>();
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let now = measured.as_ref().map_or(0, Element::client_width);
            // A hidden element has no width, but will have the same one when it is shown again.
            if now == 0 {
                return;
            }
            let set_width = set_width.clone();
            if is_urgent {
                set_width.set(now);
            } else {
                Timeout::new(0, move || set_width.set(now)).forget();
            }
        });
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).ok();
        if let (Some(observer), Some(element)) = (&observer, &element) {
            observer.observe(element);
        }
        move || {
            observer.inspect(ResizeObserver::disconnect);
            drop(measure);
        }
    });
    *width
}
