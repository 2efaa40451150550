//! Named bits, and the rules about them.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::Problem;
use qpuzzle_core::puzzles::logic::Logic;
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::wording::numbers::{count, energy, grouped};

use super::drawing::{Drawing, Part, Vocabulary};
use super::ledger::{Ledger, LedgerRow};
use super::named::NamedBits;
use crate::lettering::shortened;
use crate::node::Node;

/// So few rules are all in sight, and keep their order.
const FEW_RULES: usize = 9;
const RULE_CHARS: usize = 200;

const KEY: &str = "Each square is one bit, and the filled ones are 1.";

pub(super) const VOCABULARY: Vocabulary = Vocabulary {
    state: "The bits",
    prefers_pictures: false,
    likely: "Each square fills up as its bit grows likely to be 1.",
    filled: KEY,
    priced: KEY,
};

impl Drawing for Logic {
    fn shape(&self) -> [f64; 2] {
        NamedBits::of_logic(self).shape()
    }

    fn task(&self) -> String {
        let bits = count(self.names().len(), "bit");
        let kept = match self.rule_views().len() {
            0 => None,
            1 => Some("the rule is kept".into()),
            rules => Some(format!("all {} rules are kept", grouped(rules))),
        };
        let best = self.scoring().map(|it| format!("the objective is {}", it.sense.superlative()));
        let aims: Vec<String> = kept.into_iter().chain(best).collect();
        let link = if aims.is_empty() { "" } else { " so that " };
        format!("The task is to set {bits}{link}{}.", aims.join(" and "))
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &VOCABULARY
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        let bits = bits_of(self, answer);
        NamedBits::of_logic(self).draw(&|bit| Some(bits?[bit]), unit)
    }

    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        NamedBits::of_logic(self).draw_likely(choices, unit)
    }

    fn draw_part(&self, Part { answer, .. }: &Part, unit: f64) -> Node {
        let bits = bits_of(self, Some(answer));
        NamedBits::of_logic(self).draw(&|bit| bits?[bit].then_some(true), unit)
    }

    fn outline(&self, bits: &[usize], unit: f64) -> Node {
        NamedBits::of_logic(self).outline(bits, unit)
    }

    fn summary(&self, answer: &Answer) -> Option<String> {
        let bits = bits_of(self, Some(answer))?;
        let rules = self.rule_views().len();
        let standing = match self.rule_views().filter(|rule| !rule.is_kept_by(bits)).count() {
            0 => "no rule broken".into(),
            broken => format!("{} broken", count(broken, "rule")),
        };
        let objective = self.objective_at(bits).map(|value| format!("objective {}", energy(value)));
        let parts: Vec<String> =
            objective.into_iter().chain((rules > 0).then_some(standing)).collect();
        Some(parts.join(", "))
    }

    /// In a long list the broken rules come first.
    fn ledger(&self, answer: Option<&Answer>, most: usize) -> Ledger {
        let bits = bits_of(self, answer);
        let total = self.rule_views().len();
        let keeps_order = total <= most.min(FEW_RULES);
        let mut rows = Vec::new();
        for is_first_pass in [true, false] {
            for (rule, view) in self.rule_views().enumerate() {
                let is_kept = bits.map(|bits| view.is_kept_by(bits));
                if rows.len() < most && is_first_pass == (keeps_order || is_kept == Some(false)) {
                    rows.push(LedgerRow {
                        rule,
                        text: shortened(&view.text(), RULE_CHARS),
                        is_kept,
                    });
                }
            }
        }
        Ledger { left_out: total - rows.len(), rows }
    }
}

fn bits_of<'a>(logic: &Logic, answer: Option<&'a Answer>) -> Option<&'a [bool]> {
    match answer? {
        Answer::Assignment(bits) if bits.len() == logic.names().len() => Some(bits),
        _ => None,
    }
}
