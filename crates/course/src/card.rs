//! What a student is shown of one step.
//!
//! The page draws a card and nothing else of the lesson. An open question's card has no answer in
//! it and only the question's own figure, so no reload, address or Back can show more.

use qpuzzle_core::{Error, Run};
use serde::{Deserialize, Serialize};

use crate::digest::digest;
use crate::facts::Facts;
use crate::flaw::Flaw;
use crate::judge::Judge;
use crate::lesson::{Ask, Lesson, Passage, Question, Step};
use crate::prose::{Markup, Medium};
use crate::telling::Teller;

/// An error's own message may quote the answer.
const WITHHELD_ERROR: &str = "A hint or the answer has a fault, which the editor names.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub text: Vec<Markup>,
    pub question: Option<Asked>,
    /// There is none while the question is open.
    pub answer: Option<Explained>,
    pub staged: Option<Staged>,
    /// Why a part of the step is missing.
    pub errors: Vec<Flaw>,
    /// Whether its numbers are still being worked out. Until then it stages nothing.
    pub is_draft: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub prompt: Vec<Markup>,
    pub input: Input,
    pub starter: String,
    pub hints: Vec<Vec<Markup>>,
}

/// How the answer is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Prediction,
    Number,
    Bar { is_marked: bool },
    Choice(Vec<Vec<Markup>>),
    Pieces,
    Rules,
    Penalty,
    Circuit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    pub text: Vec<Markup>,
    /// A right answer, in the form in which a student gives one.
    pub model: Option<String>,
    /// Whether the answer has a lab block of its own, which takes the stage from the exercise.
    pub has_own_stage: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Staged {
    /// With its step and view.
    pub run: Run,
    pub is_puzzle_only: bool,
    /// The numbers that the figure must not show.
    pub withheld: Vec<f64>,
}

/// What the page needs to find its way through a lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub title: String,
    pub summary: Vec<Markup>,
    pub steps: Vec<Entry>,
    /// Why there are no steps, if there are none.
    pub error: Option<Flaw>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub title: String,
    pub name: String,
    pub line: usize,
    /// Its question's fingerprint.
    pub question: Option<u64>,
    pub takes_number: bool,
}

impl Outline {
    pub fn of(lesson: &Lesson) -> Self {
        let entry = |step: &Step| Entry {
            title: step.title.clone(),
            name: step.name.clone(),
            line: step.lines.start,
            question: step.question.as_ref().map(|question| question.fingerprint),
            takes_number: step.question.as_ref().and_then(Question::wanted).is_some(),
        };
        let written = |quote: usize| lesson.quotes[quote].written.clone().unwrap_or_default();
        let summary = lesson.summary.iter().filter_map(|it| it.worded(Medium::Screen, &written));
        Self {
            title: lesson.title.clone(),
            summary: summary.collect(),
            steps: lesson.steps.iter().map(entry).collect(),
            error: lesson.flaws.iter().find(|it| it.is_error() && lesson.steps.is_empty()).cloned(),
        }
    }

    /// It tells two lessons with one title apart, and changes only with the questions.
    pub fn fingerprint(&self) -> u64 {
        let questions = self.steps.iter().filter_map(|step| step.question);
        let spelled: Vec<String> = questions.map(|question| question.to_string()).collect();
        digest(spelled.iter().map(String::as_str))
    }
}

impl Teller<'_> {
    /// Without facts, it is a draft.
    pub fn card(self, step: usize, is_answered: bool) -> Result<Card, Error> {
        let step =
            self.lesson.steps.get(step).ok_or_else(|| Error::new("There is no such step."))?;
        let answered = step.question.as_ref().filter(|_| is_answered);
        let shown_error = |error: &Flaw| match is_answered || error.line < step.withheld_from {
            true => error.clone(),
            false => Flaw::error(error.line, WITHHELD_ERROR),
        };
        let mut card = Card {
            title: step.title.clone(),
            text: self.tell(&step.text.prose),
            question: step.question.as_ref().map(|question| self.asked(question)),
            answer: answered.map(|question| self.explained(question)),
            staged: self.facts.and_then(|facts| self.staged(step, is_answered, facts)),
            errors: self.lesson.errors_in(step).map(shown_error).collect(),
            is_draft: self.facts.is_none(),
        };
        if card.errors.is_empty() {
            card.errors.extend(self.failed_quote(step, is_answered));
        }
        Ok(card)
    }

    /// Why a number on the card is a question mark.
    fn failed_quote(self, step: &Step, is_answered: bool) -> Option<Flaw> {
        let mut quotes = step.text.quotes();
        if let Some(question) = &step.question {
            quotes.extend(question.prompt.quotes());
            quotes.extend(question.answer.quotes().into_iter().filter(|_| is_answered));
        }
        quotes
            .into_iter()
            .map(|position| &self.lesson.quotes[position])
            .find_map(|quote| Some(Flaw::error(quote.line, self.facts?.of_quote(quote).err()?)))
    }

    fn asked(self, question: &Question) -> Asked {
        let input = match &question.ask {
            Ask::Prediction => Input::Prediction,
            Ask::Number(_) => Input::Number,
            Ask::Bar { is_marked, .. } => Input::Bar { is_marked: *is_marked },
            Ask::Choice(offers) => {
                Input::Choice(offers.iter().map(|offer| self.tell(&offer.label)).collect())
            }
            Ask::Pieces(_) => Input::Pieces,
            Ask::Rules { .. } => Input::Rules,
            Ask::Penalty { .. } => Input::Penalty,
            Ask::Circuit { .. } => Input::Circuit,
        };
        Asked {
            prompt: self.tell(&question.prompt.prose),
            input,
            starter: question.starter().into(),
            hints: question.hints.iter().map(|hint| self.tell(&hint.prose)).collect(),
        }
    }

    fn explained(self, question: &Question) -> Explained {
        let judge = self.facts.map(|facts| Judge { lesson: self.lesson, question, facts });
        let line = |passage: &Passage| passage.staging.as_ref().map(|staging| staging.line);
        Explained {
            text: self.tell(&question.answer.prose),
            model: judge.and_then(|judge| judge.model_answer().ok()?),
            has_own_stage: line(&question.answer) != line(&question.prompt),
        }
    }

    fn staged(self, step: &Step, is_answered: bool, facts: &Facts) -> Option<Staged> {
        let (passage, withheld) = match &step.question {
            None => (&step.text, Vec::new()),
            Some(question) if is_answered => (&question.answer, Vec::new()),
            Some(question) => (&question.prompt, self.secrets(step, question, facts)),
        };
        let staging = passage.staging.as_ref()?;
        Some(Staged { run: staging.run.clone(), is_puzzle_only: staging.is_puzzle_only, withheld })
    }

    /// The number that is asked for. If there is none, those that only the answer quotes.
    fn secrets(self, step: &Step, question: &Question, facts: &Facts) -> Vec<f64> {
        let numbers = |quotes: Vec<usize>| -> Vec<f64> {
            let number = |quote: usize| facts.of_quote(&self.lesson.quotes[quote]).ok()?.number;
            quotes.into_iter().filter_map(number).collect()
        };
        if let Some(wanted) = question.wanted() {
            return numbers(vec![wanted.quote]);
        }
        let told = numbers([step.text.quotes(), question.prompt.quotes()].concat());
        let mut secrets = numbers(question.answer.quotes());
        secrets.retain(|number| !told.contains(number));
        secrets
    }
}
