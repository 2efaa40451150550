//! The one builder from rules to a QUBO.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use qpuzzle_anneal::{Group, Qubo, Terms};
use qpuzzle_puzzle::{
    Condition, Domain, Literal, Objective, Problem, Rule, Rules, Tariff, Variable,
};

use super::charge::{Charge, Context, Writer};
use super::legend::{Bit, Helper, Legend};
use super::limits;
use super::linear::Linear;
use super::parameters::{MODEL, Strength, one_value_penalties, tariff};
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
    /// Halfway from there to the least penalty. So only the lowest states reach it, and they do so
    /// whatever rounding has built up in a search.
    pub target: Option<f64>,
    /// For each squared sum, what it counts.
    pub(super) counted: Vec<String>,
    pub(super) pair_rules: Vec<PairRule>,
    /// The rules that are multiplied out into the QUBO's weights.
    pub(super) charges: Vec<Charge>,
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
        limits::check_rules(&rules)?;
        let mut builder = Builder::new(&*task.problem, &rules, tariff(&task.settings));
        rules.rules.iter().for_each(|rule| builder.add_rule(rule));
        limits::check_charges(&builder.parts.charges, rules.objective.as_deref())?;
        let Builder { parts, .. } = builder;
        Ok(parts.finish(rules))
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
        let bits_of = |(variable, allowed): (&Variable, Vec<u8>)| match variable.domain {
            Domain::Bit => 1,
            Domain::UpTo(_) => allowed.len(),
        };
        let allowed = rules.allowed_values();
        let helpers_of = |rule: &Rule| match &rule.condition {
            Condition::Listed { rows, .. } if rows.len() != 1 => rows.len(),
            condition => {
                let has_bit = |it: Literal| allowed[it.position()].contains(&it.value);
                let bit_of = &|literal| has_bit(literal).then_some(0);
                let context = Context { bit_of, name_of: &|_| String::new(), first_helper: 0 };
                Writer::of(condition, context).helpers.len()
            }
        };
        let helpers: usize = rules.rules.iter().map(helpers_of).sum();
        helpers + rules.variables.iter().zip(allowed).map(bits_of).sum::<usize>()
    }

    pub fn is_at_floor(&self, energy: f64) -> bool {
        self.target.is_some_and(|target| energy <= target)
    }

    /// An energy of the QUBO as the user is told it: with the offset, and with no rounding at 0.
    pub fn reported(&self, energy: f64) -> f64 {
        self.floor.filter(|_| self.is_at_floor(energy)).unwrap_or(energy) + self.offset
    }

    /// Whether the energy is an objective plus penalties.
    pub fn has_ruled_objective(&self) -> bool {
        self.floor.is_none() && !self.charges.is_empty()
    }

    /// The QUBO with its offset, as other tools should get it.
    pub fn with_offset(&self) -> Arc<Qubo> {
        if self.offset == 0.0 {
            return self.qubo.clone();
        }
        let terms = self.qubo.terms().clone();
        Arc::new(Qubo::new(Terms { constant: terms.constant + self.offset, ..terms }))
    }
}

struct Builder<'a> {
    problem: &'a dyn Problem,
    variables: &'a [Variable],
    tariff: Tariff,
    /// For each variable, its places among the bits.
    spans: Vec<Range<usize>>,
    parts: Parts,
}

#[derive(Default)]
struct Parts {
    bits: Vec<Bit>,
    groups: Vec<Group>,
    counted: Vec<String>,
    pair_rules: Vec<PairRule>,
    charges: Vec<Charge>,
}

impl<'a> Builder<'a> {
    /// A bit stays one bit. Any other variable gets a bit for each value that it is allowed, and
    /// is charged unless exactly one of them is set.
    fn new(problem: &'a dyn Problem, rules: &'a Rules, tariff: Tariff) -> Self {
        let mut parts = Parts::default();
        let mut spans = Vec::new();
        let penalties = one_value_penalties(rules);
        let has_choices = penalties.iter().any(Option::is_some);
        let allowed = if has_choices { rules.allowed_values() } else { Vec::new() };
        for (position, variable) in rules.variables.iter().enumerate() {
            let first = parts.bits.len();
            if let Some(penalty) = penalties[position] {
                let literals = allowed[position].iter().map(|&value| Literal::new(position, value));
                parts.bits.extend(literals.map(Bit::Literal));
                let members = (first as u32..parts.bits.len() as u32).collect();
                parts.add_group(problem.name_of(variable), tariff.of(penalty), 1, members);
            } else {
                parts.bits.push(Bit::Literal(Literal::set(position)));
            }
            spans.push(first..parts.bits.len());
        }
        Self { problem, variables: &rules.variables, tariff, spans, parts }
    }

    /// A value that is not allowed has none.
    #[inline]
    fn bit_of(&self, literal: Literal) -> Option<u32> {
        let span = &self.spans[literal.position()];
        let is_wanted = |bit: &Bit| matches!(bit, Bit::Literal(known) if *known == literal);
        let place = self.parts.bits[span.clone()].iter().position(is_wanted)?;
        Some((span.start + place) as u32)
    }

