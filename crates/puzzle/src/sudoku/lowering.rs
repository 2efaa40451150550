//! A Sudoku as rules, with a variable for each blank. It sees the clues and never a solution.

use std::collections::BTreeMap;

use super::{Backtracking, Sudoku};
use crate::{
    Choice, Condition, Domain, Habits, Literal, Overlaps, Penalty, Problem, Rule, Rules, Searcher,
    Variable,
};

impl Sudoku {
    /// The blanks, each with the rule that it fits the clues.
    fn blanks_with_clues(&self) -> Rules {
        let mut lowered = Rules::default();
        for (variable, cell) in self.blanks().into_iter().enumerate() {
            let domain = Domain::UpTo(self.side as u8);
            lowered.variables.push(Variable { domain, cells: vec![cell], tag: 0 });
            lowered.rules.push(Rule {
                name: format!("{} fits the clues", self.cell_name(cell)),
                cells: vec![cell],
                condition: Condition::Allowed { variable, values: self.candidates(cell) },
                penalty: Penalty::A,
            });
        }
        lowered
    }

    pub(super) fn filled(&self, filling: &[Choice]) -> Self {
        let entry = |choice: &Choice| Some((*choice.variable.cells.first()?, choice.value));
        self.with(filling.iter().filter_map(entry))
    }
}

impl Problem for Sudoku {
    /// Each missing digit stands once in each row, column and box.
    fn rules(&self) -> Rules {
        let mut lowered = self.blanks_with_clues();
        let blanks = self.blanks();
        let mut places: BTreeMap<String, Vec<Literal>> = BTreeMap::new();
        for (variable, &cell) in blanks.iter().enumerate() {
            for digit in self.candidates(cell) {
                for (unit, number) in self.units_of(cell) {
                    let counted = format!("digit {digit} in {} {}", unit.name(), number + 1);
                    places.entry(counted).or_default().push(Literal::new(variable, digit));
                }
            }
        }
        lowered.rules.extend(places.into_iter().map(|(counted, literals)| Rule {
            name: format!("one {counted}"),
            cells: literals.iter().map(|literal| blanks[literal.position()]).collect(),
            condition: Condition::Count { literals, exactly: 1, counted },
            penalty: Penalty::B,
        }));
        lowered
    }

    /// Comparing two blanks takes far fewer gates than counting a digit.
    fn oracle_rules(&self) -> Option<Rules> {
        let mut lowered = self.blanks_with_clues();
        let blanks = self.blanks();
        for (first, &a) in blanks.iter().enumerate() {
            for (second, &b) in blanks.iter().enumerate().skip(first + 1) {
                if self.shared_unit(a, b).is_some() {
                    lowered.rules.push(Rule {
                        name: format!("{} ≠ {}", self.cell_name(a), self.cell_name(b)),
                        cells: vec![a, b],
                        condition: Condition::Different([first, second]),
                        penalty: Penalty::B,
                    });
                }
            }
        }
        Some(lowered)
    }

    fn is_solution(&self, filling: &[Choice]) -> bool {
        self.is_solved_by(&self.filled(filling))
    }

    fn name_of(&self, variable: &Variable) -> String {
        variable.cells.iter().map(|&cell| self.cell_name(cell)).collect()
    }

    fn to_text(&self) -> String {
        self.rows().join("\n")
    }

    fn qubit_order(&self, is_pruned: bool) -> &'static str {
        if is_pruned {
            "blanks in reading order, each the rank, from 0, of its digit among those that the \
             clues allow"
        } else {
            "blanks in reading order, digit d as d - 1 in binary"
        }
    }

    fn energy_formula(&self) -> &'static str {
        "H = A · Σ blanks (1 − Σ q)² + B · Σ digits in each row, column and box (1 − Σ q)²"
    }

    fn habits(&self) -> Habits {
        Habits { is_searched: true, is_pruned: self.side == 9, ..Habits::default() }
    }

    fn overlaps(&self) -> Option<&dyn Overlaps> {
        Some(self)
    }

    fn obstacle(&self) -> Option<String> {
        self.clash_reason()
    }

    fn own_searcher(&self) -> Option<Box<dyn Searcher>> {
        Some(Box::new(Backtracking::new(self)))
    }
}

impl Overlaps for Sudoku {
    fn overlap(&self, first: &Choice, second: &Choice) -> bool {
        let (&[a], &[b]) = (&first.variable.cells[..], &second.variable.cells[..]) else {
            return false;
        };
        a == b || (first.value == second.value && self.shared_unit(a, b).is_some())
    }
}
