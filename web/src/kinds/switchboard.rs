//! A picture of named bits, on which the user can try a state of their own.

use qpuzzle_core::{Answer, Puzzle};
use qpuzzle_figures::kinds::NamedBits;
use yew::prelude::*;

use super::desk::{Desk, Edit, Handiwork, Picture};

/// With more bits, a square is too small to press.
pub const MOST_SWITCHES: usize = 100;

/// How a kind's answers are made of bits.
#[derive(Clone, Copy)]
pub struct BitAccess {
    pub is_set: fn(&Answer, usize) -> bool,
    pub answer: fn(Vec<bool>) -> Answer,
}

impl BitAccess {
    /// As a draft keeps it: a 0 or a 1 for each bit.
    pub fn spell(self, hand: &Answer, bits: usize) -> String {
        (0..bits).map(|bit| if (self.is_set)(hand, bit) { '1' } else { '0' }).collect()
    }

    pub fn read(self, line: &str, bits: usize) -> Option<Answer> {
        let is_whole = bits > 0 && line.len() == bits;
        is_whole.then(|| (self.answer)(line.bytes().map(|bit| bit == b'1').collect()))
    }
}

pub fn switchboard(bits: &NamedBits, access: BitAccess, picture: &Picture, desk: &Desk) -> Html {
    let count = bits.count();
    let flip = Callback::from({
        let desk = desk.clone();
        let puzzle: Puzzle = desk.latest_puzzle();
        let shown = picture.answer.clone();
        move |flipped: usize| {
            let present = desk.latest.emit(());
            if present.work.puzzle != puzzle {
                return;
            }
            // The first press takes over the solver's answer, if that is on show.
            let before = present.work.hand.filter(|_| present.shows_hand).or(shown.clone());
            let was_set = |bit| before.as_ref().is_some_and(|it| (access.is_set)(it, bit));
            let hand =
                (access.answer)((0..count).map(|it| was_set(it) != (it == flipped)).collect());
            let result = Handiwork { puzzle: present.work.puzzle, hand: Some(hand) };
            desk.on_edit.emit(Edit { result, stroke: None });
        }
    });
    let switch = |(bit, name): (usize, &String)| {
        let [x, y] = bits.corner(bit, picture.unit).map(|at| at.to_string());
        let is_set = picture.answer.as_ref().is_some_and(|it| (access.is_set)(it, bit));
        let onclick = flip.reform(move |_| bit);
        let flip = flip.clone();
        let onkeydown = move |event: KeyboardEvent| {
            if matches!(event.key().as_str(), " " | "Enter") {
                event.prevent_default();
                flip.emit(bit);
            }
        };
        html! {
            <rect
                class="target"
                role="switch"
                tabindex="0"
                aria-label={name.clone()}
                aria-checked={is_set.to_string()}
                {x}
                {y}
                width={picture.unit.to_string()}
                height={picture.unit.to_string()}
                {onclick}
                {onkeydown}
            />
        }
    };
    let switched = if count <= MOST_SWITCHES { &bits.names[..] } else { &[] };
    let class = format!("figure picture switchboard rows-{}", bits.shape()[1]);
    html! {
        <svg {class} role="group" aria-label="The variables" viewBox={picture.view_box.clone()}>
            <g aria-hidden="true">{ picture.nodes.clone() }</g>
            { for switched.iter().enumerate().map(switch) }
        </svg>
    }
}
