//! A model's sample, as its bits or spins.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::{ModelFile, Problem};
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::wording::numbers::{count, energy};

use super::drawing::{Drawing, Part, Vocabulary};
use super::logic::VOCABULARY;
use super::named::NamedBits;
use crate::node::Node;

const KEY: &str = "Each square is one spin: + stands for +1, and − for −1.";

const OF_SPINS: Vocabulary = Vocabulary {
    state: "The spins, with 1 for +1 and 0 for −1",
    prefers_pictures: false,
    likely: "Each square fills up as its spin grows likely to be +1.",
    filled: KEY,
    priced: KEY,
};

impl Drawing for ModelFile {
    fn shape(&self) -> [f64; 2] {
        NamedBits::of_model(self).shape()
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        let bits = answer.and_then(|answer| bits_of(self, answer));
        NamedBits::of_model(self).draw(&|bit| Some(bits.as_ref()?[bit] == 1), unit)
    }

    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        NamedBits::of_model(self).draw_likely(choices, unit)
    }

    fn draw_part(&self, Part { answer, .. }: &Part, unit: f64) -> Node {
        let bits = bits_of(self, answer);
        NamedBits::of_model(self).draw(&|bit| (bits.as_ref()?[bit] == 1).then_some(true), unit)
    }

    fn task(&self) -> String {
        let variables = count(self.terms.linear.len(), if self.spins { "spin" } else { "bit" });
        format!(
            "The task is to set {variables} so that the objective is {}.",
            self.sense.superlative()
        )
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        if self.spins { &OF_SPINS } else { &VOCABULARY }
    }

    fn summary(&self, answer: &Answer) -> Option<String> {
        let rise = self.terms.rise_at(&bits_of(self, answer)?);
        Some(format!("objective {}", energy(self.scoring()?.value_of(rise + self.terms.constant))))
    }
}

fn bits_of(model: &ModelFile, answer: &Answer) -> Option<Vec<u8>> {
    let Answer::Ones(ones) = answer else { return None };
    let mut bits = vec![0; model.terms.linear.len()];
    for &one in ones {
        *bits.get_mut(one as usize)? = 1;
    }
    Some(bits)
}
