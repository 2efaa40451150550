//! A string of bits, among which some are marked.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::marked::Marked;
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::wording::numbers::count;

use super::bits;
use super::drawing::{Drawing, Vocabulary};
use crate::node::Node;

impl Drawing for Marked {
    fn shape(&self) -> [f64; 2] {
        bits::shape(self.bits())
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        let values: Vec<Option<bool>> = match answer {
            Some(Answer::Bits(string)) => string.chars().map(|bit| Some(bit == '1')).collect(),
            _ => vec![None; self.bits()],
        };
        bits::draw(&values, unit)
    }

    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        bits::draw_likely(self.bits(), choices, unit)
    }

    fn task(&self) -> String {
        format!(
            "The task is to find a marked string among all those of {}.",
            count(self.bits(), "bit")
        )
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &bits::VOCABULARY
    }
}
