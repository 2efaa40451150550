//! What a kind of puzzle must supply to appear in every figure.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::Choice;

use crate::node::Node;

/// Squares smaller than this hold no text.
pub(super) const LEGIBLE: f64 = 9.0;

/// A picture is made of squares, whose side in pixels is the `unit`.
pub trait Drawing {
    /// Its columns and rows.
    fn shape(&self) -> [f64; 2];

    /// The puzzle, with an answer that may be wrong.
    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node;

    /// What the marks in the picture mean, in a sentence.
    fn key(&self) -> &'static str;

    /// A few choices on their own, where the rest being empty is no fault.
    fn draw_part(&self, answer: &Answer, unit: f64) -> Node {
        self.draw(Some(answer), unit)
    }

    /// Choices laid over each other in order, each as solid as it is likely. Without this, a
    /// figure shows those that are more likely than not.
    fn draw_shaded(&self, _choices: &[Shade], _unit: f64) -> Option<Node> {
        None
    }

    /// A line round some squares, given in reading order.
    fn outline(&self, _cells: &[usize], _unit: f64) -> Option<Node> {
        None
    }
}

pub struct Shade {
    pub choice: Choice,
    pub likelihood: f64,
}
