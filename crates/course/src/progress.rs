//! What a student has done in one lesson or homework, as their device stores it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::card::Entry;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// By the names of the steps.
    attempts: BTreeMap<String, Kept>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// There is none until the student has changed the starter.
    pub answer: Option<String>,
    /// How many hints they have seen.
    pub hints: usize,
    pub state: Settled,
}

/// Whether a question has been answered, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Settled {
    #[default]
    Open,
    Right,
    /// The student asked to see the answer.
    Shown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Kept {
    /// The question's fingerprint, in hexadecimal.
    question: String,
    #[serde(flatten)]
    attempt: Attempt,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    steps: BTreeMap<String, Kept>,
}

fn fingerprint_of(step: &Entry) -> String {
    format!("{:016x}", step.question.unwrap_or(0))
}

impl Progress {
    pub fn read(text: &str) -> Option<Self> {
        let stored: Stored = serde_json::from_str(text).ok()?;
        (stored.version == VERSION).then_some(Self { attempts: stored.steps })
    }

    pub fn to_text(&self) -> String {
        let stored = Stored { version: VERSION, steps: self.attempts.clone() };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    /// A question that its author has changed is open again, but the student's own text stays.
    pub fn at(&self, step: &Entry) -> Attempt {
        match self.attempts.get(&step.name) {
            Some(kept) if kept.question == fingerprint_of(step) => kept.attempt.clone(),
            Some(kept) => Attempt { answer: kept.attempt.answer.clone(), ..Attempt::default() },
            None => Attempt::default(),
        }
    }

    pub fn set(&mut self, step: &Entry, attempt: Attempt) {
        self.attempts.insert(step.name.clone(), Kept { question: fingerprint_of(step), attempt });
    }

    pub fn is_open(&self, step: &Entry) -> bool {
        step.question.is_some() && self.at(step).state == Settled::Open
    }

    /// What the student has written for each step, by its name.
    pub fn answers(&self) -> BTreeMap<String, String> {
        let written = |(name, kept): (&String, &Kept)| {
            let answer = kept.attempt.answer.clone().filter(|answer| !answer.trim().is_empty())?;
            Some((name.clone(), answer))
        };
        self.attempts.iter().filter_map(written).collect()
    }
}
