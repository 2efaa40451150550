//! Tabu search for an objective under heavy penalties, such as a knapsack.
//!
//! There every valid state lies in a valley of its own, which no short tenure leaves. So after a few
//! flips with no gain, the search goes back to its best state, and holds a few random flips against it.

use super::{Goal, Record, Sampler, Snapshot, Standing, fresh_walk, sample_at};
use crate::walk::{Walk, ones_of};
use crate::{Rng, Sample};

/// Flips without a gain before a kick. The kicked variables are held for as long.
const PATIENCE: u64 = 10;
const MOST_KICKED: usize = 5;
const LONGEST_TENURE: usize = 3;
/// Flips without a gain, for each variable, before a fresh start.
const STAMINA_PER_VARIABLE: u64 = 100;

#[derive(Clone, Copy, Debug)]
struct Ban {
    variable: usize,
    until: u64,
}

/// The lowest state since the last fresh start.
#[derive(Clone, Debug)]
struct Base {
    /// It tells a gain from rounding.
    record: Record,
    found_at: u64,
}

#[derive(Clone, Debug)]
pub struct IteratedTabu {
    walk: Walk,
    record: Record,
    base: Base,
    rng: Rng,
    bans: Vec<Ban>,
    next_kick: u64,
}

impl IteratedTabu {
    pub fn new(goal: Goal, mut rng: Rng) -> Self {
        let walk = fresh_walk(&goal.model, &mut rng);
        let record = Record::new(goal, &walk);
        let base = Base { record: record.clone(), found_at: 0 };
        Self { walk, record, base, rng, bans: Vec::new(), next_kick: PATIENCE }
    }

    fn variables(&self) -> usize {
        self.walk.model().variables()
    }

    /// From 1 to `most`, but never so many that every variable could be banned.
    fn a_few(&mut self, most: usize) -> usize {
        (1 + self.rng.below(most)).min(self.variables() / 3)
    }

    fn flip(&mut self, variable: usize, tenure: u64) {
        self.walk.flip(variable, tenure > 0);
        self.bans
            .extend((tenure > 0).then_some(Ban { variable, until: self.record.steps + tenure }));
    }

    fn lift_bans_until(&mut self, flip: u64) {
        for ban in self.bans.extract_if(.., |ban| ban.until <= flip) {
            self.walk.allow(ban.variable);
        }
    }

    fn step(&mut self) {
        let now = self.record.steps;
        let start = self.rng.below(self.variables());
        let variable = self.walk.cheapest_from(start);
        self.lift_bans_until(now);
        let tenure = self.a_few(LONGEST_TENURE);
        self.flip(variable, tenure as u64);
        self.record.note(&self.walk);
        if self.base.record.note(&self.walk) {
            self.base.found_at = now;
            self.next_kick = now + PATIENCE;
        } else if now >= self.next_kick {
            self.next_kick = now + PATIENCE;
            self.lift_bans_until(u64::MAX);
            let stamina = STAMINA_PER_VARIABLE * (self.variables() as u64 + 10);
            if now - self.base.found_at > stamina { self.start_afresh() } else { self.kick() }
        }
    }

    fn kick(&mut self) {
        self.walk.move_to(&ones_of(self.base.record.best_bits()));
        let mut kicked = Vec::new();
        for _ in 0..self.a_few(MOST_KICKED) {
            let variable = self.rng.below(self.variables());
            kicked.extend((!kicked.contains(&variable)).then_some(variable));
        }
        kicked.into_iter().for_each(|variable| self.flip(variable, PATIENCE));
    }

    fn start_afresh(&mut self) {
        self.walk = fresh_walk(&self.record.goal.model, &mut self.rng);
        let record = Record::new(self.record.goal.clone(), &self.walk);
        self.base = Base { record, found_at: self.record.steps };
    }
}

impl Sampler for IteratedTabu {
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            if self.record.is_done() {
                break;
            }
            self.step();
        }
    }

    fn standing(&self) -> Standing {
        self.record.standing_of_walk(2)
    }

    fn best(&self) -> Sample {
        self.record.best()
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { current: sample_at(&self.walk), ..Snapshot::default() }
    }
}
