//! The one history that Undo and Redo walk along, whatever was edited.

use super::work::Work;

const MAX_STEPS: usize = 200;
/// A longer pause ends a run of keys or a slide.
const PAUSE_MS: f64 = 1000.0;

/// Changes that belong to one gesture are undone together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    Typing,
    Sliding {
        parameter: u16,
    },
    /// From a pointer's press to its release, however long that takes.
    Stroke(u32),
}

#[derive(Clone, Default)]
pub struct History {
    past: Vec<Work>,
    future: Vec<Work>,
    gesture: Option<Gesture>,
    changed_at: f64,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn record(&mut self, before: Work, gesture: Option<Gesture>, now: f64) {
        let is_unbroken =
            matches!(gesture, Some(Gesture::Stroke(_))) || now - self.changed_at < PAUSE_MS;
        let goes_on = gesture.is_some() && gesture == self.gesture && is_unbroken;
        if !goes_on {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
        }
        self.future.clear();
        self.gesture = gesture;
        self.changed_at = now;
    }

    pub(super) fn undo(&mut self, present: &Work) -> Option<Work> {
        let earlier = self.past.pop()?;
        self.future.push(present.clone());
        self.gesture = None;
        Some(earlier)
    }

    pub(super) fn redo(&mut self, present: &Work) -> Option<Work> {
        let later = self.future.pop()?;
        self.past.push(present.clone());
        self.gesture = None;
        Some(later)
    }
}
