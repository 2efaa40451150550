//! What the page asks of a kind of puzzle.

use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::{Answer, Puzzle};
use yew::prelude::*;

use super::desk::{Desk, Picture};
use crate::worker::requests::Maker;

pub trait Kind {
    /// Shows the picture, and lets the user work on it.
    fn editor(&self, picture: Picture, desk: Desk) -> Html;

    /// How to do that, in a sentence.
    fn hint(&self) -> &'static str;

    /// The further ways to change the puzzle, for the Edit drawer.
    fn workshop(&self, _: Desk) -> Html {
        Html::default()
    }

    /// A text to edit, for a kind to which `Puzzle::to_text` gives none.
    fn text(&self) -> Option<String> {
        None
    }

    /// What stays of a hand that was laid on an earlier puzzle.
    fn fitted(&self, _hand: Answer) -> Option<Answer> {
        None
    }

    /// A hand as one line of a stored draft, which [`Self::read_hand`] must read in every release.
    fn spell_hand(&self, _hand: &Answer) -> String {
        String::new()
    }

    fn read_hand(&self, _line: &str) -> Option<Answer> {
        None
    }

    /// Whether the solver's settings still make sense after an edit that gives `edited`.
    fn shares_settings_with(&self, edited: &Puzzle) -> bool;

    /// Whether `other` gives every result that this gives, since at most its looks differ.
    fn is_rearranged_as(&self, _other: &Puzzle) -> bool {
        false
    }

    /// A list of the QUBO's variables.
    fn variables(&self, _: &Legend) -> Html {
        Html::default()
    }

    /// A preset that is small enough for every simulation, to offer when this puzzle is not.
    fn tiny_preset(&self) -> Option<&'static str> {
        None
    }
}

/// How a user comes by a puzzle of this kind.
pub struct Menu {
    /// The name under which its draft is stored. It never changes.
    pub key: &'static str,
    /// What the list of puzzles calls that draft.
    pub draft_label: &'static str,
    pub starter: Option<Starter>,
    pub recipes: &'static [Recipe],
}

/// A nearly blank puzzle, from which the user makes their own.
pub struct Starter {
    /// What the list of puzzles calls it.
    pub label: &'static str,
    pub text: &'static str,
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
