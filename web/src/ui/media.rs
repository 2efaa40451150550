//! What the device is like.

use gloo::utils::{document_element, window};
use yew::prelude::*;

pub fn wants_less_motion() -> bool {
    let query = window().match_media("(prefers-reduced-motion: reduce)");
    query.ok().flatten().is_some_and(|list| list.matches())
}

/// Every size on the page follows the root's font, which a projector enlarges.
#[hook]
pub fn use_projector(is_projected: bool) {
    use_memo(is_projected, |&is_projected| {
        document_element().toggle_attribute_with_force("data-projected", is_projected).is_ok()
    });
}
