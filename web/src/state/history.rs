//! The one history that Undo and Redo walk along, whatever was edited.

use std::rc::Rc;

use super::drafts::Drafts;
use super::work::Work;

const MAX_STEPS: usize = 200;
/// A longer pause ends a run of keys or a slide.
const PAUSE_MS: f64 = 1000.0;

/// Changes that belong to one gesture are undone together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    Typing,
    TypingCircuit,
    Sliding {
        parameter: u16,
    },
    /// From a pointer's press to its release, however long that takes.
    Stroke(u32),
}

/// An edit may replace a draft that was never on screen, so the drafts go back with the work.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub work: Work,
    pub drafts: Drafts,
}

#[derive(Clone, Default)]
pub struct History {
    past: Vec<Rc<Snapshot>>,
    future: Vec<Rc<Snapshot>>,
    gesture: Option<Gesture>,
    /// Whether the last change carried on that gesture, and so added no step.
    goes_on: bool,
    changed_at: f64,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Whether the last change was a further move of one stroke.
    pub fn is_amid_stroke(&self) -> bool {
        self.goes_on && matches!(self.gesture, Some(Gesture::Stroke(_)))
    }

    pub(super) fn record(&mut self, before: Snapshot, gesture: Option<Gesture>, now: f64) {
        let is_unbroken =
            matches!(gesture, Some(Gesture::Stroke(_))) || now - self.changed_at < PAUSE_MS;
        let goes_on = gesture.is_some() && gesture == self.gesture && is_unbroken;
        if !goes_on {
            self.past.push(Rc::new(before));
            self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
        }
        self.future.clear();
        self.gesture = gesture;
        self.goes_on = goes_on;
        self.changed_at = now;
    }

    pub(super) fn undo(&mut self, present: Snapshot) -> Option<Snapshot> {
        let earlier = self.past.pop()?;
        self.future.push(Rc::new(present));
        self.gesture = None;
        Some(Rc::unwrap_or_clone(earlier))
    }

    pub(super) fn redo(&mut self, present: Snapshot) -> Option<Snapshot> {
        let later = self.future.pop()?;
        self.past.push(Rc::new(present));
        self.gesture = None;
        Some(Rc::unwrap_or_clone(later))
    }
}
