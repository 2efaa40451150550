//! Judges a student's answer, and gives the reason if it is wrong.
//!
//! Every answer is a text, so that it can be stored and handed in: a number, the position of a
//! choice from 1, a line for each piece, rules, a polynomial or OpenQASM.

mod formulas;
mod numbers;
pub mod pieces;

use qpuzzle_core::Error;
use qpuzzle_core::check::{Declared, Examiner, Form, Verdict};
use qpuzzle_core::wording::check::verdict_key;
use serde::{Deserialize, Serialize};

pub use formulas::Truth;

use crate::facts::Facts;
use crate::lesson::{Ask, Lesson, Offer, Question, Slip};
use crate::prose::{Markup, Medium};
use crate::telling::Teller;

/// A longer answer is refused unread.
pub const MAX_ANSWER_BYTES: usize = 64 << 10;
pub(crate) const CIRCUIT_SLIPS: [Verdict; 3] =
    [Verdict::Wrong, Verdict::DirtyScratch, Verdict::NotAnOracle];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grade {
    Right,
    Wrong,
    /// It is empty, or is not the sort of thing that was asked for.
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    pub grade: Grade,
    pub reason: Vec<Markup>,
}

/// How an answer stands, before the author's words are added.
pub(crate) struct Ruling<'a> {
    pub grade: Grade,
    /// The lab's own reason, which may be empty.
    pub reason: String,
    /// The author's reason for this very mistake.
    pub slip: Option<&'a Slip>,
}

impl<'a> Ruling<'a> {
    fn right() -> Self {
        Self { grade: Grade::Right, reason: String::new(), slip: None }
    }

    fn wrong(reason: impl Into<String>, slip: Option<&'a Slip>) -> Self {
        Self { grade: Grade::Wrong, reason: reason.into(), slip }
    }

    fn unreadable(reason: impl Into<String>) -> Self {
        Self { grade: Grade::Unreadable, reason: reason.into(), slip: None }
    }
}

/// A question with all that is needed to work its answer out. Its errors are the lesson's faults,
/// never the student's.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub lesson: &'a Lesson,
    pub question: &'a Question,
    pub facts: &'a Facts,
}

impl<'a> Judge<'a> {
    pub fn of(lesson: &'a Lesson, step: usize, facts: &'a Facts) -> Result<Self, Error> {
        let question = lesson.steps.get(step).and_then(|step| step.question.as_ref());
        let question = question.ok_or_else(|| Error::new("This step has no question."))?;
        Ok(Self { lesson, question, facts })
    }

    pub fn feedback(self, answer: &str) -> Result<Feedback, Error> {
        let Ruling { grade, reason, slip } = self.rule(answer)?;
        let teller =
            Teller { lesson: self.lesson, facts: Some(self.facts), medium: Medium::Screen };
        let mut words = Vec::from_iter((!reason.is_empty()).then(|| Markup::paragraph(reason)));
        words.extend(slip.map(|slip| teller.tell(&slip.reason.prose)).unwrap_or_default());
        words.extend(self.chosen(answer).map(|it| teller.tell(&it.reason)).unwrap_or_default());
        Ok(Feedback { grade, reason: words })
    }

    pub(crate) fn rule(self, answer: &str) -> Result<Ruling<'a>, Error> {
        if answer.len() > MAX_ANSWER_BYTES {
            let limit = MAX_ANSWER_BYTES >> 10;
            return Ok(Ruling::unreadable(format!("An answer has a limit of {limit} KB.")));
        }
        match &self.question.ask {
            Ask::Prediction => Ok(Ruling::unreadable("A prediction is not marked.")),
            Ask::Number(wanted) | Ask::Bar { wanted, .. } => numbers::rule(self, *wanted, answer),
            Ask::Choice(_) => Ok(match self.chosen(answer) {
                Some(offer) if offer.is_right => Ruling::right(),
                Some(_) => Ruling::wrong("", None),
                None => Ruling::unreadable("Choose one of the answers first."),
            }),
            Ask::Pieces(goal) => pieces::rule(self.question, *goal, answer),
            Ask::Rules { .. } | Ask::Penalty { .. } => formulas::rule(self.question, answer),
            Ask::Circuit { .. } => self.rule_circuit(answer),
        }
    }

    /// A right answer, as a student would give it. A prediction has none.
    pub fn model_answer(self) -> Result<Option<String>, Error> {
        Ok(match &self.question.ask {
            Ask::Prediction => None,
            Ask::Number(wanted) | Ask::Bar { wanted, .. } => {
                Some(numbers::model_answer(self, *wanted)?)
            }
            Ask::Choice(offers) => {
                offers.iter().position(|offer| offer.is_right).map(|place| (place + 1).to_string())
            }
            Ask::Pieces(_) if self.question.model.is_none() => {
                Some(pieces::some_tiling(self.question)?)
            }
            Ask::Pieces(_) | Ask::Rules { .. } | Ask::Penalty { .. } | Ask::Circuit { .. } => {
                self.question.model.clone()
            }
        })
    }

    /// What the student's rules or penalty make of every state. It does not judge them.
    pub fn truth(self, answer: &str) -> Result<Truth, Error> {
        formulas::truth(self.question, answer)
    }

    fn chosen(self, answer: &str) -> Option<&'a Offer> {
        let Ask::Choice(offers) = &self.question.ask else { return None };
        offers.get(answer.trim().parse::<usize>().ok()?.checked_sub(1)?)
    }

    fn rule_circuit(self, answer: &str) -> Result<Ruling<'a>, Error> {
        let staging = self.question.prompt.staging.as_ref();
        let run = &staging.ok_or_else(|| Error::new("This question has no puzzle."))?.run;
        let examiner = Examiner::new(run)?;
        if answer.trim().is_empty() {
            return Ok(Ruling::unreadable("Add some gates first."));
        }
        let checked = examiner.check(answer, &Declared::default());
        let is_this = |slip: &&Slip| slip.answer == verdict_key(checked.verdict);
        Ok(match checked.verdict {
            Verdict::Unreadable => Ruling::unreadable(checked.reason()),
            // A whole search is judged only by its outcome, which can be written in.
            _ if checked.form == Some(Form::Search) => Ruling::wrong(
                "This circuit measures its qubits. Write only the oracle, with no measurement.",
                None,
            ),
            Verdict::Correct => Ruling::right(),
            _ => Ruling::wrong(checked.reason(), self.question.slips.iter().find(is_this)),
        })
    }
}
