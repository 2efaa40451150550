//! A weighted count of bits against a bound.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The weights are positive and have no common factor, and no bit comes twice. That keeps an
/// oracle's register and a QUBO's slack small.
#[derive(Clone, Debug, PartialEq)]
pub struct Sum {
    pub addends: Vec<Addend>,
    /// The most that the addends may come to. If it is negative, the rule cannot be kept.
    pub bound: i64,
    /// Whether they must also reach the bound.
    pub is_exact: bool,
}

/// A weight that counts where a bit has a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Addend {
    pub bit: usize,
    pub value: bool,
    pub weight: i64,
}

impl Sum {
    /// Takes weights of either sign, and bits that repeat.
    pub fn new(addends: impl IntoIterator<Item = Addend>, mut bound: i64, is_exact: bool) -> Self {
        let mut weights_if_set: BTreeMap<usize, i64> = BTreeMap::new();
        for Addend { bit, value, weight } in addends {
            // w·(1 − x) is w − w·x.
            *weights_if_set.entry(bit).or_default() += if value { weight } else { -weight };
            bound -= if value { 0 } else { weight };
        }
        let mut addends = Vec::new();
        for (bit, weight) in weights_if_set.into_iter().filter(|(_, weight)| *weight != 0) {
            addends.push(Addend { bit, value: weight > 0, weight: weight.abs() });
            bound -= weight.min(0);
        }
        let factor = addends.iter().map(|addend| addend.weight).reduce(common_factor).unwrap_or(1);
        addends.iter_mut().for_each(|addend| addend.weight /= factor);
        let mut sum = Self { addends, bound: bound.div_euclid(factor), is_exact };
        if is_exact && (bound % factor != 0 || sum.bound > sum.total()) {
            sum.bound = -1;
        }
        sum
    }

    /// What the addends come to if all of them count.
    pub fn total(&self) -> i64 {
        self.addends.iter().map(|addend| addend.weight).sum()
    }

    /// The least and the most that the addends can still come to.
    pub fn reach(&self, known: &impl Fn(usize) -> Option<bool>) -> RangeInclusive<i64> {
        let mut counted = 0;
        let mut open = 0;
        for addend in &self.addends {
            match known(addend.bit) {
                None => open += addend.weight,
                Some(value) if value == addend.value => counted += addend.weight,
                Some(_) => {}
            }
        }
        counted..=counted + open
    }

    /// Whether it holds, if the bits that are known already show that.
    pub fn value(&self, known: &impl Fn(usize) -> Option<bool>) -> Option<bool> {
        let reach = self.reach(known);
        let lowest_allowed = if self.is_exact { self.bound } else { 0 };
        if *reach.start() > self.bound || *reach.end() < lowest_allowed {
            return Some(false);
        }
        (*reach.start() >= lowest_allowed && *reach.end() <= self.bound).then_some(true)
    }
}

pub fn common_factor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { common_factor(b, a % b) }
}
