//! Counts tilings one by one. It is also the twin that the frontiers are tested against.

use std::sync::Arc;

use super::Survey;
use crate::Search;
use crate::exact::{Census, Count, STEPS_PER_SOLUTION};
use crate::search::SLICE_STEPS;
use crate::tiling::ExactSearch;

/// Checking a tiling's symmetries takes this many steps for each of its pieces.
const STEPS_PER_PIECE: u64 = 10;

pub struct ListingCensus {
    survey: Arc<Survey>,
    search: ExactSearch,
    budget: u64,
    steps_on_tilings: u64,
    tilings: u64,
    classes: u64,
    is_finished: bool,
}

impl ListingCensus {
    pub fn new(survey: Arc<Survey>, budget: u64) -> Self {
        Self {
            search: ExactSearch::new(&survey.tiling, &survey.placements),
            survey,
            budget,
            steps_on_tilings: 0,
            tilings: 0,
            classes: 0,
            is_finished: false,
        }
    }

    fn steps(&self) -> u64 {
        self.search.steps() + self.steps_on_tilings
    }

    fn add(&mut self, laid: &[usize]) {
        self.tilings += 1;
        self.classes += u64::from(self.survey.symmetries.is_first_of_its_class(laid));
        self.steps_on_tilings += STEPS_PER_SOLUTION.max(STEPS_PER_PIECE * laid.len() as u64);
    }
}

impl Census for ListingCensus {
    fn advance(&mut self) {
        let end = self.budget.min(self.steps() + SLICE_STEPS);
        while !self.is_finished && self.steps() < end {
            match self.search.next_before(end - self.steps_on_tilings) {
                Search::Paused => return,
                Search::Found(laid) => self.add(&laid),
                Search::Exhausted => self.is_finished = true,
            }
        }
    }

    fn fraction(&self) -> f64 {
        self.steps() as f64 / self.budget as f64
    }

    fn count(&self) -> Count {
        Count {
            solutions: self.tilings.into(),
            up_to_symmetry: Some(self.classes.into()),
            finished: self.is_finished,
            ..Count::default()
        }
    }
}