    fn add_pairs(&mut self, rule: &Rule, weight: f64, pairs: &[[Literal; 2]]) {
        let both = |&[a, b]: &[Literal; 2]| Some([self.bit_of(a)?, self.bit_of(b)?]);
        let mut bits = Vec::with_capacity(pairs.len());
        bits.extend(pairs.iter().filter_map(both));
        self.parts.pair_rules.push(PairRule { name: rule.name.clone(), weight, pairs: bits });
    }

    fn add_rule(&mut self, rule: &Rule) {
        let weight = self.tariff.of(rule.penalty);
        match &rule.condition {
            Condition::Allowed { .. } => {}
            Condition::Count { literals, exactly, counted } => {
                let mut members = Vec::with_capacity(literals.len());
                members.extend(literals.iter().filter_map(|&literal| self.bit_of(literal)));
                self.parts.add_group(counted.clone(), weight, *exactly, members);
            }
            Condition::Apart(pairs) => self.add_pairs(rule, weight, pairs),
            Condition::Different([a, b]) => {
                let same_value = |bit: &Bit| match *bit {
                    Bit::Literal(literal) => Some([literal, Literal::new(*b, literal.value)]),
                    Bit::Helper(_) => None,
                };
                let of_a = &self.parts.bits[self.spans[*a].clone()];
                let pairs: Vec<_> = of_a.iter().filter_map(same_value).collect();
                self.add_pairs(rule, weight, &pairs);
            }
            Condition::Listed { bits, rows } => self.add_list(bits, rows, weight),
            Condition::Odd(_) | Condition::Formula(_) | Condition::Sum(_) => {
                self.add_charge(rule, weight);
            }
        }
    }

    fn add_charge(&mut self, rule: &Rule, weight: f64) {
        let first_helper = self.parts.bits.len() as u32;
        let context = Context {
            bit_of: &|literal| self.bit_of(literal),
            name_of: &|variable| self.problem.name_of(&self.variables[variable]),
            first_helper,
        };
        let Writer { products, helpers, .. } = Writer::of(&rule.condition, context);
        self.parts.bits.extend(helpers.into_iter().map(Bit::Helper));
        let helpers = first_helper..self.parts.bits.len() as u32;
        self.parts.charges.push(Charge { rule: rule.name.clone(), weight, products, helpers });
    }

    /// One row fixes each bit. Several get a helper each, of which exactly one is set; then a bit
    /// is 1 exactly where no helper of a row with a 0 in its place is.
    fn add_list(&mut self, variables: &[usize], rows: &[Vec<bool>], weight: f64) {
        let bits: Vec<u32> = variables.iter().map(|&it| self.spans[it].start as u32).collect();
        let parts = &mut self.parts;
        let first_helper = parts.bits.len() as u32;
        if rows.len() != 1 {
            parts.bits.extend(rows.iter().map(|row| helper_for(&bits, row)));
            let helpers = (first_helper..parts.bits.len() as u32).collect();
            parts.add_group("the one helper that is set".into(), weight, 1, helpers);
        }
        for (place, &bit) in bits.iter().enumerate() {
            let mut members = vec![bit];
            let target = if let [row] = rows {
                row[place].into()
            } else {
                let helpers = (first_helper..).zip(rows);
                members.extend(helpers.filter(|(_, row)| !row[place]).map(|(helper, _)| helper));
                1
            };
            let counted = format!("place {} of the listed bits", place + 1);
            parts.add_group(counted, weight, target, members);
        }
    }
}

impl Parts {
    /// Charges `weight · (target - Σ members)²`.
    fn add_group(&mut self, counted: String, weight: f64, target: u32, members: Vec<u32>) {
        self.groups.push(Group { weight, target: target as i32, members });
        self.counted.push(counted);
    }

    fn finish(self, rules: Cow<'_, Rules>) -> Model {
        let penalties = (self.groups.iter().map(|group| group.weight))
            .chain(self.pair_rules.iter().map(|rule| rule.weight))
            .chain(self.charges.iter().map(|charge| charge.weight));
        let least_penalty = penalties.reduce(f64::min).unwrap_or(1.0);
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
        for Charge { weight, products, .. } in &self.charges {
            products.iter().for_each(|product| product.add_to(&mut terms, *weight));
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
            target: floor.map(|floor| floor + least_penalty / 2.0),
            legend: Arc::new(Legend { variables, bits: self.bits }),
            counted: self.counted,
            pair_rules: self.pair_rules,
            charges: self.charges,
        }
    }
}

/// It counts the bits that agree with a row, from so high that only all of them reach the digit.
fn helper_for(bits: &[u32], row: &[bool]) -> Bit {
    let spelled: String = row.iter().map(|&is_set| if is_set { '1' } else { '0' }).collect();
    let agreeing: Vec<Linear> =
        bits.iter().zip(row).map(|(&bit, &it)| Linear::bit(bit, it)).collect();
    let reached = bits.len().next_power_of_two();
    Bit::Helper(Helper {
        meaning: format!("is 1 for the string {spelled}"),
        count: Linear::sum(&agreeing).raised((reached - bits.len()) as i64),
        digit: reached.ilog2(),
    })
}
