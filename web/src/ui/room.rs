//! Follows the size of an element.

use gloo::utils::window;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// In CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub width: f64,
    pub height: f64,
    pub font_size: f64,
}

impl Room {
    /// A hidden element has none, but will have the same one when it is shown again.
    fn of(element: &Element) -> Option<Self> {
        let area = element.get_bounding_client_rect();
        let style = window().get_computed_style(element).ok()??;
        let font_size = js_sys::parse_float(&style.get_property_value("font-size").ok()?);
        let [width, height] = [area.width(), area.height()].map(f64::floor);
        (width > 0.0 && height > 0.0).then_some(Self { width, height, font_size })
    }
}

/// Nothing, until the element has been laid out.
#[hook]
pub fn use_room(node: NodeRef) -> Option<Room> {
    let room = use_state_eq(|| None);
    let set_room = room.setter();
    use_effect_with(node, move |node| {
        let element = node.cast::<Element>();
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            if let Some(now) = measured.as_ref().and_then(Room::of) {
                set_room.set(Some(now));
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
    *room
}
