//! Whole-number sums over a QUBO's bits, and their products.

use qpuzzle_anneal::Terms;
use serde::{Deserialize, Serialize};

/// `constant + Σ weight · bit`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Linear {
    pub constant: i64,
    pub terms: Vec<Multiple>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Multiple {
    pub bit: u32,
    pub weight: i64,
}

/// `factor · left · right`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Product {
    pub factor: f64,
    pub left: Linear,
    pub right: Linear,
}

impl Linear {
    pub(super) fn constant(constant: i64) -> Self {
        Self { constant, terms: Vec::new() }
    }

    /// 1 where a bit has a value, and 0 where it has the other.
    pub(super) fn bit(bit: u32, value: bool) -> Self {
        let set = Self { constant: 0, terms: vec![Multiple { bit, weight: 1 }] };
        if value { set } else { set.complement() }
    }

    /// 1 less this, which negates a truth value.
    pub(super) fn complement(&self) -> Self {
        Self::constant(1).plus(-1, self)
    }

    pub(super) fn plus(mut self, times: i64, other: &Self) -> Self {
        self.constant += times * other.constant;
        let scaled =
            other.terms.iter().map(|term| Multiple { weight: times * term.weight, ..*term });
        self.terms.extend(scaled);
        self
    }

    pub(super) fn raised(self, amount: i64) -> Self {
        Self { constant: self.constant + amount, ..self }
    }

    pub(super) fn sum<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        parts.into_iter().fold(Self::default(), |sum, part| sum.plus(1, part))
    }

    pub(super) fn at(&self, is_set: &[bool]) -> i64 {
        let counted = self.terms.iter().filter(|term| is_set[term.bit as usize]);
        self.constant + counted.map(|term| term.weight).sum::<i64>()
    }

    fn weight_of(&self, bit: u32) -> f64 {
        self.terms.iter().filter(|term| term.bit == bit).map(|term| term.weight).sum::<i64>() as f64
    }

    /// No sum of its terms is larger.
    fn magnitude(&self) -> f64 {
        (self.constant.abs() + self.terms.iter().map(|term| term.weight.abs()).sum::<i64>()) as f64
    }
}

impl Product {
    pub(super) fn magnitude(&self) -> f64 {
        self.factor.abs() * self.left.magnitude() * self.right.magnitude()
    }

    /// How many products of two bits it has, before like ones are added up.
    pub(super) fn pairs(&self) -> u64 {
        self.left.terms.len() as u64 * self.right.terms.len() as u64
    }

    /// The weight of two bits together, or of one alone if they are the same.
    pub(super) fn weight_of(&self, [i, j]: [u32; 2]) -> f64 {
        let Self { factor, left, right } = self;
        let one_way = left.weight_of(i) * right.weight_of(j);
        let rest = if i == j {
            left.constant as f64 * right.weight_of(i) + right.constant as f64 * left.weight_of(i)
        } else {
            left.weight_of(j) * right.weight_of(i)
        };
        factor * (one_way + rest)
    }

    /// Multiplies it out, times `weight`, into a QUBO's terms.
    pub(super) fn add_to(&self, terms: &mut Terms, weight: f64) {
        let Self { factor, left, right } = self;
        let scaled = |a: i64, b: i64| weight * (factor * a as f64 * b as f64);
        terms.constant += scaled(left.constant, right.constant);
        for (sum, constant) in [(left, right.constant), (right, left.constant)] {
            for term in &sum.terms {
                terms.linear[term.bit as usize] += scaled(term.weight, constant);
            }
        }
        for a in &left.terms {
            terms
                .pairs
                .extend(right.terms.iter().map(|b| (a.bit, b.bit, scaled(a.weight, b.weight))));
        }
    }
}
