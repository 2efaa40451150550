//! Logic: bits to switch, and rules to type.

mod penalty;
mod rules;

use std::sync::Arc;

use qpuzzle_core::puzzles::logic::Logic;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_core::{Answer, Puzzle};
use qpuzzle_figures::kinds::NamedBits;
use yew::prelude::*;

use super::desk::{Desk, Picture};
use super::kind::{Kind, Menu, Starter};
use super::switchboard::{BitAccess, MOST_SWITCHES, switchboard};
use crate::ui::{maybe, note};
use rules::RuleList;

pub const MENU: Menu = Menu {
    key: "logic",
    draft_label: "Your rules",
    starter: Some(Starter { label: "Type your own rules", text: "rule: (a or b) and not c" }),
    recipes: &[],
};

const ACCESS: BitAccess = BitAccess {
    is_set: |answer, bit| matches!(answer, Answer::Assignment(bits) if bits.get(bit) == Some(&true)),
    answer: Answer::Assignment,
};

impl Kind for Arc<Logic> {
    fn editor(&self, picture: Picture, desk: Desk) -> Html {
        let size = format!(
            "{}, {}",
            count(self.names().len(), "bit"),
            count(self.rule_views().len(), "rule")
        );
        html! {
            <>
                { switchboard(&NamedBits::of_logic(self), ACCESS, &picture, &desk) }
                <div class="under logic small">
                    { picture.summary_line(size, &desk) }
                    <RuleList logic={self.clone()} answer={picture.answer} desk={desk.clone()} />
                    { maybe(penalty::control(self, &desk)) }
                </div>
            </>
        }
    }

    fn hint(&self) -> &'static str {
        if self.names().len() > MOST_SWITCHES {
            return "Press a rule to change it.";
        }
        "Press a bit to try it yourself, or a rule to change it."
    }

    fn workshop(&self, _: Desk) -> Html {
        note(
            "Each line is a rule, such as “rule: a or not b”, “rule: exactly 2 of a, b, c” or \
             “rule: 2a + 3b <= 4”. One may be an objective, such as “maximise: 3a + 4b”.",
        )
    }

    fn spell_hand(&self, hand: &Answer) -> String {
        ACCESS.spell(hand, self.names().len())
    }

    fn read_hand(&self, line: &str) -> Option<Answer> {
        ACCESS.read(line, self.names().len())
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Logic(_))
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some("3-sat")
    }
}
