//! A step's question: what it takes as an answer, and what it says to a wrong one.

use qpuzzle_core::Puzzle;

use super::{Passage, Quote};
use crate::flaw::Flaw;
use crate::number::Typed;
use crate::prose::{Element, Markup};

#[derive(Clone, Debug)]
pub struct Question {
    pub line: usize,
    pub prompt: Passage,
    pub ask: Ask,
    pub hints: Vec<Passage>,
    pub slips: Vec<Slip>,
    pub answer: Passage,
    /// The author's own pieces, rules, penalty or circuit.
    pub model: Option<String>,
    /// It changes with the question, so that progress on an earlier one does not count.
    pub fingerprint: u64,
}

#[derive(Clone, Debug)]
pub enum Ask {
    /// Any words. Nothing judges them.
    Prediction,
    Number(Wanted),
    Bar {
        wanted: Wanted,
        is_marked: bool,
    },
    Choice(Vec<Offer>),
    Pieces(Goal),
    /// Rules that allow the same bits as the model's.
    Rules {
        starter: String,
    },
    /// A polynomial that is lowest on just the bits that keep the puzzle's rules.
    Penalty {
        starter: String,
    },
    /// An oracle for the puzzle.
    Circuit {
        starter: String,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// A position among the lesson's quotes.
    pub quote: usize,
    pub within: Option<Typed>,
}

/// One of the choices.
#[derive(Clone, Debug)]
pub struct Offer {
    pub is_right: bool,
    pub label: Vec<Markup>,
    pub reason: Vec<Markup>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Tiling,
    Energy(f64),
}

/// A typical wrong answer, and the reason to give for it.
#[derive(Clone, Debug)]
pub struct Slip {
    pub line: usize,
    /// What follows “If” in its heading.
    pub answer: String,
    /// The same as a quote, where the question asks for a number.
    pub quote: Option<usize>,
    pub reason: Passage,
}

impl Question {
    pub(crate) fn wanted(&self) -> Option<Wanted> {
        match self.ask {
            Ask::Number(wanted) | Ask::Bar { wanted, .. } => Some(wanted),
            _ => None,
        }
    }

    pub(crate) fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.prompt.staging.as_ref()?.run.puzzle)
    }

    /// What it needs and does not have.
    pub(super) fn lack(&self) -> Option<&'static str> {
        let has_model = self.model.is_some();
        match (&self.ask, self.puzzle()) {
            (Ask::Prediction | Ask::Choice(_), _) if !self.slips.is_empty() => Some(
                "“### If” needs a question that takes a number, pieces, rules or a circuit. Give a \
             choice its reason under it, after “>”.",
            ),
            (Ask::Choice(offers), _) if !offers.iter().any(|offer| offer.is_right) => {
                Some("No choice is right. Mark one with “- [x]”.")
            }
            (Ask::Bar { .. } | Ask::Circuit { .. }, None) => {
                Some("This question needs a lab block with a puzzle before it.")
            }
            (Ask::Pieces(_), puzzle) if !matches!(puzzle, Some(Puzzle::Tiling(_))) => {
                Some("A pieces question needs a lab block with a tiling before it.")
            }
            (Ask::Penalty { .. }, puzzle) if !matches!(puzzle, Some(Puzzle::Logic(_))) => {
                Some("A penalty question needs a lab block with rules, such as “rule: a or b”.")
            }
            (Ask::Pieces(Goal::Tiling), _) => None,
            (Ask::Pieces(_) | Ask::Rules { .. } | Ask::Penalty { .. } | Ask::Circuit { .. }, _) => {
                (!has_model).then_some("Put your own answer in a model block under “### Answer”.")
            }
            (Ask::Prediction | Ask::Number(_) | Ask::Bar { .. } | Ask::Choice(_), _) => None,
        }
    }

    /// What is in the box before the student has done anything.
    pub fn starter(&self) -> &str {
        match &self.ask {
            Ask::Rules { starter } | Ask::Penalty { starter } | Ask::Circuit { starter } => starter,
            _ => "",
        }
    }
}

impl Ask {
    pub(super) const FENCES: [&str; 6] = ["number", "bar", "pieces", "rules", "penalty", "circuit"];

