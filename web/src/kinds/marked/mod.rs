//! Marked bit strings.

mod editor;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::marked::Marked;
use yew::prelude::*;

use super::kind::{Desk, Kind, Menu};
use editor::MarkedEditor;

const TEXTBOOK: &str = "marked-3";

pub const MENU: Option<&Menu> = Some(&Menu { label: "Bits", preset: TEXTBOOK, recipes: &[] });

impl Kind for Marked {
    fn editor(&self, desk: Desk) -> Html {
        html! { <MarkedEditor marked={self.clone()} {desk} /> }
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Marked(_))
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some(TEXTBOOK)
    }
}
