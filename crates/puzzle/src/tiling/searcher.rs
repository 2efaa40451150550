//! The search for tilings, behind the face that every exact search has.

use std::sync::{Arc, OnceLock};

use super::{ExactSearch, Placement, Symmetries, Tiling};
use crate::{Literal, Search, Searcher};

#[derive(Clone)]
pub(super) struct TilingSearcher {
    shared: Arc<Shared>,
    search: ExactSearch,
}

struct Shared {
    tiling: Tiling,
    placements: Vec<Placement>,
    /// Only a count needs them.
    symmetries: OnceLock<Symmetries>,
}

impl TilingSearcher {
    pub fn new(tiling: &Tiling) -> Self {
        let placements = tiling.placements();
        let search = ExactSearch::new(tiling, &placements);
        let shared = Shared { tiling: tiling.clone(), placements, symmetries: OnceLock::new() };
        Self { shared: Arc::new(shared), search }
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

    fn has_symmetries(&self) -> bool {
        true
    }

    fn is_first_of_its_class(&self, solution: &[Literal]) -> bool {
        let Shared { tiling, placements, symmetries } = &*self.shared;
        let laid: Vec<usize> = solution.iter().map(|literal| literal.position()).collect();
        symmetries.get_or_init(|| Symmetries::new(tiling, placements)).is_first_of_its_class(&laid)
    }
}