    /// `name` is one of [`Self::FENCES`]. A number that it wants is added to `quotes`.
    pub(super) fn of_fence(
        name: &str,
        text: &str,
        line: usize,
        quotes: &mut Vec<Quote>,
    ) -> Result<Self, Flaw> {
        let starter = text.to_owned();
        Ok(match name {
            "number" => Self::Number(wanted(text, line, quotes)?),
            "bar" => {
                let wanted = wanted(text, line, quotes)?;
                let is_marked = match quotes[wanted.quote].fact.as_deref() {
                    Some("marked-amplitude") => true,
                    Some("other-amplitude") => false,
                    _ => {
                        let advice = "A bar block asks for marked-amplitude or other-amplitude.";
                        return Err(Flaw::error(line + 1, advice));
                    }
                };
                Self::Bar { wanted, is_marked }
            }
            "pieces" => Self::Pieces(goal(text, line)?),
            "rules" => Self::Rules { starter },
            "penalty" => Self::Penalty { starter },
            _ => Self::Circuit { starter },
        })
    }

    /// Nothing, unless this is a list in which every item has a box.
    pub(super) fn of_list(markup: &[Markup]) -> Option<Self> {
        let [Markup::Element(list)] = markup else { return None };
        let offer = |item: &Markup| match item {
            Markup::Element(item) if item.tag == "li" => Offer::of(item),
            _ => None,
        };
        let offers: Vec<Offer> = list.children.iter().map(offer).collect::<Option<_>>()?;
        (!offers.is_empty()).then_some(Self::Choice(offers))
    }
}

impl Offer {
    /// What is quoted under the item with `>` is its reason.
    fn of(item: &Element) -> Option<Self> {
        let mut label = Vec::new();
        let mut reason = Vec::new();
        for child in &item.children {
            match child {
                Markup::Element(it) if it.tag == "blockquote" => reason.extend(it.children.clone()),
                Markup::Element(it) if it.tag == "p" => label.extend(it.children.clone()),
                _ => label.push(child.clone()),
            }
        }
        let (&Markup::Box { is_ticked }, label) = label.split_first()? else { return None };
        Some(Self { is_right: is_ticked, label: label.into(), reason })
    }
}

impl Quote {
    /// Reads `fact = value`, a fact alone, or a number alone.
    pub(super) fn read(text: &str, line: usize) -> Self {
        let tidy = |text: &str| Some(text.split_whitespace().collect::<Vec<_>>().join(" "));
        let text = text.trim().trim_start_matches("{{").trim_end_matches("}}");
        let (fact, written) = match text.split_once('=') {
            Some((fact, written)) => (tidy(fact), tidy(written)),
            None if Typed::likeliest(text).is_some() => (None, tidy(text)),
            None => (tidy(text), None),
        };
        Self { line, fact, written, staging: None }
    }
}

fn wanted(text: &str, line: usize, quotes: &mut Vec<Quote>) -> Result<Wanted, Flaw> {
    const ADVICE: &str = "Give one answer, such as “success = 12.5%” or “16”, and perhaps a \
                          tolerance, such as “within 0.01”.";
    let refusal = || Flaw::error(line + 1, ADVICE);
    let (answer, within) = match text.split_once("within") {
        Some((answer, within)) => (answer, Some(Typed::likeliest(within).ok_or_else(refusal)?)),
        None => (text, None),
    };
    if answer.trim().lines().count() != 1 || within.is_some_and(|within| within.value < 0.0) {
        return Err(refusal());
    }
    quotes.push(Quote::read(answer, line + 1));
    Ok(Wanted { quote: quotes.len() - 1, within })
}

/// Reads a board's energy, as in `energy 4`.
pub(crate) fn energy_in(text: &str) -> Option<f64> {
    Some(Typed::likeliest(text.strip_prefix("energy")?)?.value)
}

fn goal(text: &str, line: usize) -> Result<Goal, Flaw> {
    let advice = "A pieces block holds “tiling”, or an energy such as “energy 4”.";
    match text.trim() {
        "" | "tiling" => Ok(Goal::Tiling),
        text => energy_in(text).map(Goal::Energy).ok_or_else(|| Flaw::error(line + 1, advice)),
    }
}
