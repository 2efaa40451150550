//! A walk through the settings of bits, which follows up each one with whatever the rules force.

use std::sync::Arc;

use super::deduction::{self, BitValue, Known};
use crate::search::VALUES_PER_STEP;
use crate::{Condition, Formula, Literal, Operation, Rules};

#[derive(Debug)]
struct Index {
    conditions: Vec<Condition>,
    sizes: Vec<usize>,
    /// For each bit, the rules that can react to it.
    rules_of: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct Decision {
    setting: BitValue,
    /// The length of the trail before it.
    mark: usize,
    /// Whether the other value is tried, or not worth trying.
    is_last: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    index: Arc<Index>,
    known: Vec<Option<bool>>,
    /// The known bits, in the order in which they were set.
    trail: Vec<BitValue>,
    decisions: Vec<Decision>,
    /// Whether nothing more is to be found from the present settings.
    pub is_spent: bool,
    pub moves: u64,
    looks: u64,
}

impl Tree {
    /// Every variable must be a bit.
    pub fn new(rules: Rules) -> Self {
        let mut conditions = Vec::new();
        rules.rules.into_iter().for_each(|rule| add_parts(rule.condition, &mut conditions));
        let mut rules_of = vec![Vec::new(); rules.variables.len()];
        for (number, condition) in conditions.iter().enumerate() {
            deduction::each_bit(condition, &mut |bit| {
                if rules_of[bit].last() != Some(&number) {
                    rules_of[bit].push(number);
                }
            });
        }
        let known = vec![None; rules.variables.len()];
        let mut forced = Vec::new();
        let is_possible = conditions.iter().all(|it| deduction::deduce(it, &known, &mut forced));
        let sizes = conditions.iter().map(Condition::size).collect();
        let mut tree = Self {
            index: Arc::new(Index { conditions, sizes, rules_of }),
            known,
            trail: Vec::new(),
            decisions: Vec::new(),
            is_spent: false,
            moves: 0,
            looks: 0,
        };
        tree.is_spent = !(is_possible && tree.follow(forced));
        tree
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.index.conditions.iter()
    }

    pub fn known(&self) -> &Known {
        &self.known
    }

    pub fn trail(&self) -> &[BitValue] {
        &self.trail
    }

    /// How much of the trail the last move left as it was.
    pub fn unchanged(&self) -> usize {
        self.decisions.last().map_or(0, |decision| decision.mark)
    }

    pub fn steps(&self) -> u64 {
        self.moves + self.looks / VALUES_PER_STEP as u64
    }

    /// Counts work that a caller has done on the tree.
    pub fn charge(&mut self, looks: usize) {
        self.looks += looks as u64;
    }

    /// Tries a setting. The other value is tried later, unless this one `is_last`.
    pub fn branch(&mut self, setting: BitValue, is_last: bool) {
        self.decisions.push(Decision { setting, mark: self.trail.len(), is_last });
        self.moves += 1;
        self.is_spent = !self.follow(vec![setting]);
    }

    /// Goes on to the latest value that is not yet tried, if there is one.
    pub fn back_up(&mut self) -> bool {
        while let Some(Decision { setting, mark, is_last }) = self.decisions.pop() {
            self.trail.drain(mark..).for_each(|undone| self.known[undone.bit] = None);
            if !is_last {
                self.branch(BitValue { value: !setting.value, ..setting }, true);
                return true;
            }
        }
        false
    }

    /// With every bit set, takes the filling if it keeps the rules that nothing is deduced from.
    pub fn harvest(&mut self) -> Option<Vec<Literal>> {
        self.is_spent = true;
        self.charge(self.known.len() + self.index.sizes.len());
        let values: Vec<u8> =
            self.known.iter().map(|&value| (value == Some(true)).into()).collect();
        let is_kept = |condition: &Condition| {
            matches!(condition, Condition::Formula(_) | Condition::Sum(_))
                || condition.may_hold(&values)
        };
        let literals = values.iter().enumerate().map(|(bit, &value)| Literal::new(bit, value));
        self.conditions().all(is_kept).then(|| literals.collect())
    }

    /// Makes some settings and all that they force. Gives false at a contradiction.
    fn follow(&mut self, mut forced: Vec<BitValue>) -> bool {
        let Index { conditions, sizes, rules_of } = &*self.index;
        while let Some(setting) = forced.pop() {
            match self.known[setting.bit] {
                Some(value) if value == setting.value => continue,
                Some(_) => return false,
                None => self.known[setting.bit] = Some(setting.value),
            }
            self.trail.push(setting);
            for &number in &rules_of[setting.bit] {
                self.looks += 2 * sizes[number] as u64;
                if !deduction::deduce(&conditions[number], &self.known, &mut forced) {
                    return false;
                }
            }
        }
        true
    }
}

/// Splits an `and` at the top of a formula, so that a bit wakes only the parts that it is in.
fn add_parts(condition: Condition, conditions: &mut Vec<Condition>) {
    match condition {
        Condition::Formula(Formula { operation: Operation::All(parts), is_negated: false }) => {
            parts.into_iter().for_each(|part| add_parts(Condition::Formula(part), conditions));
        }
        whole => conditions.push(whole),
    }
}
