//! What the device is like.

use gloo::utils::window;

pub fn wants_less_motion() -> bool {
    matches("(prefers-reduced-motion: reduce)")
}

/// Whether the results lie below the puzzle, as `styles/screens.css` lays out a phone.
pub fn is_narrow_screen() -> bool {
    matches("(max-width: 860px)")
}

fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}
