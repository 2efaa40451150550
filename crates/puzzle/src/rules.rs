//! What every puzzle is lowered to, and what every method reads.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Formula, Sum};

/// Sums of weights near 1 that are closer than this differ by rounding only.
pub const ROUNDING: f64 = 1e-9;

/// Variables with small domains, the rules that they must keep, and perhaps a sum to minimise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub variables: Vec<Variable>,
    pub rules: Vec<Rule>,
    /// With one, every variable is a bit whose tag is its position.
    pub objective: Option<Arc<Objective>>,
}

/// One unknown. The kind gives it a name on request, since a board can have thousands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variable {
    pub domain: Domain,
    /// The squares of the puzzle's picture that it is about, in reading order.
    pub cells: Vec<usize>,
    /// What else the kind needs to recognise it, such as the number of a piece.
    pub tag: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Domain {
    /// 0 or 1, where 1 means that something is chosen.
    Bit,
    /// One of the numbers from 1 to this, such as a digit.
    UpTo(u8),
}

impl Domain {
    pub fn values(self) -> std::ops::RangeInclusive<u8> {
        match self {
            Self::Bit => 0..=1,
            Self::UpTo(last) => 1..=last,
        }
    }
}

/// The statement that a variable, given by its position in the rules, has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Literal {
    pub variable: u32,
    pub value: u8,
}

impl Literal {
    pub fn new(variable: usize, value: u8) -> Self {
        Self { variable: variable as u32, value }
    }

    /// A bit that is 1.
    pub fn set(variable: usize) -> Self {
        Self::new(variable, 1)
    }

    pub fn position(self) -> usize {
        self.variable as usize
    }
}

/// A variable with a value. A list of these is a filling, from which a kind makes its answer.
///
/// A filling leaves out the bits that are 0. One that came from a wrong sample may also give a
/// variable no value, or several.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choice {
    pub variable: Variable,
    pub value: u8,
}

impl Choice {
    pub fn filling(
        variables: &[Variable],
        literals: impl IntoIterator<Item = Literal>,
    ) -> Vec<Self> {
        let choice = |literal: Literal| Self {
            variable: variables[literal.position()].clone(),
            value: literal.value,
        };
        literals.into_iter().filter(|literal| literal.value != 0).map(choice).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// What holds if the rule is kept. It names an oracle's check and appears in messages.
    pub name: String,
    /// The squares of the puzzle's picture that it is about.
    pub cells: Vec<usize>,
    pub condition: Condition,
    pub penalty: Penalty,
}

/// What a broken rule costs in a QUBO: one of the run's two weights, or what the puzzle says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Penalty {
    A,
    B,
    Given(f64),
}

/// What broken rules cost in one QUBO.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tariff {
    pub a: f64,
    pub b: f64,
    /// Whether the QUBO is built from the kind's stronger rules.
    pub is_strong: bool,
}

impl Tariff {
    pub fn of(self, penalty: Penalty) -> f64 {
        match penalty {
            Penalty::A => self.a,
            Penalty::B => self.b,
            Penalty::Given(weight) => weight,
        }
    }
}

/// Variables are given by their positions. A literal on a bit says that the bit is 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// A variable that is not a bit has one of these values.
    Allowed {
        variable: usize,
        values: Vec<u8>,
    },
    /// Two variables that are not bits have different values.
    Different([usize; 2]),
    /// These bits spell one of these rows, which all differ.
    Listed {
        bits: Vec<usize>,
        rows: Vec<Vec<bool>>,
    },
    /// Exactly so many of the literals hold. `counted` says what they have in common.
    Count {
        literals: Vec<Literal>,
        exactly: u32,
        counted: String,
    },
    /// An odd number of the literals hold.
    Odd(Vec<Literal>),
    /// In no pair, which is of two different variables, do both literals hold.
    Apart(Vec<[Literal; 2]>),
    Formula(Formula),
    Sum(Sum),
}

/// `constant + Σ linear·x + Σ weight·x·y`, over variables that are all bits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    pub constant: f64,
    /// One weight for each variable.
    pub linear: Vec<f64>,
    /// Two variables and their weight, in any order. Repeats add up.
    pub pairs: Vec<(u32, u32, f64)>,
}

