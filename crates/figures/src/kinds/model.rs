//! A model's sample, as its bits.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::ModelFile;
use qpuzzle_core::solve::report::Likelihood;

use super::bits;
use super::drawing::{Drawing, Vocabulary};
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

    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        bits::draw_likely(self.terms.linear.len(), choices, unit)
    }

    fn task(&self) -> String {
        "The task is to find the values that give this model its lowest energy.".into()
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        const KEY: &str =
            "Each square is one spin, in reading order; 1 stands for +1, and 0 for −1.";
        const OF_SPINS: Vocabulary = Vocabulary { filled: KEY, priced: KEY, ..bits::VOCABULARY };
        if self.spins { &OF_SPINS } else { &bits::VOCABULARY }
    }
}
