//! Marked strings as one rule over their bits. Here the rule is itself the list of solutions.

use super::Marked;
use crate::{Choice, Condition, Domain, Habits, Penalty, Problem, Rule, Rules, Variable};

impl Problem for Marked {
    fn rules(&self) -> Rules {
        let bits: Vec<usize> = (0..self.bits()).collect();
        let variable = |&bit: &usize| Variable { domain: Domain::Bit, cells: vec![bit], tag: bit };
        let variables = bits.iter().map(variable).collect();
        let row = |string: &String| string.chars().map(|bit| bit == '1').collect();
        let rule = Rule {
            name: "the string is marked".into(),
            cells: bits.clone(),
            condition: Condition::Listed { bits, rows: self.strings.iter().map(row).collect() },
            penalty: Penalty::B,
        };
        Rules { variables, rules: vec![rule], objective: None }
    }

    fn is_solution(&self, filling: &[Choice]) -> bool {
        self.strings.contains(&self.spelled(filling))
    }

    fn name_of(&self, variable: &Variable) -> String {
        format!("bit {}", variable.tag)
    }

    fn to_text(&self) -> String {
        format!("marked: {}", self.strings.join(", "))
    }

    fn qubit_order(&self, _is_pruned: bool) -> &'static str {
        "the string as it is written"
    }

    fn energy_formula(&self) -> &'static str {
        if self.strings.len() == 1 {
            "H = B · Σ places (the marked bit − q)²"
        } else {
            "H = B · (1 − Σ h)² + B · Σ places (1 − q − Σ h of the strings with a 0 there)², \
             with a helper h for each marked string"
        }
    }

    fn energy_caveat(&self) -> Option<&'static str> {
        Some(
            "This QUBO’s energy tells which bits are wrong, which gives the answer away to a \
             solver that follows it. Grover’s search only hears yes or no.",
        )
    }

    fn habits(&self) -> Habits {
        Habits { is_searched: true, ..Habits::default() }
    }
}
