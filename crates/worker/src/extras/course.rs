//! Reading lessons, and working out their numbers, figures and verdicts.

use qpuzzle_core::Error;
use qpuzzle_course::card::{Outline, Staged};
use qpuzzle_course::check::check;
use qpuzzle_course::homework::Assignment;
use qpuzzle_course::judge::{Feedback, Judge, Truth};
use qpuzzle_course::prose::Medium;
use qpuzzle_course::{Card, Facts, Flaw, Lesson, Still, Teller};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;

thread_local! {
    /// A step's card, figure and verdict are asked for apart, but share their runs.
    static FACTS: Facts = Facts::default();
}

/// Where a lesson's text comes from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Script {
    Markdown(String),
    Homework(Assignment),
}

impl Script {
    fn read(&self) -> Result<Lesson, Error> {
        match self {
            Self::Markdown(text) => Ok(Lesson::read(text)),
            Self::Homework(assignment) => assignment.lesson(),
        }
    }

    pub fn is_homework(&self) -> bool {
        matches!(self, Self::Homework(_))
    }

    /// Homework's answers never leave the worker, whatever the page asks.
    fn card(&self, teller: Teller, step: usize, is_answered: bool) -> Result<Card, Error> {
        let mut card = teller.card(step, is_answered && !self.is_homework())?;
        // A sheet's figures show only what is given, so a masked label would point at the answer.
        if let Some(staged) = card.staged.as_mut().filter(|_| self.is_homework()) {
            staged.withheld.clear();
        }
        Ok(card)
    }
}

/// There is a reply for each, in order.
#[derive(Serialize, Deserialize)]
pub struct ReadOutlines(pub Vec<Script>);

impl Request for ReadOutlines {
    type Reply = Outline;

    fn perform(self, outbox: Outbox<Outline>) -> Result<(), Error> {
        for script in self.0 {
            outbox.reply(&Outline::of(&script.read()?));
        }
        Ok(())
    }
}

/// The first reply is a draft, and the second has the numbers.
#[derive(Serialize, Deserialize)]
pub struct ShowCard {
    pub script: Script,
    pub step: usize,
    pub is_answered: bool,
}

impl Request for ShowCard {
    type Reply = Card;

    fn perform(self, outbox: Outbox<Card>) -> Result<(), Error> {
        let lesson = &self.script.read()?;
        FACTS.with(|facts| {
            for facts in [None, Some(facts)] {
                let teller = Teller { lesson, facts, medium: Medium::Screen };
                outbox.reply(&self.script.card(teller, self.step, self.is_answered)?);
            }
            Ok(())
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct DrawStill(pub Staged);

impl Request for DrawStill {
    type Reply = Still;

    fn perform(self, outbox: Outbox<Still>) -> Result<(), Error> {
        outbox.reply(&FACTS.with(|facts| Still::of(&self.0, facts))?);
        Ok(())
    }
}

/// A student's answer to one step.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub script: Script,
    pub step: usize,
    pub answer: String,
}

#[derive(Serialize, Deserialize)]
pub struct JudgeAnswer(pub Given);

impl Request for JudgeAnswer {
    type Reply = Feedback;

    fn perform(self, outbox: Outbox<Feedback>) -> Result<(), Error> {
        let Given { script, step, answer } = self.0;
        if !script.is_homework() {
            let lesson = script.read()?;
            outbox.reply(&FACTS.with(|facts| Judge::of(&lesson, step, facts)?.feedback(&answer))?);
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub struct TabulateAnswer(pub Given);

impl Request for TabulateAnswer {
    type Reply = Truth;

    fn perform(self, outbox: Outbox<Truth>) -> Result<(), Error> {
        let Given { script, step, answer } = self.0;
        let lesson = script.read()?;
        outbox.reply(&FACTS.with(|facts| Judge::of(&lesson, step, facts)?.truth(&answer))?);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub struct CheckLesson(pub String);

impl Request for CheckLesson {
    type Reply = Vec<Flaw>;

    fn perform(self, outbox: Outbox<Vec<Flaw>>) -> Result<(), Error> {
        let lesson = Lesson::read(&self.0);
        // These need no run, so the author sees them at once.
        outbox.reply(&lesson.flaws);
        outbox.reply(&FACTS.with(|facts| check(&lesson, facts)));
        Ok(())
    }
}

/// There is a reply for each step, in order.
#[derive(Serialize, Deserialize)]
pub struct PrintLesson {
    pub script: Script,
    pub is_key: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub card: Card,
    /// The question's figure, or on a key the answer's.
    pub still: Option<Result<Still, Error>>,
}

impl Request for PrintLesson {
    type Reply = Printed;

    fn perform(self, outbox: Outbox<Printed>) -> Result<(), Error> {
        let lesson = &self.script.read()?;
        FACTS.with(|facts| {
            for step in 0..lesson.steps.len() {
                let teller = Teller { lesson, facts: Some(facts), medium: Medium::Paper };
                let card = self.script.card(teller, step, self.is_key)?;
                let still = card.staged.as_ref().map(|staged| Still::of(staged, facts));
                outbox.reply(&Printed { card, still });
            }
            Ok(())
        })
    }
}
