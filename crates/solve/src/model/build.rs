//! The one builder from rules to a QUBO.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use qpuzzle_anneal::{Group, Qubo, Terms};
use qpuzzle_puzzle::{
    Condition, Domain, Literal, Objective, Penalty, Problem, Rule, Rules, Variable,
};

use super::legend::{Bit, Legend};
use super::parameters::{MODEL, Strength, WEIGHT_A, WEIGHT_B};
use crate::refusal::Refusal;
use crate::task::Task;

#[derive(Debug)]
pub struct Model {
    /// The energy, less [`Self::offset`].
    pub qubo: Arc<Qubo>,
    /// The objective's constant. It is kept from the methods, since a large one would round away
    /// the differences between states.
    pub offset: f64,
    pub legend: Arc<Legend>,
    /// The lowest energy, where the making of the model tells it.
    pub floor: Option<f64>,
    /// For each squared sum, what it counts.
    pub(super) counted: Vec<String>,
    pub(super) pair_rules: Vec<PairRule>,
}

/// A rule that charges for certain pairs of bits.
#[derive(Debug)]
pub(super) struct PairRule {
    pub name: String,
    pub weight: f64,
    pub pairs: Vec<[u32; 2]>,
}

impl Model {
    pub fn of(task: &Task) -> Result<Self, Refusal> {
        let rules = Self::rules_for(task);
        let weights = Weights { a: task.get(&WEIGHT_A), b: task.get(&WEIGHT_B) };
        let mut builder = Builder::new(&*task.problem, &rules, weights);
        for rule in &rules.rules {
            builder.add_rule(rule)?;
        }
        Ok(builder.finish(rules))
    }

    /// The lowering that the task's QUBO is built from.
    pub fn rules_for(task: &Task) -> Cow<'_, Rules> {
        match task.problem.stronger() {
            Some(stronger) if task.get(&MODEL) == Strength::Strong => {
                Cow::Owned(stronger.stronger_rules())
            }
            _ => task.rules_once(),
        }
    }

    /// The number of bits in the QUBO of some rules, without building it.
    pub fn size_of(rules: &Rules) -> usize {
        let bits_of = |(position, variable): (usize, &Variable)| match variable.domain {
            Domain::Bit => 1,
            Domain::UpTo(_) => rules.allowed_values(position).len(),
        };
        let helpers_of = |rule: &Rule| match &rule.condition {
            Condition::Listed { rows, .. } if rows.len() != 1 => rows.len(),
            _ => 0,
        };
        let bits: usize = rules.variables.iter().enumerate().map(bits_of).sum();
        bits + rules.rules.iter().map(helpers_of).sum::<usize>()
    }

    /// The QUBO with its offset, as other tools should get it.
    pub fn with_offset(&self) -> Arc<Qubo> {
        if self.offset == 0.0 {
            return self.qubo.clone();
        }
        Arc::new(Qubo::new(Terms { constant: self.offset, ..self.qubo.terms().clone() }))
    }
}

#[derive(Clone, Copy)]
struct Weights {
    a: f64,
    b: f64,
}

struct Builder {
    weights: Weights,
    bits: Vec<Bit>,
    /// For each variable, its places in `bits`.
    spans: Vec<Range<usize>>,
    groups: Vec<Group>,
    counted: Vec<String>,
    pair_rules: Vec<PairRule>,
}

impl Builder {
    /// A bit stays one bit. Any other variable gets a bit for each value that it is allowed, and
    /// A is charged unless exactly one of them is set.
    fn new(problem: &dyn Problem, rules: &Rules, weights: Weights) -> Self {
        let mut builder = Self {
            weights,
            bits: Vec::new(),
            spans: Vec::new(),
            groups: Vec::new(),
            counted: Vec::new(),
            pair_rules: Vec::new(),
        };
        for (position, variable) in rules.variables.iter().enumerate() {
            let first = builder.bits.len();
            if variable.domain == Domain::Bit {
                builder.bits.push(Bit::Literal(Literal::set(position)));
            } else {
                let values = rules.allowed_values(position).into_iter();
                builder
                    .bits
                    .extend(values.map(|value| Bit::Literal(Literal::new(position, value))));
                let members = (first as u32..builder.bits.len() as u32).collect();
                builder.add_group(problem.name_of(variable), weights.a, 1, members);
            }
            builder.spans.push(first..builder.bits.len());
        }
        builder
    }

    /// A value that is not allowed has none.
    fn bit_of(&self, literal: Literal) -> Option<u32> {
        let span = &self.spans[literal.position()];
        let is_wanted = |bit: &Bit| matches!(bit, Bit::Literal(known) if *known == literal);
        let place = self.bits[span.clone()].iter().position(is_wanted)?;
        Some((span.start + place) as u32)
    }

