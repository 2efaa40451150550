//! All that an editor gets from the rest of the page.

use qpuzzle_core::{Answer, Puzzle};
use yew::prelude::*;

/// The puzzle with the run's state.
#[derive(Clone, PartialEq)]
pub struct Picture {
    /// The contents of an `svg`, in squares of side `unit`.
    pub nodes: Html,
    pub view_box: String,
    pub unit: f64,
    /// The answer in it, whoever made it.
    pub answer: Option<Answer>,
    /// How that answer stands, in a few words.
    pub summary: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct Desk {
    pub hand: Option<Answer>,
    pub shows_hand: bool,
    /// Told which square is being pointed at.
    pub on_point: Callback<Option<usize>>,
    pub on_edit: Callback<Edit>,
    pub on_show_hand: Callback<bool>,
    /// Opens a starter's text as a new puzzle.
    pub on_begin: Callback<&'static str>,
    /// Goes to the end of the timeline, where the effect of an edit shows.
    pub on_show_end: Callback<()>,
    /// Whether the solver works on the QUBO, so that a penalty has an effect.
    pub uses_qubo: bool,
    /// Whether the puzzle must stay as it was set, as in a lesson.
    pub is_puzzle_fixed: bool,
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
    /// It leaves nothing laid by hand.
    pub fn giving(puzzle: Puzzle) -> Self {
        Self { result: Handiwork { puzzle, hand: None }, stroke: None }
    }
}

impl Desk {
    /// Changes to a puzzle with the same variables, so that the user's hand stays as it is.
    pub fn revise(&self, puzzle: Puzzle, stroke: Option<u32>) {
        let Present { work, shows_hand } = self.latest.emit(());
        self.on_edit.emit(Edit { result: Handiwork { puzzle, hand: work.hand }, stroke });
        self.on_show_hand.emit(shows_hand);
    }

    pub fn latest_puzzle(&self) -> Puzzle {
        self.latest.emit(()).work.puzzle
    }
}

impl Picture {
    /// With no answer on show it says `otherwise`, so that nothing moves as a run plays.
    pub fn summary_line(&self, otherwise: String, desk: &Desk) -> Html {
        // A screen reader follows the user's own moves, but not each frame of a run.
        let live = desk.shows_hand.then_some("polite");
        html! { <p class="summary" aria-live={live}>{ self.summary.clone().unwrap_or(otherwise) }</p> }
    }

    /// For a kind whose picture takes no input itself.
    pub fn still(&self) -> Html {
        html! {
            <svg class="figure picture" aria-hidden="true" viewBox={self.view_box.clone()}>
                { self.nodes.clone() }
            </svg>
        }
    }
}
