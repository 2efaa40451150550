//! A card together with the student's attempt at it.

use qpuzzle_course::Card;
use qpuzzle_course::card::Entry;
use qpuzzle_course::progress::{Attempt, Settled};
use yew::prelude::*;

use super::PlayerProps;
use super::shown::Shown;
use crate::course::progress::Notebook;
use crate::mode::Mode;
use crate::ui::Same;
use crate::worker::requests::{Given, Script};

#[derive(Clone, PartialEq)]
pub struct Sitting {
    pub card: Same<Card>,
    /// The card's step, which for a moment may be the one before.
    pub step: usize,
    pub entry: Entry,
    pub attempt: Attempt,
    pub is_current: bool,
    pub is_homework: bool,
    pub mode: Mode,
    script: Same<Script>,
    notebook: Notebook,
}

impl Sitting {
    pub(super) fn new(
        player: &PlayerProps,
        Shown { step, card, is_current }: Shown,
    ) -> Option<Self> {
        let entry = player.outline.steps.get(step)?.clone();
        Some(Self {
            card: Same(card),
            step,
            attempt: player.notebook.progress.at(&entry),
            entry,
            is_current,
            is_homework: player.is_homework(),
            mode: player.mode,
            script: player.script.clone(),
            notebook: player.notebook.clone(),
        })
    }

    pub fn starter(&self) -> String {
        self.card.question.as_ref().map(|question| question.starter.clone()).unwrap_or_default()
    }

    /// What the student has in the box.
    pub fn answer(&self) -> String {
        self.attempt.answer.clone().unwrap_or_else(|| self.starter())
    }

    pub fn latest_answer(&self) -> String {
        self.notebook.latest().at(&self.entry).answer.unwrap_or_else(|| self.starter())
    }

    /// The student's own answer, unless they asked to see the model.
    pub fn answer_on_show(&self) -> String {
        let model = self.card.answer.as_ref().and_then(|answer| answer.model.clone());
        model.filter(|_| self.attempt.state == Settled::Shown).unwrap_or_else(|| self.answer())
    }

    pub fn given(&self, answer: String) -> Given {
        Given { script: Script::clone(&self.script), step: self.step, answer }
    }

    /// A callback that changes the attempt as it then is.
    pub fn changing<E>(&self, change: impl Fn(E, &mut Attempt) + 'static) -> Callback<E> {
        let Self { notebook, entry, .. } = self.clone();
        Callback::from(move |event| notebook.change(&entry, |attempt| change(event, attempt)))
    }

    pub fn writer(&self) -> Callback<String> {
        self.changing(|answer, attempt| attempt.answer = Some(answer))
    }
}