    /// Charges `weight · (target - Σ members)²`.
    fn add_group(&mut self, counted: String, weight: f64, target: u32, members: Vec<u32>) {
        self.groups.push(Group { weight, target: target as i32, members });
        self.counted.push(counted);
    }

    fn add_pairs(&mut self, rule: &Rule, weight: f64, pairs: &[[Literal; 2]]) {
        let both = |&[a, b]: &[Literal; 2]| Some([self.bit_of(a)?, self.bit_of(b)?]);
        let pairs = pairs.iter().filter_map(both).collect();
        self.pair_rules.push(PairRule { name: rule.name.clone(), weight, pairs });
    }

    fn add_rule(&mut self, rule: &Rule) -> Result<(), Refusal> {
        let weight = match rule.penalty {
            Penalty::A => self.weights.a,
            Penalty::B => self.weights.b,
        };
        match &rule.condition {
            Condition::Allowed { .. } => {}
            Condition::Count { literals, exactly, counted } => {
                let members = literals.iter().filter_map(|&literal| self.bit_of(literal)).collect();
                self.add_group(counted.clone(), weight, *exactly, members);
            }
            Condition::Apart(pairs) => self.add_pairs(rule, weight, pairs),
            Condition::Different([a, b]) => {
                let same_value = |bit: &Bit| match *bit {
                    Bit::Literal(literal) => Some([literal, Literal::new(*b, literal.value)]),
                    Bit::Helper { .. } => None,
                };
                let of_a = &self.bits[self.spans[*a].clone()];
                let pairs: Vec<_> = of_a.iter().filter_map(same_value).collect();
                self.add_pairs(rule, weight, &pairs);
            }
            Condition::Listed { bits, rows } => self.add_list(bits, rows, weight),
            Condition::Odd(_) => return Err(Refusal::NoQuboForRule { rule: rule.name.clone() }),
        }
        Ok(())
    }

    /// One row fixes each bit. Several get a helper each, of which exactly one is set; then a bit
    /// is 1 exactly where no helper of a row with a 0 in its place is.
    fn add_list(&mut self, variables: &[usize], rows: &[Vec<bool>], weight: f64) {
        let first_helper = self.bits.len() as u32;
        if rows.len() != 1 {
            self.bits.extend(rows.iter().map(|row| helper_for(variables, row)));
            let helpers = (first_helper..self.bits.len() as u32).collect();
            self.add_group("the one helper that is set".into(), weight, 1, helpers);
        }
        for (place, &variable) in variables.iter().enumerate() {
            let mut members = vec![self.spans[variable].start as u32];
            let target = if let [row] = rows {
                row[place].into()
            } else {
                let helpers = (first_helper..).zip(rows);
                members.extend(helpers.filter(|(_, row)| !row[place]).map(|(helper, _)| helper));
                1
            };
            self.add_group(
                format!("place {} of the listed bits", place + 1),
                weight,
                target,
                members,
            );
        }
    }

    fn finish(self, rules: Cow<'_, Rules>) -> Model {
        let linear = vec![0.0; self.bits.len()];
        let mut terms = Terms { linear, groups: self.groups, ..Terms::default() };
        for PairRule { weight, pairs, .. } in &self.pair_rules {
            terms.pairs.extend(pairs.iter().map(|&[a, b]| (a, b, *weight)));
        }
        let objective = rules.objective.as_deref();
        if let Some(Objective { linear, pairs, .. }) = objective {
            // Its variables are all bits, so they keep their positions.
            terms.linear[..linear.len()].copy_from_slice(linear);
            terms.pairs.extend(pairs);
        }
        let offset = objective.map_or(0.0, |objective| objective.constant);
        let floor = objective.is_none().then_some(0.0);
        let variables = match rules {
            Cow::Owned(rules) => rules.variables,
            Cow::Borrowed(rules) => rules.variables.clone(),
        };
        Model {
            qubo: Arc::new(Qubo::new(terms)),
            offset,
            floor,
            legend: Arc::new(Legend { variables, bits: self.bits }),
            counted: self.counted,
            pair_rules: self.pair_rules,
        }
    }
}

fn helper_for(variables: &[usize], row: &[bool]) -> Bit {
    let spelled: String = row.iter().map(|&is_set| if is_set { '1' } else { '0' }).collect();
    let literal = |(&variable, &is_set): (&usize, &bool)| Literal::new(variable, is_set.into());
    Bit::Helper {
        name: format!("the helper for {spelled}"),
        literals: variables.iter().zip(row).map(literal).collect(),
    }
}
