//! Turns a lesson's words into what is read, with its numbers filled in.

use crate::facts::Facts;
use crate::lesson::Lesson;
use crate::prose::{Markup, Medium};

#[derive(Clone, Copy)]
pub struct Teller<'a> {
    pub lesson: &'a Lesson,
    /// Without them, each number is a gap.
    pub facts: Option<&'a Facts>,
    pub medium: Medium,
}

impl Teller<'_> {
    pub(crate) fn tell(self, prose: &[Markup]) -> Vec<Markup> {
        let value = |quote| self.number(quote);
        prose.iter().filter_map(|markup| markup.worded(self.medium, &value)).collect()
    }

    fn number(self, quote: usize) -> String {
        match self.facts.map(|facts| facts.of_quote(&self.lesson.quotes[quote])) {
            Some(Ok(fact)) => fact.for_reading(),
            Some(Err(_)) => "?".into(),
            None => "…".into(),
        }
    }
}
