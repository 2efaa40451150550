//! Puzzle text on its way in. A worker reads it, so a large text never holds the page up.

use std::rc::Rc;

use qpuzzle_core::Puzzle;

use super::{Drawer, Paid, State};
use crate::failure::Failure;
use crate::kinds;
use crate::notice::{Notice, TextFault};
use crate::worker::requests::{Content, Reading, Unreadable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// A text that is too long for its box is not kept.
    pub source: Option<String>,
    pub error: Option<TextFault>,
    /// The first of the puzzles in it, and how many there are. Both are empty until it is read.
    pub puzzles: Vec<Puzzle>,
    pub total: usize,
}

#[derive(Clone)]
pub struct Unread {
    pub bytes: Rc<Vec<u8>>,
    pub(super) is_typed: bool,
}

impl Text {
    pub(super) fn unread(source: String) -> Rc<Self> {
        Rc::new(Self { source: Some(source), ..Self::default() })
    }

    /// Its source, if the puzzle does not yet stand for it.
    pub(super) fn unfinished(&self) -> Option<&str> {
        self.source.as_deref().filter(|_| self.puzzles.is_empty())
    }
}

impl Unread {
    pub(super) fn imported(bytes: Vec<u8>) -> Self {
        Self { bytes: Rc::new(bytes), is_typed: false }
    }

    fn typed(source: &str) -> Self {
        Self { bytes: Rc::new(source.into()), is_typed: true }
    }
}

impl State {
    pub(super) fn typed(mut self, source: String) -> Self {
        self.unread = Some(Unread::typed(&source));
        // The last error stays until the next reading, so that it does not blink at each key.
        let error = self.work.text.as_ref().and_then(|text| text.error.clone());
        self.work.text = Some(Rc::new(Text { source: Some(source), error, ..Text::default() }));
        self.work.is_own = true;
        self
    }

    /// Drops any reading that was for other work, and asks for one that this work still needs.
    pub(super) fn with_text_in_hand(self) -> Self {
        let text = self.work.text.as_ref().filter(|text| text.error.is_none());
        Self { unread: text.and_then(|text| text.unfinished()).map(Unread::typed), ..self }
    }

    pub(super) fn read(mut self, reading: Result<Reading, Failure>) -> Self {
        let Some(unread) = self.unread.take() else { return self };
        let typed = self.work.text.as_ref().and_then(|text| text.source.clone());
        let (decoded, content) = match reading {
            Ok(Reading { text, content }) => (text, content.map_err(fault_of)),
            Err(failure) => (None, Err(TextFault::Unread(failure))),
        };
        let source = if unread.is_typed { typed } else { decoded };
        match content {
            Ok(Content::Link { run, notice }) => self.without_text().followed(run, notice),
            Ok(Content::Result { run, outcome }) => {
                let mut state = self.without_text().opened(run);
                let run = state.run().clone();
                state.paid.push(Paid {
                    run,
                    setup: state.setup.clone(),
                    outcome: Rc::new(outcome),
                });
                state
            }
            Ok(Content::Puzzles { first, total }) => {
                let text = Text { source, error: None, puzzles: first, total };
                self.work.text = Some(Rc::new(text));
                Self { notice: None, ..self.chosen(0) }
            }
            // With no text to mend, there is nothing to show it beside.
            Err(fault) if source.is_none() => Self { notice: Some(Notice::Text(fault)), ..self },
            Err(fault) => {
                self.work.text =
                    Some(Rc::new(Text { source, error: Some(fault), ..Text::default() }));
                Self { drawer: Some(Drawer::Edit), ..self }
            }
        }
    }

    /// A link or a saved result is spent once it has opened, so no draft may bring it back.
    fn without_text(mut self) -> Self {
        self.work.text = None;
        if self.work.is_own {
            self.drafts.keep(self.work.clone());
        }
        self
    }

    pub(super) fn chosen(mut self, place: usize) -> Self {
        let text = self.work.text.as_ref();
        let Some(puzzle) = text.and_then(|text| text.puzzles.get(place)).cloned() else {
            return self;
        };
        let hand = self.work.hand.take();
        self.work.hand = hand.and_then(|hand| kinds::of(&puzzle).fitted(hand));
        self.work.is_own = true;
        self.shows_hand &= self.work.hand.is_some();
        self.with_puzzle(puzzle)
    }
}

fn fault_of(unreadable: Unreadable) -> TextFault {
    match unreadable {
        Unreadable::Refused(error) => TextFault::Refused(error),
        Unreadable::ModelFile => TextFault::ModelFile,
    }
}
