//! What each bit of a QUBO stands for.

use qpuzzle_puzzle::{Choice, Literal, Problem, Variable};
use serde::{Deserialize, Serialize};

use super::linear::Linear;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    pub variables: Vec<Variable>,
    /// The helpers come last.
    pub bits: Vec<Bit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bit {
    /// 1 where a variable has this value.
    Literal(Literal),
    Helper(Helper),
}

/// A bit of the builder's own. In a solution it is a binary digit of a count of earlier bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Helper {
    /// Completes "This helper …".
    pub meaning: String,
    pub(super) count: Linear,
    pub(super) digit: u32,
}

impl Legend {
    pub fn count(&self) -> usize {
        self.bits.len()
    }

    pub fn helpers(&self) -> usize {
        self.bits.iter().rev().take_while(|bit| matches!(bit, Bit::Helper(_))).count()
    }

    /// The same choices, with each helper as it should be for them. Helpers are the builder's
    /// business, so a wrong one is no fault in an answer.
    pub fn with_right_helpers(&self, ones: &[u32]) -> Vec<u32> {
        let mut is_set = vec![false; self.count()];
        ones.iter().for_each(|&one| is_set[one as usize] = true);
        self.completed(is_set)
    }

    /// The bits that are 1, once each helper is set from the bits before it.
    fn completed(&self, mut is_set: Vec<bool>) -> Vec<u32> {
        for (position, bit) in self.bits.iter().enumerate() {
            if let Bit::Helper(Helper { count, digit, .. }) = bit {
                is_set[position] = count.at(&is_set).max(0) >> digit & 1 == 1;
            }
        }
        (0..).zip(is_set).filter(|(_, is_set)| *is_set).map(|(one, _)| one).collect()
    }

    /// The puzzle as these bits fill it. Helpers leave no trace.
    pub fn filling(&self, ones: &[u32]) -> Vec<Choice> {
        ones.iter().filter_map(|&one| self.choice(one as usize)).collect()
    }

    /// A helper has none.
    pub fn choice(&self, bit: usize) -> Option<Choice> {
        let Bit::Literal(literal) = self.bits[bit] else { return None };
        Some(Choice { variable: self.variables[literal.position()].clone(), value: literal.value })
    }

    /// The bits that are 1 where the variables have these values.
    pub fn ones_of(&self, values: &[Option<u8>]) -> Vec<u32> {
        let is_set = |bit: &Bit| match bit {
            Bit::Literal(literal) => values[literal.position()] == Some(literal.value),
            Bit::Helper(_) => false,
        };
        self.completed(self.bits.iter().map(is_set).collect())
    }

    /// Helpers are numbered from 1, as they are in exported models.
    pub fn helper_number(&self, bit: usize) -> usize {
        bit + 1 + self.helpers() - self.count()
    }

    pub fn describe(&self, problem: &dyn Problem, bit: usize) -> String {
        match &self.bits[bit] {
            Bit::Helper(Helper { meaning, .. }) => {
                format!("helper {}, which {meaning}", self.helper_number(bit))
            }
            Bit::Literal(_) => self.choice(bit).iter().map(|each| problem.describe(each)).collect(),
        }
    }
}
