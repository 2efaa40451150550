//! What each bit of a QUBO stands for.

use qpuzzle_puzzle::{Choice, Literal, Problem, Variable};
use serde::{Deserialize, Serialize};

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
    /// The builder's own. In a solution it is 1 where all these literals hold.
    Helper { name: String, literals: Vec<Literal> },
}

impl Legend {
    pub fn count(&self) -> usize {
        self.bits.len()
    }

    pub fn helpers(&self) -> usize {
        self.bits.iter().rev().take_while(|bit| matches!(bit, Bit::Helper { .. })).count()
    }

    /// The same choices, with each helper as it should be for them. Helpers are the builder's
    /// business, so a wrong one is no fault in an answer.
    pub fn with_right_helpers(&self, ones: &[u32]) -> Vec<u32> {
        let first_helper = (self.count() - self.helpers()) as u32;
        let mut right: Vec<u32> = ones.iter().copied().filter(|&one| one < first_helper).collect();
        // A helper is about bits only, which are 0 unless they are chosen.
        let mut values = vec![Some(0); self.variables.len()];
        for &one in &right {
            if let Bit::Literal(literal) = self.bits[one as usize] {
                values[literal.position()] = Some(literal.value);
            }
        }
        right.extend(self.ones_of(&values).into_iter().filter(|&one| one >= first_helper));
        right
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
        let holds = |literal: &Literal| values[literal.position()] == Some(literal.value);
        let is_set = |bit: &Bit| match bit {
            Bit::Literal(literal) => holds(literal),
            Bit::Helper { literals, .. } => literals.iter().all(holds),
        };
        (0..).zip(&self.bits).filter(|(_, bit)| is_set(bit)).map(|(one, _)| one).collect()
    }

    pub fn describe(&self, problem: &dyn Problem, bit: usize) -> String {
        match &self.bits[bit] {
            Bit::Helper { name, .. } => name.clone(),
            Bit::Literal(_) => self.choice(bit).iter().map(|each| problem.describe(each)).collect(),
        }
    }
}
