//! What an exact search offers, whichever kind it is for.

use std::panic::RefUnwindSafe;

use crate::Literal;

/// What a search that can pause has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Search<T> {
    Found(T),
    Paused,
    /// There are no more solutions.
    Exhausted,
}

impl<T> Search<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Search<U> {
        match self {
            Self::Found(found) => Search::Found(convert(found)),
            Self::Paused => Search::Paused,
            Self::Exhausted => Search::Exhausted,
        }
    }
}

/// A search through all solutions of a problem.
///
/// Budgets are in steps, which take about equally long in every searcher. A move, such as a
/// digit tried or a piece laid, may count as several.
pub trait Searcher: Send + Sync + RefUnwindSafe {
    /// Goes on to the next solution, unless [`Self::steps`] reaches `limit` first. The literals
    /// refer to the variables of the problem's rules.
    fn next_before(&mut self, limit: u64) -> Search<Vec<Literal>>;

    fn moves(&self) -> u64;

    fn steps(&self) -> u64;

    /// A copy that goes on from the same place.
    fn fork(&self) -> Box<dyn Searcher>;

    /// Works on towards the next solution for a few milliseconds.
    fn advance(&mut self) -> Search<Vec<Literal>> {
        self.next_before(self.steps() + SLICE_STEPS)
    }
}

/// Looking at this many values takes about one step.
pub(crate) const VALUES_PER_STEP: usize = 10;
pub(crate) const SLICE_STEPS: u64 = 100_000;
