//! The user's latest work on each kind of puzzle. docs/formats.md gives the form that is stored.

use std::rc::Rc;
use std::sync::Arc;

use qpuzzle_core::solve::amplify::{ORACLE, ORACLE_TEXT};
use qpuzzle_core::solve::parameter::Setting;
use qpuzzle_core::{PRESETS, Puzzle, Run};

use super::text::Text;
use super::work::Work;
use crate::kinds;
use crate::linking::without_circuit;

const HEADING: &str = "qpuzzle draft 1";
/// It starts a draft whose circuit is too long for its link. A plain draft follows that circuit.
const LONG_HEADING: &str = "qpuzzle draft 2";

#[derive(Clone, Default)]
pub struct Drafts {
    latest: Vec<Work>,
    /// Drafts that were replaced while they held an oracle for a preset, one for each preset. A
    /// course goes through several puzzles of one kind, and must not cost the earlier oracles.
    shelved: Vec<Work>,
}

impl Drafts {
    /// A text that is not a draft of a known version is passed over.
    pub fn from_stored(latest: &[String], shelved: &[String]) -> Self {
        let read = |texts: &[String]| texts.iter().filter_map(|it| Work::from_stored(it)).collect();
        Self { latest: read(latest), shelved: read(shelved) }
    }

    pub fn shelved(&self) -> &[Work] {
        &self.shelved
    }

    /// The last oracle that was written for a puzzle.
    pub(super) fn circuit_for(&self, puzzle: &Puzzle) -> Option<Arc<str>> {
        let all = self.latest.iter().chain(&self.shelved);
        all.filter(|work| work.run.puzzle == *puzzle).find_map(|work| work.run.get(&ORACLE_TEXT))
    }

    pub fn of(&self, kind: &str) -> Option<&Work> {
        self.latest.iter().find(|draft| draft.kind() == kind)
    }

    pub(super) fn with_puzzle(&self, puzzle: &Puzzle) -> Option<&Work> {
        self.latest.iter().find(|draft| draft.run.puzzle == *puzzle)
    }

    /// The draft of the same kind.
    pub(super) fn like(&self, work: &Work) -> Option<&Work> {
        self.of(work.kind())
    }

    pub(super) fn forget_like(&mut self, work: &Work) {
        self.latest.retain(|draft| draft.kind() != work.kind());
    }

    pub(super) fn keep(&mut self, work: Work) {
        let is_to_shelve = |old: &&Work| {
            old.run.get(&ORACLE_TEXT).is_some()
                && old.run.puzzle != work.run.puzzle
                && old.preset().is_some()
        };
        if let Some(old) = self.like(&work).filter(is_to_shelve).cloned() {
            self.shelved.retain(|older| older.run.puzzle != old.run.puzzle);
            self.shelved.push(old);
        }
        self.forget_like(&work);
        self.latest.push(work);
    }
}

impl Work {
    pub fn kind(&self) -> &'static str {
        kinds::menu_of(&self.run.puzzle).key
    }

    /// The name of the first preset that has this puzzle.
    pub fn preset(&self) -> Option<&'static str> {
        let has_puzzle =
            |name: &&str| Run::preset(name).is_some_and(|it| it.puzzle == self.run.puzzle);
        PRESETS.iter().map(|preset| preset.name).find(has_puzzle)
    }

    /// Nothing, if the puzzle is too large for a link.
    pub fn to_stored(&self) -> Option<String> {
        self.stored_as(&self.run).or_else(|| {
            let circuit = self.run.get(&ORACLE_TEXT)?;
            let wiring = ORACLE.declaration.spell(self.run.settings.get(&ORACLE.declaration));
            let rest = self.stored_as(&without_circuit(&self.run))?;
            Some(format!("{LONG_HEADING}\n{wiring}\n{}\n{circuit}{rest}", circuit.len()))
        })
    }

    fn stored_as(&self, run: &Run) -> Option<String> {
        let link = run.to_link().ok()?;
        let kind = kinds::of(&self.run.puzzle);
        let hand = self.hand.as_ref().map(|hand| kind.spell_hand(hand)).unwrap_or_default();
        let text = self.text.as_ref().and_then(|text| text.unfinished()).unwrap_or_default();
        Some(format!("{HEADING}\n{link}\n{hand}\n{text}"))
    }

    fn from_stored(stored: &str) -> Option<Self> {
        let mut lines = stored.splitn(4, '\n');
        if lines.next()? != LONG_HEADING {
            return Self::from_plain(stored, Vec::new());
        }
        let wiring = ORACLE.declaration.parse(lines.next()?).ok()?;
        let length = lines.next()?.parse().ok()?;
        let (circuit, rest) = lines.next()?.split_at_checked(length)?;
        Self::from_plain(rest, vec![wiring, ORACLE_TEXT.to(Some(circuit.into()))])
    }

    /// `unlinked` are the settings that the draft's link leaves out.
    fn from_plain(stored: &str, unlinked: Vec<Setting>) -> Option<Self> {
        let mut lines = stored.splitn(4, '\n');
        lines.next().filter(|&heading| heading == HEADING)?;
        let run = Run::from_link(lines.next()?).ok()?.run.with(unlinked);
        let hand = kinds::of(&run.puzzle).read_hand(lines.next()?);
        let work = Self { run: Rc::new(run), hand, text: None, is_own: true };
        let text = lines.next().filter(|source| !source.is_empty()).map(|source| {
            let displaced = Some(Rc::new(work.clone()));
            Rc::new(Text { source: Some(source.into()), displaced, ..Text::default() })
        });
        Some(Self { text, ..work })
    }
}
