//! Marked bit strings.

mod editor;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::marked::Marked;
use yew::prelude::*;

use super::desk::{Desk, Picture};
use super::kind::{Kind, Menu};

const TEXTBOOK: &str = "marked-3";

pub const MENU: Menu =
    Menu { key: "bits", draft_label: "Your bit strings", starter: None, recipes: &[] };

impl Kind for Marked {
    fn editor(&self, picture: Picture, desk: Desk) -> Html {
        editor::editor(self, &picture, &desk)
    }

    fn hint(&self) -> &'static str {
        "The marked strings are the solutions. Edit changes them."
    }

    fn workshop(&self, desk: Desk) -> Html {
        editor::workshop(self, &desk)
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Marked(_))
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some(TEXTBOOK)
    }
}
