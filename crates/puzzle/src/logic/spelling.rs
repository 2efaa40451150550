//! Logic as text that reads back the same.

use super::names::{NameSet, could_be_exponent, product_of};
use super::polynomial::{Polynomial, Term};
use super::statement::{Connective, Expression, Item, Relation, Statement};
use super::{Logic, parse};
use crate::{Sense, TextError};

impl Logic {
    pub(super) fn spelled(&self) -> String {
        self.spelled_with(&self.names, self.statement_lines())
    }

    /// The objective's whole line, which starts with `minimise:` or `maximise:`.
    pub fn objective_line(&self) -> Option<String> {
        let aim = self.aim.as_ref()?;
        let key = match aim.sense {
            Sense::Minimise => "minimise",
            Sense::Maximise => "maximise",
        };
        Some(format!("{key}: {}", aim.polynomial.spelled(&self.names)))
    }

    /// The problem with a typed line in place of one statement, or else after them all. Statements
    /// are counted through the rules and then the objective. An empty line removes one.
    pub fn with_statement(&self, replaced: Option<usize>, typed: &str) -> Result<Self, TextError> {
        let needs_key = !typed.is_empty() && !typed.contains(':');
        let line = if needs_key { format!("rule: {typed}") } else { typed.into() };
        // If the text comes to list its bits, the user's new ones must be on that list.
        let mut names = self.names.clone();
        for name in parse::names_in(&line) {
            let is_known = |part: &str| names.iter().any(|known| known == part);
            if !is_known(&name) && product_of(&name, is_known).is_none() {
                names.push(name);
            }
        }
        let mut lines = self.statement_lines();
        match replaced.and_then(|place| lines.get_mut(place)) {
            Some(old) => *old = line,
            None => lines.push(line),
        }
        Self::from_text(&self.spelled_with(&names, lines))
    }

    fn statement_lines(&self) -> Vec<String> {
        let rules = self.rule_views().map(|rule| format!("rule: {}", rule.text()));
        rules.chain(self.objective_line()).collect()
    }

    fn spelled_with(&self, names: &[String], mut lines: Vec<String>) -> String {
        if self.needs_list_of_bits() {
            lines.insert(0, format!("bits: {}", names.join(" ")));
        }
        lines.extend(self.penalty.map(|penalty| format!("penalty: {penalty}")));
        lines.join("\n")
    }

    /// Whether the other lines would give other names, another order, or a doubt about a name.
    fn needs_list_of_bits(&self) -> bool {
        let mut seen = 0;
        let mut is_in_order = true;
        let mut meet = |bit: usize| {
            is_in_order &= bit <= seen;
            seen += usize::from(bit == seen);
        };
        self.statements.iter().for_each(|statement| statement.each_bit(&mut meet));
        self.aim.iter().flat_map(|aim| aim.polynomial.bits()).for_each(meet);
        let names = NameSet::of(self.names.iter().map(String::as_str).collect());
        let is_name = |part: &str| names.contains(part);
        !is_in_order
            || seen < self.names.len()
            || (self.has_arithmetic()
                && self.names.iter().any(|it| product_of(it, is_name).is_some()))
    }

    fn has_arithmetic(&self) -> bool {
        let is_sum = |statement: &Statement| matches!(statement, Statement::Comparison { .. });
        self.aim.is_some() || self.statements.iter().any(is_sum)
    }
}

impl Statement {
    pub fn spelled(&self, names: &[String]) -> String {
        match self {
            Self::Formula(expression) => expression.spelled(names),
            Self::Count { relation, number, items } => {
                let item = |item: &Item| {
                    format!("{}{}", if item.value { "" } else { "not " }, names[item.bit])
                };
                let items: Vec<String> = items.iter().map(item).collect();
                format!("{} {number} of {}", relation.words(), items.join(", "))
            }
            Self::Comparison { left, relation, right } => {
                format!("{} {} {}", left.spelled(names), relation.symbol(), right.spelled(names))
            }
        }
    }
}

impl Expression {
    fn spelled(&self, names: &[String]) -> String {
        // Brackets that the order of operators makes needless still help a reader.
        let as_part = |part: &Self| match part {
            Self::Chain(..) => format!("({})", part.spelled(names)),
            _ => part.spelled(names),
        };
        match self {
            Self::Constant(value) => value.to_string(),
            Self::Bit(bit) => names[*bit].clone(),
            Self::Not(part) => format!("not {}", as_part(part)),
            Self::Chain(connective, parts) => {
                let parts: Vec<String> = parts.iter().map(as_part).collect();
                parts.join(connective.spelling())
            }
        }
    }
}

impl Connective {
    fn spelling(self) -> &'static str {
        match self {
            Self::And => " and ",
            Self::Xor => " xor ",
            Self::Or => " or ",
            Self::Implies => " -> ",
            Self::Iff => " <-> ",
        }
    }
}

impl Relation {
    fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::AtLeast => ">=",
            Self::More => ">",
        }
    }

    /// A count is never strictly less or more.
    fn words(self) -> &'static str {
        match self {
            Self::Less | Self::AtMost => "at most",
            Self::Equal => "exactly",
            Self::AtLeast | Self::More => "at least",
        }
    }
}

impl Polynomial {
    pub fn spelled(&self, names: &[String]) -> String {
        let mut spelled = String::new();
        for term in &self.terms {
            spelled += match (spelled.is_empty(), term.weight < 0.0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            spelled += &term.without_sign(names);
        }
        if spelled.is_empty() { "0".into() } else { spelled }
    }
}

impl Term {
    fn without_sign(&self, names: &[String]) -> String {
        let factors: Vec<&str> = self.bits.iter().map(|&bit| names[bit].as_str()).collect();
        let product = factors.join("*");
        let size = self.weight.abs();
        match factors.first() {
            Some(_) if size == 1.0 => product,
            Some(first) if could_be_exponent(first) => format!("{size}*{product}"),
            _ => format!("{size}{product}"),
        }
    }
}
