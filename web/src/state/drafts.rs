//! The user's latest work on each kind of puzzle. docs/formats.md gives the form that is stored.

use std::rc::Rc;

use qpuzzle_core::{Puzzle, Run};

use super::text::Text;
use super::work::Work;
use crate::kinds;

const HEADING: &str = "qpuzzle draft 1";

#[derive(Clone, Default)]
pub struct Drafts(Vec<Work>);

impl Drafts {
    /// A text that is not a draft of a known version is passed over.
    pub fn from_stored(texts: impl IntoIterator<Item = String>) -> Self {
        Self(texts.into_iter().filter_map(|text| Work::from_stored(&text)).collect())
    }

    pub fn of(&self, kind: &str) -> Option<&Work> {
        self.0.iter().find(|draft| draft.kind() == kind)
    }

    pub(super) fn with_puzzle(&self, puzzle: &Puzzle) -> Option<&Work> {
        self.0.iter().find(|draft| draft.run.puzzle == *puzzle)
    }

    /// The draft of the same kind.
    pub(super) fn like(&self, work: &Work) -> Option<&Work> {
        self.of(work.kind())
    }

    pub(super) fn forget_like(&mut self, work: &Work) {
        self.0.retain(|draft| draft.kind() != work.kind());
    }

    pub(super) fn keep(&mut self, work: Work) {
        self.forget_like(&work);
        self.0.push(work);
    }
}

impl Work {
    pub fn kind(&self) -> &'static str {
        kinds::menu_of(&self.run.puzzle).key
    }

    /// Nothing, if the run is too large for a link.
    pub fn to_stored(&self) -> Option<String> {
        let link = self.run.to_link().ok()?;
        let kind = kinds::of(&self.run.puzzle);
        let hand = self.hand.as_ref().map(|hand| kind.spell_hand(hand)).unwrap_or_default();
        let text = self.text.as_ref().and_then(|text| text.unfinished()).unwrap_or_default();
        Some(format!("{HEADING}\n{link}\n{hand}\n{text}"))
    }

    fn from_stored(stored: &str) -> Option<Self> {
        let mut lines = stored.splitn(4, '\n');
        lines.next().filter(|&heading| heading == HEADING)?;
        let run = Run::from_link(lines.next()?).ok()?.run;
        let hand = kinds::of(&run.puzzle).read_hand(lines.next()?);
        let work = Self { run: Rc::new(run), hand, text: None, is_own: true };
        let text = lines.next().filter(|source| !source.is_empty()).map(|source| {
            let displaced = Some(Rc::new(work.clone()));
            Rc::new(Text { source: Some(source.into()), displaced, ..Text::default() })
        });
        Some(Self { text, ..work })
    }
}
