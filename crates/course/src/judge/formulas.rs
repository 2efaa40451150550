//! Judges rules or a penalty, by working them out on every state of their bits.

use qpuzzle_core::puzzles::logic::Logic;
use qpuzzle_core::wording::numbers::signed;
use qpuzzle_core::{Error, Puzzle};
use serde::{Deserialize, Serialize};

use super::Ruling;
use crate::lesson::{Ask, Question, Slip};

const MAX_BITS: usize = 8;
/// Values that differ by less than this share of the largest are the same, but for rounding.
const ROUNDING: f64 = 1e-8;

/// A truth table of the student's own text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Truth {
    pub columns: Vec<String>,
    /// The last cell of each is empty while there is no text that can be read.
    pub rows: Vec<Vec<String>>,
    /// Why the text cannot be read, if there is any text.
    pub fault: Option<String>,
}

struct Exercise {
    is_penalty: bool,
    /// The rules that the answer must match.
    goal: Logic,
}

impl Exercise {
    fn of(question: &Question) -> Result<Self, Error> {
        let exercise = match (&question.ask, question.puzzle(), &question.model) {
            (Ask::Penalty { .. }, Some(Puzzle::Logic(logic)), _) => {
                Self { is_penalty: true, goal: Logic::clone(logic) }
            }
            (Ask::Rules { .. }, _, Some(model)) => {
                Self { is_penalty: false, goal: Logic::from_text(&as_rules(model))? }
            }
            _ => return Err(Error::new("This question has no rules.")),
        };
        if exercise.goal.names().len() > MAX_BITS {
            return Err(Error::new(format!("Such a question takes {MAX_BITS} bits at most.")));
        }
        if exercise.is_penalty && !exercise.states().any(|bits| keeps(&exercise.goal, &bits)) {
            return Err(Error::new("No bits keep these rules, so no penalty can fit them."));
        }
        Ok(exercise)
    }

    /// In the order of counting, with the first name as the highest bit.
    fn states(&self) -> impl Iterator<Item = Vec<bool>> + use<> {
        let bits = self.goal.names().len();
        (0..1_u32 << bits)
            .map(move |state| (0..bits).rev().map(|bit| state >> bit & 1 == 1).collect())
    }

    /// The text's value on each state: a penalty, or 0 where rules are kept and 1 where not.
    fn values(&self, text: &str) -> Result<Vec<f64>, String> {
        let own_lines = text.lines().filter(|line| !line.trim_start().starts_with("bits:"));
        let text = own_lines.collect::<Vec<_>>().join("\n");
        let (body, noun) = match self.is_penalty {
            true => (as_objective(&text), "a penalty"),
            false => (as_rules(&text), "a rule"),
        };
        if text.trim().is_empty() {
            return Err(format!("Write {noun} first."));
        }
        let names = self.goal.names();
        let logic =
            Logic::from_text(&format!("bits: {}\n{body}", names.join(" "))).map_err(|error| {
                format!("That cannot be read as {noun} on {}: {}", names.join(", "), error.cause)
            })?;
        let has_rules = logic.rule_views().len() > 0;
        let value = |bits: Vec<bool>| match logic.objective_at(&bits) {
            Some(penalty) if self.is_penalty && !has_rules => Some(penalty),
            None if !self.is_penalty => Some(if keeps(&logic, &bits) { 0.0 } else { 1.0 }),
            _ => None,
        };
        let values: Option<Vec<f64>> = self.states().map(value).collect();
        values.ok_or_else(|| format!("Write only {noun} here."))
    }

    fn spelled(&self, bits: &[bool]) -> String {
        let setting = |(name, &bit): (&String, &bool)| format!("{name} = {}", u8::from(bit));
        self.goal.names().iter().zip(bits).map(setting).collect::<Vec<_>>().join(", ")
    }

    fn fault_in_rules(&self, values: &[f64]) -> Option<String> {
        let is_wrong =
            |(bits, value): &(Vec<bool>, &f64)| keeps(&self.goal, bits) != (**value == 0.0);
        let (bits, &value) = self.states().zip(values).find(is_wrong)?;
        Some(match value == 0.0 {
            true => format!("Your rules allow {}, which they should forbid.", self.spelled(&bits)),
            false => format!("Your rules forbid {}, which they should allow.", self.spelled(&bits)),
        })
    }

