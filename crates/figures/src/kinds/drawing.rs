//! What a kind of puzzle must supply to appear in every figure.

use qpuzzle_core::puzzles::{Choice, Tariff};
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::{Answer, Puzzle};

use super::ledger::Ledger;
use crate::node::Node;
use crate::picture::outline;

/// Squares smaller than this hold no text.
pub(super) const LEGIBLE: f64 = 9.0;

/// A picture is made of squares, whose side in pixels is the `unit`.
pub trait Drawing {
    /// Its columns and rows.
    fn shape(&self) -> [f64; 2];

    /// What the puzzle asks, in one sentence for someone who has never seen it.
    fn task(&self) -> String;

    fn vocabulary(&self) -> &'static Vocabulary;

    /// The puzzle, with an answer that may be wrong.
    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node;

    /// A superposition: each choice is as prominent as it is likely.
    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node;

    fn draw_part(&self, part: &Part, unit: f64) -> Node {
        self.draw(Some(&part.answer), unit)
    }

    /// What is left of an answer, while a splitter takes `lifted` away.
    fn draw_lifting(&self, kept: &Answer, _lifted: &Answer, unit: f64) -> Node {
        self.draw(Some(kept), unit)
    }

    /// The class that colours a choice, if it is a piece that lies on its variable's squares.
    fn tint_of(&self, _choice: &Choice) -> Option<String> {
        None
    }

    /// An answer with each fault marked with what it costs.
    fn draw_priced(&self, answer: &Answer, _tariff: Tariff, unit: f64) -> Node {
        self.draw(Some(answer), unit)
    }

    /// The sum of what [`Self::draw_priced`] marks.
    fn price(&self, _answer: &Answer, _tariff: Tariff) -> Option<Price> {
        None
    }

    /// A mark round the `cells` of a rule or a sub-problem.
    fn outline(&self, cells: &[usize], unit: f64) -> Node {
        outline(cells, self.shape()[0] as usize, unit)
    }

    /// How an answer stands, in a few words, where the picture alone does not tell.
    fn summary(&self, _answer: &Answer) -> Option<String> {
        None
    }

    /// At most `rows` of the rules that the user wrote, to show beside the picture.
    fn ledger(&self, _answer: Option<&Answer>, _rows: usize) -> Ledger {
        Ledger::default()
    }
}

/// A few choices on their own, where the rest being empty is no fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub choices: Vec<Choice>,
    /// The same in the kind's own terms.
    pub answer: Answer,
}

impl Part {
    pub fn of(puzzle: &Puzzle, choices: Vec<Choice>) -> Self {
        Self { answer: puzzle.answer(&choices), choices }
    }
}

/// The words that go with a kind's pictures.
pub struct Vocabulary {
    /// The title of an axis along which its states stand.
    pub state: &'static str,
    /// Whether a state's picture says more than its label, such as `1010`.
    pub prefers_pictures: bool,
    /// What the marks mean in a superposition, in an answer, and in an answer with its costs.
    pub likely: &'static str,
    pub filled: &'static str,
    pub priced: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    /// There is none if the model cannot hold the answer.
    pub energy: Option<f64>,
    /// What it is made of, or why there is none.
    pub items: String,
}
