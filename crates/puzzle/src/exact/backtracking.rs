//! Plain backtracking over any rules. It is also the twin that faster searches are tested against.

use std::sync::Arc;

use crate::search::VALUES_PER_STEP;
use crate::{Literal, Problem, Rules, Search, Searcher};

/// Listing this many steps' worth of solutions takes a few milliseconds.
const LISTING_STEPS: u64 = 400_000;
/// No space of so many bits has too many solutions to list.
const ALWAYS_LISTED_BITS: usize = 16;
/// No method lists the solutions in a larger space.
const NEVER_LISTED_BITS: usize = 40;

/// The best search for the fillings that keep a problem's rules. An objective plays no part.
pub fn searcher(problem: &dyn Problem) -> Box<dyn Searcher> {
    problem.own_searcher().unwrap_or_else(|| Box::new(RuleSearch::new(problem.rules())))
}

/// Whether all solutions, in a space of so many bits, are few and quickly found.
pub(crate) fn is_quickly_listed(problem: &dyn Problem, bits: usize) -> bool {
    const MOST_SOLUTIONS: usize = 1 << ALWAYS_LISTED_BITS;
    if bits <= ALWAYS_LISTED_BITS || bits > NEVER_LISTED_BITS {
        return bits <= ALWAYS_LISTED_BITS;
    }
    let mut searcher = searcher(problem);
    let mut searches = (0..MOST_SOLUTIONS).map(|_| searcher.next_before(LISTING_STEPS));
    searches.find(|search| !matches!(search, Search::Found(_))) == Some(Search::Exhausted)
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
