//! Counts tilings by their frontiers, once for each symmetry of the puzzle.
//!
//! By Burnside's lemma, the number up to symmetry is the mean, over the symmetries, of the number
//! of tilings that each leaves as they are. The first symmetry moves nothing, so it counts them all.

use std::sync::Arc;

use num_bigint::BigUint;

use super::Survey;
use super::cover::Cover;
use super::frontiers::Frontiers;
use super::layer::OutOfRoom;
use crate::exact::{Census, Count, Shortage};
use crate::search::SLICE_STEPS;

/// The cap on memory goes with the budget, so that the page's brief count has a small one.
const BYTES_PER_STEP: u64 = 2;
/// Even the smallest budget has room to begin.
const LEAST_BYTES: u64 = 10_000_000;

pub struct FrontierCensus {
    survey: Arc<Survey>,
    budget: u64,
    steps: u64,
    /// For each symmetry that is done, the tilings that it keeps.
    kept: Vec<BigUint>,
    /// The work on the next one.
    frontiers: Option<Frontiers>,
    is_out_of_room: bool,
}

impl FrontierCensus {
    pub fn new(survey: Arc<Survey>, budget: u64) -> Self {
        Self { survey, budget, steps: 0, kept: Vec::new(), frontiers: None, is_out_of_room: false }
    }

    fn cap_bytes(&self) -> u64 {
        self.budget.saturating_mul(BYTES_PER_STEP).max(LEAST_BYTES)
    }

    /// At an error, the frontiers are dropped and their memory is free again.
    fn work(&mut self) -> Result<(), OutOfRoom> {
        let Some(symmetry) = self.survey.symmetries.all().get(self.kept.len()) else {
            return Ok(());
        };
        let mut frontiers = match self.frontiers.take() {
            Some(frontiers) => frontiers,
            None if self.kept.is_empty() => {
                Frontiers::new(Cover::of_all(&self.survey), self.cap_bytes())?
            }
            None => Frontiers::new(Cover::kept_by(symmetry, &self.survey), self.cap_bytes())?,
        };
        self.steps += frontiers.advance(SLICE_STEPS.min(self.budget - self.steps))?;
        match frontiers.total() {
            Some(total) => self.kept.push(total),
            None if self.steps < self.budget => self.frontiers = Some(frontiers),
            None => {}
        }
        Ok(())
    }
}

impl Census for FrontierCensus {
    fn advance(&mut self) {
        if !self.is_out_of_room && self.steps < self.budget {
            self.is_out_of_room = self.work().is_err();
        }
    }

    fn fraction(&self) -> f64 {
        if self.is_out_of_room { 1.0 } else { self.steps as f64 / self.budget as f64 }
    }

    fn count(&self) -> Count {
        let symmetries = self.survey.symmetries.all().len();
        let shortage = match self.is_out_of_room {
            true => Shortage::Memory { cap_bytes: self.cap_bytes() },
            false => Shortage::Steps,
        };
        Count {
            solutions: self.kept.first().cloned().unwrap_or_default(),
            up_to_symmetry: Some(self.kept.iter().sum::<BigUint>() / symmetries.max(1)),
            finished: self.kept.len() == symmetries,
            shortage,
            ..Count::default()
        }
    }
}
