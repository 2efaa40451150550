//! Counting tilings, by remembering frontiers and by listing them.
//!
//! The two take turns, and the first to finish gives the count. Frontiers reach numbers that no
//! list could, but they know nothing until they are through. A list needs no memory, is quicker on
//! a wide board with few tilings, and always has a lower bound to show.

mod burnside;
mod cover;
mod frontiers;
mod layer;
mod listing;

use std::sync::Arc;

pub use burnside::FrontierCensus;
pub use listing::ListingCensus;

use super::{Placement, Symmetries, Tiling};
use crate::exact::{Census, Count};

/// The listing has one turn in this many, for as long as the frontiers can go on.
const TURNS_PER_LISTING: u64 = 8;
/// Those of a square.
const MOST_SYMMETRIES: u32 = 8;

/// A puzzle with what either census needs of it.
pub struct Survey {
    tiling: Tiling,
    placements: Vec<Placement>,
    symmetries: Symmetries,
}

impl Survey {
    pub fn of(tiling: &Tiling) -> Arc<Self> {
        let placements = tiling.placements();
        let symmetries = Symmetries::new(tiling, &placements);
        Arc::new(Self { tiling: tiling.clone(), placements, symmetries })
    }
}

pub(super) struct TilingCensus {
    frontiers: FrontierCensus,
    listing: ListingCensus,
    turn: u64,
}

impl TilingCensus {
    /// Each way of counting has the whole budget, so that neither can starve the other.
    pub fn new(tiling: &Tiling, budget: u64) -> Self {
        let survey = Survey::of(tiling);
        Self {
            frontiers: FrontierCensus::new(survey.clone(), budget),
            listing: ListingCensus::new(survey, budget),
            turn: 0,
        }
    }
}

impl Census for TilingCensus {
    fn advance(&mut self) {
        if self.turn.is_multiple_of(TURNS_PER_LISTING) || self.frontiers.fraction() >= 1.0 {
            self.listing.advance();
        } else {
            self.frontiers.advance();
        }
        self.turn += 1;
    }

    fn fraction(&self) -> f64 {
        (self.frontiers.fraction().min(1.0) + self.listing.fraction().min(1.0)) / 2.0
    }

    fn count(&self) -> Count {
        let remembered = self.frontiers.count();
        if remembered.finished {
            return remembered;
        }
        let listed = self.listing.count();
        let solutions = listed.solutions.max(remembered.solutions);
        // An unfinished count may have met no class's own representative yet.
        let fewest_classes = (&solutions + (MOST_SYMMETRIES - 1)) / MOST_SYMMETRIES;
        let classes = listed.up_to_symmetry.max(remembered.up_to_symmetry);
        Count {
            solutions,
            up_to_symmetry: classes.max(Some(fewest_classes)),
            finished: listed.finished,
            ..remembered
        }
    }
}
