//! The user's own QUBO, whose matrix is edited as text.

use std::sync::Arc;

use qpuzzle_core::puzzles::model::MAX_EDITABLE_VARIABLES;
use qpuzzle_core::puzzles::{ModelFile, Sense};
use qpuzzle_core::wording::numbers::count;
use qpuzzle_core::{Answer, Puzzle};
use qpuzzle_figures::kinds::NamedBits;
use yew::prelude::*;

use super::desk::{Desk, Picture};
use super::kind::{Kind, Menu, Starter};
use super::switchboard::{BitAccess, MOST_SWITCHES, switchboard};
use crate::ui::{note, toggle};

pub const MENU: Menu = Menu {
    key: "model",
    draft_label: "Your QUBO",
    starter: Some(Starter {
        label: "Type a QUBO’s matrix",
        text: "labels: a, b, c\n-2  3  0\n 0 -3 -2\n 0  0  1",
    }),
    recipes: &[],
};

const ACCESS: BitAccess = BitAccess {
    is_set: |answer, bit| matches!(answer, Answer::Ones(ones) if ones.contains(&(bit as u32))),
    answer: |bits| Answer::Ones((0..bits.len() as u32).filter(|&bit| bits[bit as usize]).collect()),
};

impl Kind for Arc<ModelFile> {
    fn editor(&self, picture: Picture, desk: Desk) -> Html {
        let size = count(self.terms.linear.len(), if self.spins { "spin" } else { "bit" });
        let choice = |label, sense: Sense| {
            let desk = desk.clone();
            let choose = move |_| {
                if let Puzzle::Model(model) = desk.latest_puzzle() {
                    desk.revise(Puzzle::Model(model.with_sense(sense).into()), None);
                }
            };
            toggle(label, self.sense == sense, choose.into())
        };
        html! {
            <>
                { switchboard(&NamedBits::of_model(self), ACCESS, &picture, &desk) }
                <div class="under small">
                    { picture.summary_line(size, &desk) }
                    <div class="row setup">
                        { choice("Minimise", Sense::Minimise) }
                        { choice("Maximise", Sense::Maximise) }
                    </div>
                </div>
            </>
        }
    }

    fn hint(&self) -> &'static str {
        match self.terms.linear.len() {
            ..=MAX_EDITABLE_VARIABLES => {
                "Press a square to try it yourself. Edit changes the weights."
            }
            variables if variables <= MOST_SWITCHES => "Press a square to try it yourself.",
            _ => "Each square is one variable. To change a weight, open a changed file.",
        }
    }

    fn workshop(&self, _: Desk) -> Html {
        note(
            "Type a square matrix, whose diagonal weighs each variable and whose other entries weigh \
             pairs, or a dictionary such as {('a', 'a'): -1, ('a', 'b'): 2}.",
        )
    }

    fn text(&self) -> Option<String> {
        self.editable_text()
    }

    fn spell_hand(&self, hand: &Answer) -> String {
        ACCESS.spell(hand, self.terms.linear.len())
    }

    fn read_hand(&self, line: &str) -> Option<Answer> {
        ACCESS.read(line, self.terms.linear.len())
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Model(_))
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some("qubo")
    }
}