impl Objective {
    /// What the bits with these values add to the constant.
    pub fn rise_at(&self, values: &[u8]) -> f64 {
        let bit = |position: u32| f64::from(values[position as usize]);
        let linear = (0..).zip(&self.linear).map(|(i, weight)| weight * bit(i));
        let pairs = self.pairs.iter().map(|&(i, j, weight)| weight * bit(i) * bit(j));
        linear.chain(pairs).fold(0.0, |rise, term| rise + term)
    }

    pub fn negated(&self) -> Self {
        // Subtracting from 0 makes no negative zero.
        Self {
            constant: 0.0 - self.constant,
            linear: self.linear.iter().map(|weight| 0.0 - weight).collect(),
            pairs: self.pairs.iter().map(|&(i, j, weight)| (i, j, 0.0 - weight)).collect(),
        }
    }
}

impl Rules {
    /// For each variable, the values that its own `Allowed` rules leave it, with no deduction.
    pub fn allowed_values(&self) -> Vec<Vec<u8>> {
        let whole_domain = |variable: &Variable| variable.domain.values().collect();
        let mut allowed: Vec<Vec<u8>> = self.variables.iter().map(whole_domain).collect();
        for rule in &self.rules {
            if let Condition::Allowed { variable, values } = &rule.condition {
                allowed[*variable].retain(|value| values.contains(value));
            }
        }
        allowed
    }

    /// Energies that are closer than this differ by rounding only. For an objective it follows the
    /// precision of floats, so that tiny weights, or small costs beside a huge penalty, still count.
    pub fn rounding(&self) -> f64 {
        let Some(Objective { linear, pairs, .. }) = self.objective.as_deref() else {
            return ROUNDING;
        };
        let weights = linear.iter().chain(pairs.iter().map(|(.., weight)| weight));
        // However large the weights are, a difference that people would write down is kept.
        const MOST: f64 = 1e-3;
        let total: f64 = weights.map(|weight| weight.abs()).sum();
        (16.0 * f64::EPSILON * total).min(MOST)
    }

    /// Whether some variable is more than a bit.
    pub fn has_digits(&self) -> bool {
        self.variables.iter().any(|variable| variable.domain != Domain::Bit)
    }
}

impl Condition {
    /// Whether the condition can still hold once the first variables have these values. With a
    /// value for every variable, that is whether it holds.
    pub fn may_hold(&self, values: &[u8]) -> bool {
        let holds = |literal: &Literal| values.get(literal.position()) == Some(&literal.value);
        let held = |literals: &[Literal]| literals.iter().filter(|each| holds(each)).count();
        let open = |literals: &[Literal]| {
            literals.iter().filter(|literal| literal.position() >= values.len()).count()
        };
        let known = |bit: usize| values.get(bit).map(|&value| value == 1);
        match self {
            Self::Allowed { variable, values: allowed } => {
                values.get(*variable).is_none_or(|value| allowed.contains(value))
            }
            Self::Different([a, b]) => {
                values.get(*a).is_none_or(|value| values.get(*b) != Some(value))
            }
            Self::Listed { bits, rows } => {
                let agrees = |(&bit, &wanted): (&usize, &bool)| {
                    values.get(bit).is_none_or(|&value| value == u8::from(wanted))
                };
                rows.iter().any(|row| bits.iter().zip(row).all(agrees))
            }
            Self::Count { literals, exactly, .. } => {
                let least = held(literals);
                (least..=least + open(literals)).contains(&(*exactly as usize))
            }
            Self::Odd(literals) => open(literals) > 0 || held(literals) % 2 == 1,
            Self::Apart(pairs) => !pairs.iter().any(|pair| pair.iter().all(holds)),
            Self::Formula(formula) => formula.value(&known) != Some(false),
            Self::Sum(sum) => sum.value(&known) != Some(false),
        }
    }

    /// About how many values [`Self::may_hold`] looks at.
    pub fn size(&self) -> usize {
        match self {
            Self::Allowed { .. } | Self::Different(_) => 1,
            Self::Listed { rows, .. } => rows.len(),
            Self::Count { literals, .. } | Self::Odd(literals) => literals.len(),
            Self::Apart(pairs) => pairs.len(),
            Self::Sum(sum) => sum.addends.len(),
            Self::Formula(formula) => {
                let mut mentions = 0;
                formula.each_bit(&mut |_| mentions += 1);
                mentions
            }
        }
    }
}
