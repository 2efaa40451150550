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
use qpuzzle_core::qubo::Variables;
use qpuzzle_core::words::count;
use qpuzzle_core::{Puzzle, generate};
use yew::prelude::*;

use super::kind::{Desk, Kind, Menu, Recipe};
use editor::TilingEditor;

pub const MENU: Option<&Menu> = Some(&Menu {
    label: "Tiling",
    preset: "5x8",
    recipes: &[Recipe {
        label: "Tiling",
        size_label: "Pieces",
        usual_size: 6,
        max_size: generate::MAX_PIECES,
        make: generate::tiling,
    }],
});

impl Kind for Tiling {
    fn editor(&self, desk: Desk) -> Html {
        html! { <TilingEditor tiling={self.clone()} {desk} /> }
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Tiling(_))
    }

    fn formula(&self) -> &'static str {
        "H = A · Σ pieces (copies − Σ q)² + B · Σ cells (1 − Σ q)²"
    }

    fn sample_caption(&self, window: usize) -> String {
        match window {
            0 => "A cross marks an overlap, and a ring marks a gap.".into(),
            size => format!("Outlined: the cells of a sub-problem of {}.", count(size, "variable")),
        }
    }

    fn variables_card(&self, variables: &Variables) -> Html {
        match variables {
            Variables::Placements(tiling, all) => placements::card(tiling, all),
            _ => Html::default(),
        }
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some("tiny-8")
    }
}
