//! Logic: named bits, rules about them, and perhaps an objective.

mod cnf;
mod face;
mod formulas;
mod lowering;
mod names;
mod parse;
mod polynomial;
mod spelling;
mod statement;
mod sums;
mod tokens;

use serde::{Deserialize, Serialize};

use crate::exact::is_quickly_listed;
use crate::scoring::tidied;
use crate::{Problem, Sense, TextError};
use polynomial::Polynomial;
use statement::Statement;

pub const MAX_BITS: usize = 5_000;
pub const MAX_RULES: usize = 25_000;
/// Of brackets and operators within one another.
pub const MAX_DEPTH: usize = 100;

/// It is only ever made by a reader, and is stored as its text, so it is always sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Logic {
    /// In the order of their qubits.
    names: Vec<String>,
    statements: Vec<Statement>,
    aim: Option<Aim>,
    penalty: Option<f64>,
    /// Whether Grover's search can take it, and so is its usual method.
    is_searched: bool,
}

/// The objective, as the user wrote it.
#[derive(Clone, Debug, PartialEq)]
struct Aim {
    sense: Sense,
    polynomial: Polynomial,
}

/// One rule, as a picture shows it.
#[derive(Clone, Copy, Debug)]
pub struct RuleView<'a> {
    logic: &'a Logic,
    statement: &'a Statement,
}

impl Logic {
    fn new(
        names: Vec<String>,
        statements: Vec<Statement>,
        aim: Option<Aim>,
        penalty: Option<f64>,
    ) -> Self {
        let mut logic = Self { names, statements, aim, penalty, is_searched: false };
        logic.is_searched = logic.aim.is_none() && is_quickly_listed(&logic, logic.names.len());
        logic
    }

    /// Reads qpuzzle's own text, and no other format.
    pub fn from_text(text: &str) -> Result<Self, TextError> {
        Ok(parse::read(text)?.logic)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// In the order in which they were written.
    pub fn rule_views(&self) -> impl ExactSizeIterator<Item = RuleView<'_>> {
        self.statements.iter().map(|statement| RuleView { logic: self, statement })
    }

    /// The objective's value in the user's own sign, whether or not the bits keep the rules.
    pub fn objective_at(&self, bits: &[bool]) -> Option<f64> {
        Some(tidied(self.aim.as_ref()?.polynomial.at(bits)))
    }

    /// The weight of a broken rule in the QUBO.
    pub fn penalty(&self) -> f64 {
        self.penalty.unwrap_or_else(|| self.safe_penalty())
    }

    /// More than the objective can change by, so that breaking a rule never pays.
    pub fn safe_penalty(&self) -> f64 {
        let terms = self.aim.iter().flat_map(|aim| &aim.polynomial.terms);
        let sizes = terms.filter(|term| !term.bits.is_empty()).map(|term| term.weight.abs());
        let margin = sizes.clone().fold(1.0, f64::min);
        tidied(sizes.sum::<f64>() + margin)
    }

    /// With no penalty, it has the safe one.
    pub fn with_penalty(&self, penalty: Option<f64>) -> Result<Self, TextError> {
        Self { penalty, ..self.clone() }.to_text().try_into()
    }
}

impl RuleView<'_> {
    /// As it is written after `rule:`.
    pub fn text(&self) -> String {
        self.statement.spelled(&self.logic.names)
    }

    /// `bits` has a value for each name.
    pub fn is_kept_by(&self, bits: &[bool]) -> bool {
        self.statement.holds(bits)
    }

    /// The positions of the names that it mentions, in order.
    pub fn bits(&self) -> Vec<usize> {
        self.statement.bits()
    }
}

impl From<Logic> for String {
    fn from(logic: Logic) -> Self {
        logic.to_text()
    }
}

impl TryFrom<String> for Logic {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        Ok(parse::read_plain(&text)?.logic)
    }
}
