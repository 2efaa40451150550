//! The search of formulas and sums: backtracking with deduction, on the most contested bit first.
//!
//! On clauses this is the algorithm of "A machine program for theorem-proving".

use super::deduction::{self, BitValue};
use super::tree::Tree;
use crate::{Condition, Literal, Rules, Search, Searcher};

/// A rule with one open bit fewer counts this many times as much.
const URGENCY: f64 = 5.0;
/// Rules with more open bits than this all count alike.
const MOST_OPEN: usize = 8;

#[derive(Clone, Debug)]
pub struct BitSearch {
    tree: Tree,
    /// The values that one look at every rule takes in.
    size: usize,
}

impl BitSearch {
    /// Every variable must be a bit. An objective plays no part.
    pub fn new(rules: Rules) -> Self {
        let tree = Tree::new(rules);
        let size = tree.known().len() + tree.conditions().map(Condition::size).sum::<usize>();
        Self { tree, size }
    }

    /// The open bit that urgent rules pull both ways, with the value that more of them want.
    fn most_contested(&self) -> Option<BitValue> {
        let known = self.tree.known();
        let mut pulls = vec![[0.0; 2]; known.len()];
        let mut wished = Vec::new();
        for condition in self.tree.conditions() {
            deduction::wishes(condition, known, &mut wished);
            let pull = (wished.len()..MOST_OPEN).fold(1.0, |pull, _| pull * URGENCY);
            wished.drain(..).for_each(|wish| pulls[wish.bit][usize::from(wish.value)] += pull);
        }
        let contest = |bit: usize| (1.0 + pulls[bit][0]) * (1.0 + pulls[bit][1]);
        let open = (0..known.len()).filter(|&bit| known[bit].is_none());
        let bit = open.reduce(|best, bit| if contest(bit) > contest(best) { bit } else { best })?;
        Some(BitValue { bit, value: pulls[bit][1] > pulls[bit][0] })
    }
}

impl Searcher for BitSearch {
    fn next_before(&mut self, limit: u64) -> Search<Vec<Literal>> {
        while self.steps() < limit {
            if self.tree.is_spent {
                if !self.tree.back_up() {
                    return Search::Exhausted;
                }
            } else if let Some(setting) = self.most_contested() {
                self.tree.charge(self.size);
                self.tree.branch(setting, false);
            } else if let Some(solution) = self.tree.harvest() {
                return Search::Found(solution);
            }
        }
        Search::Paused
    }

    fn moves(&self) -> u64 {
        self.tree.moves
    }

    fn steps(&self) -> u64 {
        self.tree.steps()
    }

    fn fork(&self) -> Box<dyn Searcher> {
        Box::new(self.clone())
    }
}
