//! Plain backtracking over any rules. It is also the twin that faster searches are tested against.

use std::sync::Arc;

use crate::{Literal, Problem, Rules, Search, Searcher};

/// Looking at this many values takes about one step.
const VALUES_PER_STEP: usize = 10;

/// The best search for a problem. There is none yet for one with an objective.
pub fn searcher(problem: &dyn Problem) -> Option<Box<dyn Searcher>> {
    problem.own_searcher().or_else(|| {
        let rules = problem.rules();
        let search = rules.objective.is_none().then(|| RuleSearch::new(rules))?;
        Some(Box::new(search))
    })
}

/// Tries each value of each variable in turn, and backs up when a rule can no longer hold.
#[derive(Clone, Debug)]
pub struct RuleSearch {
    rules: Arc<Rules>,
    /// The values of the first variables.
    values: Vec<u8>,
    /// Whether all that starts with these values has been tried.
    is_spent: bool,
    moves: u64,
    steps_per_move: u64,
}

impl RuleSearch {
    pub fn new(rules: Rules) -> Self {
        let size: usize = rules.rules.iter().map(|rule| rule.condition.size()).sum();
        Self {
            rules: Arc::new(rules),
            values: Vec::new(),
            is_spent: false,
            moves: 0,
            steps_per_move: 1 + (size / VALUES_PER_STEP) as u64,
        }
    }

    fn try_value(&mut self, value: u8) {
        self.values.push(value);
        self.is_spent = false;
        self.moves += 1;
    }
}

impl Searcher for RuleSearch {
    fn next_before(&mut self, limit: u64) -> Search<Vec<Literal>> {
        while self.steps() < limit {
            if self.is_spent {
                let Some(value) = self.values.pop() else { return Search::Exhausted };
                if value < *self.rules.variables[self.values.len()].domain.values().end() {
                    self.try_value(value + 1);
                }
                continue;
            }
            self.is_spent = true;
            if !self.rules.rules.iter().all(|rule| rule.condition.may_hold(&self.values)) {
                continue;
            }
            let Some(next) = self.rules.variables.get(self.values.len()) else {
                let values = self.values.iter().enumerate();
                return Search::Found(values.map(|(at, &value)| Literal::new(at, value)).collect());
            };
            self.try_value(*next.domain.values().start());
        }
        Search::Paused
    }

    fn moves(&self) -> u64 {
        self.moves
    }

    fn steps(&self) -> u64 {
        self.moves * self.steps_per_move
    }

    fn fork(&self) -> Box<dyn Searcher> {
        Box::new(self.clone())
    }
}
