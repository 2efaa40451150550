//! A rule as the user wrote it, and the checker, which works it out as it is written.

use super::polynomial::Polynomial;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statement {
    Formula(Expression),
    /// The number of the items that hold, against a number.
    Count {
        relation: Relation,
        number: u32,
        items: Vec<Item>,
    },
    /// Both sides are linear, with whole weights.
    Comparison {
        left: Polynomial,
        relation: Relation,
        right: Polynomial,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expression {
    Constant(bool),
    Bit(usize),
    Not(Box<Self>),
    /// Two or more parts with one connective between them.
    Chain(Connective, Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Connective {
    And,
    Xor,
    Or,
    Implies,
    Iff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

/// A bit, or `not` a bit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Item {
    pub bit: usize,
    pub value: bool,
}

impl Statement {
    pub fn holds(&self, bits: &[bool]) -> bool {
        match self {
            Self::Formula(expression) => expression.holds(bits),
            Self::Count { relation, number, items } => {
                let held = items.iter().filter(|item| bits[item.bit] == item.value).count();
                relation.holds(held as f64, f64::from(*number))
            }
            Self::Comparison { left, relation, right } => {
                relation.holds(left.at(bits), right.at(bits))
            }
        }
    }

    /// Visits the mentions of bits from left to right.
    pub fn each_bit(&self, visit: &mut dyn FnMut(usize)) {
        match self {
            Self::Formula(expression) => expression.each_bit(visit),
            Self::Count { items, .. } => items.iter().for_each(|item| visit(item.bit)),
            Self::Comparison { left, right, .. } => left.bits().chain(right.bits()).for_each(visit),
        }
    }

    /// In order, and each once.
    pub fn bits(&self) -> Vec<usize> {
        let mut bits = Vec::new();
        self.each_bit(&mut |bit| bits.push(bit));
        tiny_sort::stable::sort(&mut bits);
        bits.dedup();
        bits
    }
}

impl Expression {
    fn holds(&self, bits: &[bool]) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::Bit(bit) => bits[*bit],
            Self::Not(part) => !part.holds(bits),
            Self::Chain(connective, parts) => {
                // `->` groups rightwards, and to the others the grouping makes no difference.
                let values = parts.iter().rev().map(|part| part.holds(bits));
                values.reduce(|right, left| connective.holds(left, right)).unwrap_or_default()
            }
        }
    }

    fn each_bit(&self, visit: &mut dyn FnMut(usize)) {
        match self {
            Self::Constant(_) => {}
            Self::Bit(bit) => visit(*bit),
            Self::Not(part) => part.each_bit(visit),
            Self::Chain(_, parts) => parts.iter().for_each(|part| part.each_bit(visit)),
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Bit(_) => 0,
            Self::Not(part) => 1 + part.depth(),
            Self::Chain(_, parts) => 1 + parts.iter().map(Self::depth).max().unwrap_or(0),
        }
    }

    /// One part is itself. There must be at least one.
    pub fn chain(connective: Connective, mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::Chain(connective, parts) }
    }
}

impl Connective {
    fn holds(self, left: bool, right: bool) -> bool {
        match self {
            Self::And => left && right,
            Self::Xor => left != right,
            Self::Or => left || right,
            Self::Implies => !left || right,
            Self::Iff => left == right,
        }
    }
}

impl Relation {
    fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::More => left > right,
        }
    }
}
