//! A lesson as its author wrote it.

mod lab;
mod question;
mod read;
mod sections;

use std::ops::Range;
use std::rc::Rc;

pub use lab::Staging;
pub(crate) use question::energy_in;
pub use question::{Ask, Goal, Offer, Question, Slip, Wanted};

use crate::flaw::Flaw;
use crate::prose::Markup;

pub const MAX_BYTES: usize = 256 << 10;
pub const MAX_STEPS: usize = 100;

/// Any text gives one. What could not be understood is among its flaws.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub title: String,
    /// What stands between the title and the first step.
    pub summary: Vec<Markup>,
    pub steps: Vec<Step>,
    pub quotes: Vec<Quote>,
    /// Those that show without running anything, in order of line.
    pub flaws: Vec<Flaw>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub title: String,
    /// Stands for the step in addresses and in stored progress, wherever it is moved to.
    pub name: String,
    pub lines: Range<usize>,
    /// The first line of its hints, reasons and answer, or else its end.
    pub withheld_from: usize,
    pub text: Passage,
    pub question: Option<Question>,
}

/// Some words, and what the stage shows meanwhile.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub prose: Vec<Markup>,
    pub staging: Option<Rc<Staging>>,
}

/// A number in a lesson. The lab works it out afresh, and a check holds it to what was written.
#[derive(Clone, Debug, Default)]
pub struct Quote {
    pub line: usize,
    /// Such as `success` or `weight 0 1`. A number that is simply given has none.
    pub fact: Option<String>,
    pub written: Option<String>,
    pub staging: Option<Rc<Staging>>,
}

impl Passage {
    pub(crate) fn quotes(&self) -> Vec<usize> {
        self.prose.iter().flat_map(Markup::quotes).collect()
    }
}

impl Lesson {
    pub(crate) fn errors_in<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a Flaw> {
        self.flaws.iter().filter(|flaw| flaw.is_error() && step.lines.contains(&flaw.line))
    }
}

/// A title as it stands in an address: `The oracle’s sign` becomes `the-oracles-sign`.
pub fn name_of(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|symbol: char| !symbol.is_alphanumeric()).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join("-")
}
