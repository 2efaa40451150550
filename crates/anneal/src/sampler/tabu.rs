//! Tabu search: take the cheapest flip, and forbid undoing it for a few steps.

use std::ops::RangeInclusive;

use fearless_simd::{Simd, dispatch};

use super::bans::Bans;
use super::{Goal, Record, Sampler, Snapshot, Standing, fresh_walk, sample_at};
use crate::walk::Walk;
use crate::{Rng, Sample};

/// Tenures for puzzles. The usual 20 drives the search far uphill, and a fixed one can cycle.
const SHORT_TENURE: RangeInclusive<usize> = 1..=3;
/// Flips without a new best before a fresh start.
const PATIENCE_PER_VARIABLE: u64 = 100;

#[derive(Clone, Debug)]
pub struct Tabu {
    walk: Walk,
    record: Record,
    rng: Rng,
    bans: Bans,
    tenure: RangeInclusive<usize>,
    /// The flip at which a search that has stalled starts afresh, and how long it waits for that.
    restart: Option<(u64, u64)>,
}

impl Tabu {
    pub fn new(goal: Goal, mut rng: Rng) -> Self {
        let walk = fresh_walk(&goal.model, &mut rng);
        let patience = PATIENCE_PER_VARIABLE * (goal.model.variables() as u64 + 10);
        let record = Record::new(goal, &walk);
        let restart = Some((patience, patience));

        let bans = Bans::new(walk.model().variables());
        Self { walk, record, rng, bans, tenure: SHORT_TENURE, restart }
    }

    /// For a large objective, where a short tenure never leaves its first valley.
    pub fn far_ranging(goal: Goal, rng: Rng) -> Self {
        let tenure = 1..=goal.model.variables() / 8 + 10;
        Self { tenure, ..Self::new(goal, rng) }
    }

    /// A single search from `ones` with a fixed tenure, as qbsolv runs it.
    pub(crate) fn fixed(goal: Goal, ones: &[u32], tenure: usize, rng: Rng) -> Self {
        let mut walk = Walk::new(&goal.model);
        walk.move_to(ones);
        let record = Record::new(goal, &walk);
        let bans = Bans::new(walk.model().variables());
        Self { walk, record, rng, bans, tenure: tenure..=tenure, restart: None }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S) {
        let variables = self.walk.model().variables();
        let now = self.record.steps;
        let variable = self.walk.cheapest_with(simd, self.rng.below(variables));
        self.bans.lift(now, |banned| self.walk.allow(banned));
        let spread = self.tenure.end() - self.tenure.start() + 1;
        let tenure = (self.tenure.start() + self.rng.below(spread)).min(variables / 2);
        self.walk.flip_with(simd, variable, tenure > 0);
        if tenure > 0 {
            self.bans.add(variable, now + tenure as u64);
        }

        let improved = self.record.note(&self.walk);
        match self.restart {
            Some((_, patience)) if improved => self.restart = Some((now + patience, patience)),
            Some((due, patience)) if now >= due => {
                self.restart = Some((now + patience, patience));
                self.start_afresh();
            }
            _ => {}
        }
    }

    /// Each start gets a new range of tenures, since no one range suits all models.
    #[cold]
    fn start_afresh(&mut self) {
        let model = self.walk.model().clone();
        self.walk = fresh_walk(&model, &mut self.rng);
        self.bans = Bans::new(model.variables());
        let base = model.variables() / [100, 100, 30, 10][self.rng.below(4)];
        self.tenure = match (model.penalty(), self.rng.below(5)) {
            (_, 0) => SHORT_TENURE,
            (Some(_), 1 | 2) => 1..=4,
            (Some(_), _) => 2..=5,
            (None, _) => base + 1..=2 * base + 10,
        };
    }
}

impl Sampler for Tabu {
    fn advance(&mut self, steps: u64) {
        dispatch!(self.walk.level(), simd => {
            for _ in 0..steps {
                if self.record.is_done() {
                    break;
                }
                self.step(simd);
            }
        });
    }

    fn standing(&self) -> Standing {
        self.record.standing_of_walk(1)
    }

    fn best(&self) -> Sample {
        self.record.best()
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { current: sample_at(&self.walk), ..Snapshot::default() }
    }
}
