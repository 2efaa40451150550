//! A formula, a parity or a weighted sum as a quadratic polynomial, with helper bits where it needs them.
//!
//! Where the rule is kept, exactly one setting of the helpers makes the polynomial 0. Everywhere else
//! it is at least 1. So the lowest states of a QUBO are its solutions, one for one.

use qpuzzle_puzzle::{Addend, Condition, Formula, Literal, Operation, Sum};
use serde::{Deserialize, Serialize};

use super::legend::Helper;
use super::linear::{Linear, Product};

/// What one rule adds to the energy: `weight · Σ products`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    pub rule: String,
    pub weight: f64,
    pub products: Vec<Product>,
    /// The positions of its helpers among the QUBO's bits.
    pub helpers: std::ops::Range<u32>,
}

/// What the writer needs to know of the QUBO's other bits.
pub(super) struct Context<'a> {
    /// A value that is not allowed has no bit.
    pub bit_of: &'a dyn Fn(Literal) -> Option<u32>,
    pub name_of: &'a dyn Fn(usize) -> String,
    pub first_helper: u32,
}

pub(super) struct Writer<'a> {
    context: Context<'a>,
    pub products: Vec<Product>,
    pub helpers: Vec<Helper>,
}

impl<'a> Writer<'a> {
    /// Other conditions are written as squared counts or pairs, and give nothing here.
    pub fn of(condition: &Condition, context: Context<'a>) -> Self {
        let mut writer = Self { context, products: Vec::new(), helpers: Vec::new() };
        match condition {
            Condition::Formula(formula) => writer.require(formula, true),
            Condition::Sum(sum) => writer.require_sum(sum),
            Condition::Odd(literals) => {
                let bits = literals.iter().filter_map(|&literal| (writer.context.bit_of)(literal));
                let parts: Vec<Linear> = bits.map(|bit| Linear::bit(bit, true)).collect();
                writer.require_parity(&parts, true);
            }
            _ => {}
        }
        writer
    }

    fn charge(&mut self, factor: f64, left: &Linear, right: &Linear) {
        self.products.push(Product { factor, left: left.clone(), right: right.clone() });
    }

    fn charge_square(&mut self, difference: &Linear) {
        self.charge(1.0, difference, difference);
    }

    fn bit(&self, variable: usize, value: bool) -> Linear {
        let bit = (self.context.bit_of)(Literal::set(variable));
        bit.map_or(Linear::constant((!value).into()), |bit| Linear::bit(bit, value))
    }

    /// A new bit that should be a binary digit of a count.
    fn helper(&mut self, meaning: String, count: &Linear, digit: u32) -> Linear {
        let bit = self.context.first_helper + self.helpers.len() as u32;
        self.helpers.push(Helper { meaning, count: count.clone(), digit });
        Linear::bit(bit, true)
    }

    fn require(&mut self, formula: &Formula, wanted: bool) {
        let wanted = wanted != formula.is_negated;
        match &formula.operation {
            Operation::Bit(bit) => self.charge(1.0, &self.bit(*bit, !wanted), &Linear::constant(1)),
            Operation::All(parts) if wanted => parts.iter().for_each(|it| self.require(it, true)),
            Operation::All(parts) => {
                let signals = self.signals(parts);
                self.forbid_all(signals);
            }
            Operation::Odd(parts) => {
                let values: Vec<Linear> =
                    self.signals(parts).into_iter().map(|it| it.value).collect();
                self.require_parity(&values, wanted);
            }
        }
    }

    fn signals(&mut self, parts: &[Formula]) -> Vec<Signal> {
        parts.iter().map(|part| self.signal(part)).collect()
    }

    fn signal(&mut self, formula: &Formula) -> Signal {
        let meaning = formula.as_part(self.context.name_of);
        let value = match &formula.operation {
            Operation::Bit(bit) => self.bit(*bit, true),
            Operation::All(parts) => {
                let signals = self.signals(parts);
                self.all(signals).value
            }
            Operation::Odd(parts) => {
                let count = Linear::sum(self.signals(parts).iter().map(|signal| &signal.value));
                let spelled = formula.operation.spelled(self.context.name_of);
                let is_odd = self.helper(format!("is 1 where {spelled}"), &count, 0);
                self.require_even(count.plus(-1, &is_odd), parts.len() as i64);
                is_odd
            }
        };
        Signal { value: if formula.is_negated { value.complement() } else { value }, meaning }
    }