    /// Every allowed state must cost the same, and every other state more.
    fn fault_in_penalty(&self, values: &[f64]) -> Option<String> {
        let (allowed, forbidden): (Vec<_>, Vec<_>) =
            self.states().zip(values).partition(|(bits, _)| keeps(&self.goal, bits));
        let costing = |(bits, value): &(Vec<bool>, &f64)| {
            format!("{} costs {}", self.spelled(bits), signed(**value, 6))
        };
        let base = allowed.first()?;
        let rise =
            |value: &f64| if is_level(*value, *base.1, values) { 0.0 } else { value - base.1 };
        if let Some(cheap) = forbidden.iter().find(|(_, value)| rise(value) <= 0.0) {
            return Some(format!(
                "A state that breaks the rules must cost more than one that keeps them. But {} \
                 and breaks them, while {} and keeps them.",
                costing(cheap),
                costing(base)
            ));
        }
        let unlike = allowed.iter().find(|(_, value)| rise(value) != 0.0)?;
        Some(format!(
            "All states that keep the rules must cost the same. But {}, while {}.",
            costing(base),
            costing(unlike)
        ))
    }
}

/// Whether two of some values are the same.
fn is_level(first: f64, second: f64, all: &[f64]) -> bool {
    let largest = all.iter().fold(0.0, |largest, value| value.abs().max(largest));
    (first - second).abs() <= ROUNDING * largest
}

fn keeps(logic: &Logic, bits: &[bool]) -> bool {
    logic.rule_views().all(|rule| rule.is_kept_by(bits))
}

/// Each line is a rule, whether or not it says so. A semicolon ends a line, as in a problem's text.
fn as_rules(text: &str) -> String {
    let lines = text.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty());
    let keyword = |line: &str| if line.contains(':') { "" } else { "rule: " };
    lines.map(|line| format!("{}{line}\n", keyword(line))).collect()
}

/// A name for the penalty, as in `P = a*b` or `minimise: a*b`, is left out.
fn as_objective(text: &str) -> String {
    let polynomial = match text.split_once([':', '=']) {
        Some((name, rest)) if name.trim().chars().all(char::is_alphabetic) => rest,
        _ => text,
    };
    format!("minimise: {}", polynomial.replace('\n', " "))
}

pub(super) fn rule<'a>(question: &'a Question, answer: &str) -> Result<Ruling<'a>, Error> {
    let exercise = Exercise::of(question)?;
    let values = match exercise.values(answer) {
        Ok(values) => values,
        Err(reason) => return Ok(Ruling::unreadable(reason)),
    };
    let fault = match exercise.is_penalty {
        true => exercise.fault_in_penalty(&values),
        false => exercise.fault_in_rules(&values),
    };
    let is_this = |slip: &&Slip| exercise.values(&slip.answer).is_ok_and(|theirs| theirs == values);
    let slip = question.slips.iter().find(is_this);
    Ok(fault.map_or_else(Ruling::right, |fault| Ruling::wrong(fault, slip)))
}

pub(super) fn truth(question: &Question, answer: &str) -> Result<Truth, Error> {
    let exercise = Exercise::of(question)?;
    let values = exercise.values(answer);
    let fault = values.clone().err().filter(|_| !answer.trim().is_empty());
    let values = values.unwrap_or_default();
    let headings: &[&str] =
        if exercise.is_penalty { &["The rules", "Your penalty"] } else { &["Your rules"] };
    let mut columns = exercise.goal.names().to_vec();
    columns.extend(headings.iter().map(|&heading| heading.into()));
    let standing = |is_kept| if is_kept { "kept" } else { "broken" }.to_owned();
    let row = |(state, bits): (usize, Vec<bool>)| {
        let mut cells: Vec<String> = bits.iter().map(|&bit| u8::from(bit).to_string()).collect();
        cells.extend(exercise.is_penalty.then(|| standing(keeps(&exercise.goal, &bits))));
        cells.push(match values.get(state) {
            Some(&value) if exercise.is_penalty => {
                signed(if is_level(value, 0.0, &values) { 0.0 } else { value }, 6)
            }
            Some(&value) => standing(value == 0.0),
            None => String::new(),
        });
        cells
    };
    Ok(Truth { columns, rows: exercise.states().enumerate().map(row).collect(), fault })
}
