//! A card together with the student's attempt at it.

use qpuzzle_course::Card;
use qpuzzle_course::card::Entry;
use qpuzzle_course::progress::{Attempt, Settled};
use yew::prelude::*;

use super::progress::Notebook;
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
    pub mode: Mode,
    pub script: Same<Script>,
    pub notebook: Notebook,
}

impl Sitting {
    pub fn is_homework(&self) -> bool {
        self.script.is_homework()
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
