//! Tilings: a board to lay pieces on by hand, and to paint anew.

mod board_editor;
mod editor;
mod game;
mod hand;
mod painter;
mod placements;
mod play;
mod swatch;

use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::{Puzzle, generate};
use yew::prelude::*;

use super::kind::{Desk, Kind, Menu, Recipe};
use crate::worker::requests::Maker;
use editor::TilingEditor;

pub const MENU: Option<&Menu> = Some(&Menu {
    label: "Tiling",
    preset: "5x8",
    recipes: &[Recipe {
        label: "Tiling",
        size_label: "Pieces",
        usual_size: 6,
        max_size: generate::MAX_PIECES,
        maker: Maker::Tiling,
    }],
});

impl Kind for Tiling {
    fn editor(&self, desk: Desk) -> Html {
        html! { <TilingEditor tiling={self.clone()} {desk} /> }
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Tiling(_))
    }

    fn variables_card(&self, legend: &Legend) -> Html {
        placements::card(self, &legend.variables)
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some("tiny-8")
    }
}
