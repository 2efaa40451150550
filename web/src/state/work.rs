//! What the user has made: all that Undo brings back and a draft keeps.

use std::rc::Rc;

use qpuzzle_core::{Answer, Run};

use super::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// Without its step and view, so that it changes only when the result would.
    pub run: Rc<Run>,
    /// What has been laid on the puzzle by hand. It is no part of the run.
    pub hand: Option<Answer>,
    /// The puzzle's text as it was typed or opened, which may differ from the puzzle's own.
    pub text: Option<Rc<Text>>,
    /// A preset or a link is not the user's own until they change its puzzle.
    pub is_own: bool,
}

impl Work {
    pub(super) fn given(run: Rc<Run>) -> Self {
        Self { run, hand: None, text: None, is_own: false }
    }
}
