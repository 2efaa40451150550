//! Each rule's penalty in a QUBO, as it would be written on a blackboard.

use qpuzzle_puzzle::Problem;
use qpuzzle_solve::model::{Bit, Charge, Legend, Linear, Product};

use super::numbers::{energy, grouped};

/// A longer sum or list ends in an ellipsis or a count.
const MOST_TERMS: usize = 24;
const MOST_PRODUCTS: usize = 12;
const MOST_HELPERS: usize = 8;

pub struct Blackboard<'a> {
    pub problem: &'a dyn Problem,
    pub legend: &'a Legend,
}

impl Blackboard<'_> {
    /// Such as `13 · (2a + 3b + h₁ + 2h₂ − 3)²`.
    pub fn penalty(&self, charge: &Charge) -> String {
        let products = charge.products.iter().take(MOST_PRODUCTS);
        let mut parts: Vec<String> = products.map(|product| self.product(product)).collect();
        parts.extend((charge.products.len() > MOST_PRODUCTS).then(|| "…".into()));
        let sum = parts.join(" + ");
        match parts.len() {
            0 => "0".into(),
            _ if charge.weight == 1.0 => sum,
            1 => format!("{} · {sum}", energy(charge.weight)),
            _ => format!("{} · [{sum}]", energy(charge.weight)),
        }
    }

    /// A sentence for each of the rule's helpers.
    pub fn helpers(&self, charge: &Charge) -> Vec<String> {
        let sentence = |bit: u32| match &self.legend.bits[bit as usize] {
            Bit::Helper(helper) => Some(format!("{} {}.", self.name(bit), helper.meaning)),
            Bit::Literal(_) => None,
        };
        let mut lines: Vec<String> =
            charge.helpers.clone().take(MOST_HELPERS).filter_map(sentence).collect();
        let rest = charge.helpers.len().saturating_sub(MOST_HELPERS);
        lines.extend((rest > 0).then(|| format!("It has {} more.", grouped(rest))));
        lines
    }

    /// The name of a row of the matrix, where the user has named the variables.
    pub fn label(&self, bit: usize) -> Option<String> {
        let labels = self.problem.labels().filter(|_| bit < self.legend.count())?;
        let Some(choice) = self.legend.choice(bit) else { return Some(self.name(bit as u32)) };
        let json = labels.label_of(&choice);
        (json != bit.to_string()).then(|| json.trim_matches('"').into())
    }

    fn name(&self, bit: u32) -> String {
        if let Some(choice) = self.legend.choice(bit as usize) {
            return self.problem.name_of(&choice.variable);
        }
        let lowered = |digit: u8| char::from_u32(u32::from('₀') + u32::from(digit - b'0'));
        let number = self.legend.helper_number(bit as usize).to_string();
        ['h'].into_iter().chain(number.bytes().filter_map(lowered)).collect()
    }

    fn product(&self, Product { factor, left, right }: &Product) -> String {
        let mut factors = vec![energy(*factor), self.factor(left), self.factor(right)];
        if left == right && !left.terms.is_empty() {
            factors.pop();
            factors[1].push('²');
        }
        factors.retain(|factor| factor != "1");
        if factors.is_empty() { "1".into() } else { factors.join(" · ") }
    }

    /// A sum, in brackets unless it is one number or one name.
    fn factor(&self, Linear { constant, terms }: &Linear) -> String {
        let mut sum = String::new();
        let mut add = |weight: i64, name: &str| {
            sum += match (sum.is_empty(), weight < 0) {
                (true, false) => "",
                (true, true) => "−",
                (false, false) => " + ",
                (false, true) => " − ",
            };
            if weight.abs() != 1 || name.is_empty() {
                sum += &weight.abs().to_string();
            }
            sum += name;
        };
        // `1 − a` reads better than `−a + 1`.
        let constant_leads = terms.first().is_none_or(|first| first.weight < 0 && *constant > 0);
        if constant_leads {
            add(*constant, "");
        }
        for term in terms.iter().take(MOST_TERMS) {
            add(term.weight, &self.name(term.bit));
        }
        if terms.len() > MOST_TERMS {
            add(1, "…");
        }
        if !constant_leads && *constant != 0 {
            add(*constant, "");
        }
        let is_bare = match terms[..] {
            [] => *constant >= 0,
            [only] => only.weight == 1 && *constant == 0,
            _ => false,
        };
        if is_bare { sum } else { format!("({sum})") }
    }
}

#[cfg(test)]
mod tests {
    use qpuzzle_solve::model::Model;

    use super::*;
    use crate::Run;

    /// The first rule's penalty, and then its helpers.
    fn written(text: &str) -> Vec<String> {
        let run = Run::new(text.parse().unwrap());
        let overview = Model::of(&run.task()).unwrap().overview(&run.task());
        let board = Blackboard { problem: run.puzzle.problem(), legend: &overview.legend };
        [vec![board.penalty(&overview.charges[0])], board.helpers(&overview.charges[0])].concat()
    }

    #[test]
    fn a_bound_is_a_square_with_helpers_for_the_slack() {
        let lines = written("rule: 2a + 3b + 4c <= 5\nmaximise: 3a + 4b + 5c");
        assert_eq!(lines[0], "13 · (2a + 3b + 4c + h₁ + 2h₂ + 4h₃ − 5)²");
        assert_eq!(lines[3], "h₃ takes up 4 of the room below a bound.");
    }

    #[test]
    fn a_short_clause_is_a_product() {
        assert_eq!(written("rule: a or not b"), ["(1 − a) · b"]);
        assert_eq!(written("rule: not a\npenalty: 2.5"), ["2.5 · a"]);
    }
}
