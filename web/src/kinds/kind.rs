//! What the page asks of a kind of puzzle.

use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::{Answer, Puzzle};
use yew::prelude::*;

use crate::worker::requests::Maker;

pub trait Kind {
    /// Shows the puzzle, and lets the user change it.
    fn editor(&self, desk: Desk) -> Html;

    /// Whether the solver's settings still make sense after an edit that gives `edited`.
    fn shares_settings_with(&self, edited: &Puzzle) -> bool;

    /// A card that lists the QUBO's variables.
    fn variables_card(&self, _: &Legend) -> Html {
        Html::default()
    }

    /// A preset that is small enough for every simulation, to offer when this puzzle is not.
    fn tiny_preset(&self) -> Option<&'static str> {
        None
    }

    /// What to do instead, if the page cannot show this kind.
    fn unsupported(&self) -> Option<&'static str> {
        None
    }
}

/// All that an editor gets from the rest of the page.
#[derive(Clone, PartialEq)]
pub struct Desk {
    /// The solver's, once the timeline has reached it.
    pub answer: Option<Answer>,
    pub weights: Weights,
    /// The cells whose rule or gate is being pointed at.
    pub lit: Vec<usize>,
    pub on_point: Callback<Option<usize>>,
    pub on_edit: Callback<Puzzle>,
}

/// A and B of the QUBO's formula.
#[derive(Clone, Copy, PartialEq)]
pub struct Weights {
    pub a: f64,
    pub b: f64,
}

/// How a user comes by a puzzle of this kind.
pub struct Menu {
    /// Its tab in the top bar.
    pub label: &'static str,
    /// What the tab opens.
    pub preset: &'static str,
    pub recipes: &'static [Recipe],
}

/// A way to generate a puzzle.
pub struct Recipe {
    pub label: &'static str,
    /// What the size counts.
    pub size_label: &'static str,
    pub usual_size: usize,
    pub max_size: usize,
    pub maker: Maker,
}
