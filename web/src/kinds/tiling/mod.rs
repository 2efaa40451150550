//! Tilings: a board to lay pieces on by hand, and to paint anew.

mod game;
mod hand;
mod mover;
mod painter;
mod placements;
mod play;
mod swatch;
mod tray;
mod workshop;

use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::{Answer, Puzzle, generate};
use yew::prelude::*;

use super::desk::{Desk, Picture};
use super::kind::{Kind, Menu, Recipe};
use crate::worker::requests::Maker;
use game::Game;
use play::Play;
pub use swatch::swatch;
use workshop::Workshop;

pub const MENU: Menu = Menu {
    key: "tiling",
    draft_label: "Your tiling",
    starter: None,
    recipes: &[Recipe {
        label: "Tiling",
        size_label: "Pieces",
        usual_size: 6,
        max_size: generate::MAX_PIECES,
        maker: Maker::Tiling,
    }],
};

impl Kind for Tiling {
    fn editor(&self, picture: Picture, desk: Desk) -> Html {
        html! { <Play tiling={self.clone()} {picture} {desk} /> }
    }

    fn hint(&self) -> &'static str {
        "Drag pieces to try it yourself."
    }

    fn workshop(&self, desk: Desk) -> Html {
        html! { <Workshop tiling={self.clone()} {desk} /> }
    }

    fn fitted(&self, hand: Answer) -> Option<Answer> {
        let game = Game::new(self, Some(&hand)).fitted();
        (!game.hand.laid.is_empty()).then(|| game.answer())
    }

    fn spell_hand(&self, hand: &Answer) -> String {
        game::spell(&Game::new(self, Some(hand)).hand.laid)
    }

    fn read_hand(&self, line: &str) -> Option<Answer> {
        self.fitted(Answer::Pieces(game::read(line)?))
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Tiling(_))
    }

    fn variables(&self, legend: &Legend) -> Html {
        placements::list(self, &legend.variables)
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some("tiny-8")
    }
}
