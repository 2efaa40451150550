//! The search for tilings, behind the face that every exact search has.

use super::{ExactSearch, Tiling};
use crate::{Literal, Search, Searcher};

#[derive(Clone)]
pub(super) struct TilingSearcher {
    search: ExactSearch,
}

impl TilingSearcher {
    pub fn new(tiling: &Tiling) -> Self {
        Self { search: ExactSearch::new(tiling, &tiling.placements()) }
    }
}

impl Searcher for TilingSearcher {
    fn next_before(&mut self, limit: u64) -> Search<Vec<Literal>> {
        self.search.next_before(limit).map(|laid| laid.into_iter().map(Literal::set).collect())
    }

    fn moves(&self) -> u64 {
        self.search.steps()
    }

    fn steps(&self) -> u64 {
        self.search.steps()
    }

    fn fork(&self) -> Box<dyn Searcher> {
        Box::new(self.clone())
    }
}
