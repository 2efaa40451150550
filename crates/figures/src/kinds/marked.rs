//! A string of bits, among which some are marked.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::marked::Marked;

use super::bits;
use super::drawing::{Drawing, Shade};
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

    fn draw_shaded(&self, choices: &[Shade], unit: f64) -> Option<Node> {
        Some(bits::draw_shaded(self.bits(), choices, unit))
    }

    fn key(&self) -> &'static str {
        bits::KEY
    }
}
