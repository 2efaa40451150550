//! The board on which a student lays pieces as their answer.

use qpuzzle_core::{Answer, Puzzle, Run};
use qpuzzle_course::judge::pieces;
use qpuzzle_figures::{Portrait, Showing};
use yew::prelude::*;

use crate::course::sitting::Sitting;
use crate::kinds::{self, Desk, Edit, Handiwork, Present};
use crate::puzzle::picture_of;

#[derive(Properties, PartialEq)]
pub(super) struct BoardProps {
    pub run: Run,
    pub sitting: Sitting,
}

/// The pins, and the pieces that an answer lays.
pub fn hand_of(puzzle: &Puzzle, text: &str) -> Option<Answer> {
    let Puzzle::Tiling(tiling) = puzzle else { return None };
    Some(Answer::Pieces(pieces::read(tiling, text).unwrap_or_else(|_| tiling.pins.clone())))
}

fn text_of(Handiwork { puzzle, hand }: Handiwork) -> String {
    match (puzzle, hand) {
        (Puzzle::Tiling(tiling), Some(Answer::Pieces(placed))) => pieces::spell(&tiling, &placed),
        _ => String::new(),
    }
}

#[component]
pub(super) fn Board(BoardProps { run, sitting }: &BoardProps) -> Html {
    let puzzle = &run.puzzle;
    let hand = hand_of(puzzle, &sitting.answer_on_show());
    let is_answered = sitting.card.answer.is_some();
    let portrait = match &hand {
        Some(hand) if is_answered => Portrait::by_hand(run, hand),
        // The price of each fault would do the student's sum for them.
        hand => Portrait {
            showing: hand.clone().map_or(Showing::Unsolved, Showing::Filled),
            outlined: Vec::new(),
            tariff: None,
        },
    };
    let picture = picture_of(&portrait, puzzle);
    let latest = Callback::from({
        let puzzle = puzzle.clone();
        let sitting = sitting.clone();
        move |()| {
            let hand = hand_of(&puzzle, &sitting.latest_answer());
            Present { work: Handiwork { puzzle: puzzle.clone(), hand }, shows_hand: true }
        }
    });
    let desk = Desk {
        hand,
        shows_hand: true,
        on_edit: sitting.writer().reform(|edit: Edit| text_of(edit.result)),
        is_puzzle_fixed: true,
        latest,
        on_point: Callback::noop(),
        on_show_hand: Callback::noop(),
        on_begin: Callback::noop(),
        on_show_end: Callback::noop(),
        uses_qubo: false,
    };
    html! {
        <figure data-stage="" class="laying" aria-label="The board">
            { if is_answered { picture.still() } else { kinds::of(puzzle).editor(picture, desk) } }
        </figure>
    }
}