    /// Ties a helper h to each further part, by x·y − 2x·h − 2y·h + 3h.
    fn all(&mut self, signals: Vec<Signal>) -> Signal {
        let both = |x: Signal, y: Signal| {
            let meaning = shortened(format!("{} and {}", x.meaning, y.meaning));
            let count = Linear::sum([&x.value, &y.value]);
            let value = self.helper(format!("is 1 where {meaning}"), &count, 1);
            self.charge(1.0, &x.value, &y.value);
            self.charge(1.0, &value, &Linear::constant(3).plus(-2, &count));
            Signal { value, meaning }
        };
        let always = || Signal { value: Linear::constant(1), meaning: "true".into() };
        signals.into_iter().reduce(both).unwrap_or_else(always)
    }

    fn forbid_all(&mut self, mut signals: Vec<Signal>) {
        let last = signals.pop().map_or(Linear::constant(1), |last| last.value);
        let others = self.all(signals).value;
        self.charge(1.0, &others, &last);
    }

    fn require_parity(&mut self, parts: &[Linear], is_odd: bool) {
        match parts {
            // Two that must agree need no helper.
            [x, y] if !is_odd => self.charge_square(&x.clone().plus(-1, y)),
            _ => {
                let wanted = i64::from(is_odd);
                self.require_even(Linear::sum(parts).raised(-wanted), parts.len() as i64 - wanted);
            }
        }
    }

    /// Helpers hold half of a count that is at most `most`, which they can only if it is even.
    fn require_even(&mut self, count: Linear, most: i64) {
        let mut rest = count.clone();
        for digit in 1..digits(most) {
            let meaning = format!("carries {} in a count whose parity matters", 1_u64 << digit);
            rest = rest.plus(-(1 << digit), &self.helper(meaning, &count, digit));
        }
        self.charge_square(&rest);
    }

    fn require_sum(&mut self, sum: &Sum) {
        let weighted = |addend: &Addend| (addend.weight, self.bit(addend.bit, addend.value));
        let total = sum
            .addends
            .iter()
            .map(weighted)
            .fold(Linear::default(), |total, (weight, bit)| total.plus(weight, &bit));
        match sum.value(&|_| None) {
            Some(true) => {}
            Some(false) => self.charge_square(&Linear::constant(1)),
            None if sum.is_exact => self.charge_square(&total.raised(-sum.bound)),
            None => self.require_at_most(sum, total),
        }
    }

    fn require_at_most(&mut self, sum: &Sum, total: Linear) {
        let mut weights: Vec<i64> = sum.addends.iter().map(|addend| addend.weight).collect();
        tiny_sort::stable::sort(&mut weights);
        let signal = |addend: &Addend| Signal {
            value: self.bit(addend.bit, addend.value),
            meaning: format!(
                "{}{}",
                if addend.value { "" } else { "not " },
                (self.context.name_of)(addend.bit)
            ),
        };
        if weights.iter().take(2).sum::<i64>() > sum.bound {
            let (heavy, light): (Vec<_>, Vec<_>) =
                sum.addends.iter().partition(|it| it.weight > sum.bound);
            let [heavy, light] = [heavy, light].map(|addends| {
                addends
                    .into_iter()
                    .fold(Linear::default(), |count, it| count.plus(1, &signal(it).value))
            });
            self.allow_one(&heavy, &light);
        } else if sum.total() - weights[0] <= sum.bound && weights.len() <= 3 {
            // Only all of them together are too much, and then a chain takes fewer helpers.
            self.forbid_all(sum.addends.iter().map(signal).collect());
        } else {
            self.take_up_slack(total, sum.bound);
        }
    }

    /// Charges for each of `heavy`, and for each pair among `light`. Both are counts.
    fn allow_one(&mut self, heavy: &Linear, light: &Linear) {
        if !heavy.terms.is_empty() {
            self.charge(1.0, heavy, &Linear::constant(1));
        }
        if light.terms.len() > 1 {
            self.charge(0.5, light, &light.clone().raised(-1));
        }
    }

    /// Helpers hold, in binary, the room that is left below the bound.
    fn take_up_slack(&mut self, total: Linear, bound: i64) {
        let room = Linear::constant(bound).plus(-1, &total);
        let mut excess = total.raised(-bound);
        for digit in 0..digits(bound) {
            let meaning = format!("takes up {} of the room below a bound", 1_u64 << digit);
            excess = excess.plus(1 << digit, &self.helper(meaning, &room, digit));
        }
        self.charge_square(&excess);
    }
}

/// A truth value: one bit, its complement, or a constant.
struct Signal {
    value: Linear,
    meaning: String,
}

/// How many binary digits a number has.
fn digits(number: i64) -> u32 {
    number.checked_ilog2().map_or(0, |highest| highest + 1)
}

/// A chain of helpers would otherwise repeat a long formula many times over.
fn shortened(meaning: String) -> String {
    const CHARS: usize = 60;
    match meaning.char_indices().rev().nth(CHARS) {
        Some((start, _)) => format!("…{}", &meaning[start..]),
        None => meaning,
    }
}
