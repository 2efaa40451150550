//! A model's sample, as its bits.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::ModelFile;

use super::bits;
use super::drawing::{Drawing, Shade};
use crate::node::Node;

impl Drawing for ModelFile {
    fn shape(&self) -> [f64; 2] {
        bits::shape(self.terms.linear.len())
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        let values: Vec<Option<bool>> = match answer {
            Some(Answer::Ones(ones)) => self.values(ones).iter().map(|&v| Some(v == 1)).collect(),
            _ => vec![None; self.terms.linear.len()],
        };
        bits::draw(&values, unit)
    }

    fn draw_shaded(&self, choices: &[Shade], unit: f64) -> Option<Node> {
        Some(bits::draw_shaded(self.terms.linear.len(), choices, unit))
    }

    fn key(&self) -> &'static str {
        if self.spins {
            "Each square is one spin, in reading order; 1 stands for +1, and 0 for −1."
        } else {
            bits::KEY
        }
    }
}
