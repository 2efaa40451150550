//! An objective as the user stated it. The rules hold it as an energy, which is always minimised.

use serde::{Deserialize, Serialize};

use crate::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sense {
    #[default]
    Minimise,
    Maximise,
}

impl Sense {
    /// The factor between an objective and its energy, in either direction.
    pub fn sign(self) -> f64 {
        match self {
            Self::Minimise => 1.0,
            Self::Maximise => -1.0,
        }
    }

    /// The word for the best of all values.
    pub fn superlative(self) -> &'static str {
        match self {
            Self::Minimise => "lowest",
            Self::Maximise => "highest",
        }
    }
}

/// How the energy of a filling that keeps every rule is told to the user.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scoring {
    /// What the value is called, in sentences and as a JSON key: `objective` or `cut`.
    pub name: &'static str,
    pub sense: Sense,
    /// A part of the value that the energy leaves out.
    pub shift: f64,
}

impl Scoring {
    pub fn value_of(self, energy: f64) -> f64 {
        // Adding 0 turns a negative zero into a plain one.
        tidied(self.sense.sign() * energy + self.shift) + 0.0
    }
}

/// Drops the last digits of a sum of decimal fractions, so that 0.1 + 0.2 is 0.3.
pub(crate) fn tidied(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

/// How other tools should name a QUBO's variables, where the user has named them.
pub trait Labels {
    /// As JSON, since dimod's labels may be numbers or lists as well as strings.
    fn label_of(&self, choice: &Choice) -> String;

    /// Whether the user's own variables are spins, so that a bit of 0 stands for -1.
    fn are_spins(&self) -> bool {
        false
    }
}

/// A name as a label.
pub(crate) fn quoted(name: &str) -> String {
    serde_json::to_string(name).unwrap_or_default()
}

/// The number with the fewest digits that differs from a sum by no more than its rounding.
pub fn shortest(sum: f64, rounding: f64) -> f64 {
    const MOST_DIGITS: usize = 15;
    // A whole sum is exact, however large its parts are.
    if sum.fract() == 0.0 {
        return sum;
    }
    let rounded = |decimals| format!("{sum:.decimals$e}").parse().ok();
    let mut candidates = [0.0].into_iter().chain((0..MOST_DIGITS).filter_map(rounded));
    candidates.find(|number: &f64| (number - sum).abs() <= rounding).unwrap_or(sum)
}
