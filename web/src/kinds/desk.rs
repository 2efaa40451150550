//! All that an editor gets from the rest of the page.

use qpuzzle_core::{Answer, Puzzle};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Desk {
    /// The puzzle with the run's state, as the contents of an `svg`, in squares of side `unit`.
    pub picture: Html,
    pub view_box: String,
    pub unit: f64,
    /// The answer in that picture, whoever made it.
    pub shown: Option<Answer>,
    pub hand: Option<Answer>,
    pub shows_hand: bool,
    /// Told which square is being pointed at.
    pub on_point: Callback<Option<usize>>,
    pub on_edit: Callback<Edit>,
    pub on_show_hand: Callback<bool>,
    /// What to apply an edit to. On a slow device the picture may be several edits behind it.
    pub latest: Callback<(), Present>,
}

/// What an editor can change.
#[derive(Clone, Debug, PartialEq)]
pub struct Handiwork {
    pub puzzle: Puzzle,
    /// What the user has laid on it.
    pub hand: Option<Answer>,
}

pub struct Present {
    pub work: Handiwork,
    pub shows_hand: bool,
}

pub struct Edit {
    pub result: Handiwork,
    /// The edits of one stroke of a pointer share a number, and are undone together.
    pub stroke: Option<u32>,
}

impl Edit {
    /// For a kind on which nothing is laid by hand.
    pub fn giving(puzzle: Puzzle) -> Self {
        Self { result: Handiwork { puzzle, hand: None }, stroke: None }
    }
}

impl Desk {
    pub fn latest_puzzle(&self) -> Puzzle {
        self.latest.emit(()).work.puzzle
    }

    /// For a kind whose picture takes no input itself.
    pub fn still_picture(&self) -> Html {
        html! {
            <svg class="figure picture" aria-hidden="true" viewBox={self.view_box.clone()}>
                { self.picture.clone() }
            </svg>
        }
    }
}
