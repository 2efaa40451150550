//! Logic as rules: one for each that the user wrote. No solution is ever listed.

use super::polynomial::Polynomial;
use super::statement::{Connective, Expression, Relation, Statement};
use super::{Aim, Logic};
use crate::exact::BitSearch;
use crate::scoring::quoted;
use crate::text::shortened;
use crate::{
    Addend, Choice, Condition, Domain, Formula, Habits, Labels, Objective, Operation, Penalty,
    Problem, Rule, Rules, Scoring, Searcher, Sum, Variable,
};

/// A rule's name labels wires and stands in sentences.
const RULE_NAME_CHARS: usize = 80;

impl Logic {
    pub(super) fn bits_of(&self, filling: &[Choice]) -> Vec<bool> {
        let mut bits = vec![false; self.names.len()];
        for choice in filling {
            bits.get_mut(choice.variable.tag).into_iter().for_each(|bit| *bit = true);
        }
        bits
    }

    pub(super) fn is_kept_by(&self, bits: &[bool]) -> bool {
        bits.len() == self.names.len() && self.statements.iter().all(|rule| rule.holds(bits))
    }
}

impl Problem for Logic {
    fn rules(&self) -> Rules {
        let variable = |bit| Variable { domain: Domain::Bit, cells: vec![bit], tag: bit };
        let penalty = Penalty::Given(self.penalty());
        let rule = |statement: &Statement| Rule {
            name: shortened(&statement.spelled(&self.names), RULE_NAME_CHARS),
            cells: statement.bits(),
            condition: condition(statement),
            penalty,
        };
        Rules {
            variables: (0..self.names.len()).map(variable).collect(),
            rules: self.statements.iter().map(rule).collect(),
            objective: self.aim.as_ref().map(|aim| energy(aim, self.names.len()).into()),
        }
    }

    fn is_solution(&self, filling: &[Choice]) -> bool {
        self.is_kept_by(&self.bits_of(filling))
    }

    fn name_of(&self, variable: &Variable) -> String {
        self.names.get(variable.tag).cloned().unwrap_or_default()
    }

    fn to_text(&self) -> String {
        self.spelled()
    }

    fn qubit_order(&self, _is_pruned: bool) -> &'static str {
        "one for each variable, as they are listed or else as they first appear"
    }

    fn energy_formula(&self) -> &'static str {
        match (self.aim.as_ref().map(|aim| aim.sense.sign() > 0.0), self.statements.is_empty()) {
            (None, _) => "H = penalty · Σ rules (0 if it is kept, else 1 or more)",
            (Some(true), true) => "H = the objective",
            (Some(false), true) => "H = −(the objective)",
            (Some(true), false) => {
                "H = the objective + penalty · Σ rules (0 if it is kept, else 1 or more)"
            }
            (Some(false), false) => {
                "H = −(the objective) + penalty · Σ rules (0 if it is kept, else 1 or more)"
            }
        }
    }

    fn habits(&self) -> Habits {
        Habits { is_searched: self.is_searched, is_often_impossible: true, ..Habits::default() }
    }

    fn scoring(&self) -> Option<Scoring> {
        self.aim.as_ref().map(|aim| Scoring { name: "objective", sense: aim.sense, shift: 0.0 })
    }

    fn may_pay_to_break_a_rule(&self) -> bool {
        self.aim.is_some() && !self.statements.is_empty() && self.penalty() < self.safe_penalty()
    }

    fn labels(&self) -> Option<&dyn Labels> {
        Some(self)
    }

    fn own_searcher(&self) -> Option<Box<dyn Searcher>> {
        Some(Box::new(BitSearch::new(self.rules())))
    }
}

impl Labels for Logic {
    fn label_of(&self, choice: &Choice) -> String {
        quoted(&self.name_of(&choice.variable))
    }
}

fn energy(aim: &Aim, bits: usize) -> Objective {
    let mut objective = Objective { linear: vec![0.0; bits], ..Objective::default() };
    for term in &aim.polynomial.terms {
        let weight = aim.sense.sign() * term.weight;
        match term.bits[..] {
            [] => objective.constant += weight,
            [bit] => objective.linear[bit] += weight,
            [first, second, ..] => objective.pairs.push((first as u32, second as u32, weight)),
        }
    }
    objective
}

fn condition(statement: &Statement) -> Condition {
    match statement {
        Statement::Formula(expression) => Condition::Formula(formula(expression)),
        Statement::Count { relation, number, items } => {
            let addends = items.iter().map(|it| Addend { bit: it.bit, value: it.value, weight: 1 });
            Condition::Sum(sum(addends.collect(), *relation, i64::from(*number)))
        }
        Statement::Comparison { left, relation, right } => {
            let Polynomial { terms: moved } = right.clone().scaled(-1.0);
            let mut addends = Vec::new();
            let mut bound = 0;
            for term in left.terms.iter().chain(&moved) {
                let weight = term.weight as i64;
                match term.bits.first() {
                    Some(&bit) => addends.push(Addend { bit, value: true, weight }),
                    None => bound -= weight,
                }
            }
            Condition::Sum(sum(addends, *relation, bound))
        }
    }
}

fn sum(addends: Vec<Addend>, relation: Relation, bound: i64) -> Sum {
    let negated = addends.iter().map(|&addend| Addend { weight: -addend.weight, ..addend });
    match relation {
        Relation::Less => Sum::new(addends, bound - 1, false),
        Relation::AtMost => Sum::new(addends, bound, false),
        Relation::Equal => Sum::new(addends, bound, true),
        Relation::AtLeast => Sum::new(negated, -bound, false),
        Relation::More => Sum::new(negated, -bound - 1, false),
    }
}

fn formula(expression: &Expression) -> Formula {
    let (connective, parts) = match expression {
        Expression::Constant(true) => return Operation::All(Vec::new()).into(),
        Expression::Constant(false) => return Formula::any(Vec::new()),
        Expression::Bit(bit) => return Operation::Bit(*bit).into(),
        Expression::Not(part) => return !formula(part),
        Expression::Chain(connective, parts) => (connective, parts),
    };
    let mut parts: Vec<Formula> = parts.iter().map(formula).collect();
    match connective {
        Connective::And => Operation::All(parts).into(),
        Connective::Xor => Operation::Odd(parts).into(),
        Connective::Or => Formula::any(parts),
        // It fails only where all the premises hold and the conclusion does not.
        Connective::Implies => {
            parts.last_mut().into_iter().for_each(|last| last.is_negated ^= true);
            !Formula::from(Operation::All(parts))
        }
        // Each `<->` is a negated `xor`.
        Connective::Iff => {
            Formula { is_negated: parts.len().is_multiple_of(2), operation: Operation::Odd(parts) }
        }
    }
}
