//! Simulated annealing by sweeps: each sweep offers every variable a flip, by Metropolis's rule.
//!
//! A flip is taken if it costs less than a random threshold. The thresholds come from a table, so
//! an offer needs no exponential, and many offers are compared at once.

mod crowd;
mod loner;
mod ramp;
mod thresholds;

use std::sync::Arc;

use super::record::{Position, Record};
use super::{Goal, Sampler, Snapshot, Standing};
use crate::walk::ones_of;
use crate::{Qubo, Rng, Sample};
use crowd::Crowd;
use loner::Loner;
use ramp::Ramp;

/// The first cooling of a series is short, so that an early stop has something to show.
const FIRST_LENGTH: u64 = 64;
/// Past this length, several coolings find more than one long one.
const LONGEST: u64 = 20_000;
/// The terms that are looked at in about a millisecond.
const TERMS_PER_SLICE: u64 = 4_000_000;

/// One or many states of a model, which are cooled together.
trait Melt {
    /// Starts again from states that owe nothing to the last ones.
    fn restart(&mut self, rng: &mut Rng);

    fn sweep(&mut self, temperature: f64, rng: &mut Rng);

    /// The state with the lowest energy.
    fn lowest(&self) -> State;

    /// Whether [`Self::lowest`] costs little beside a sweep.
    fn knows_its_energy(&self) -> bool;
}

struct State {
    energy: f64,
    bits: Vec<u64>,
}

impl Position for State {
    fn energy(&self) -> f64 {
        self.energy
    }

    fn bits(&self) -> &[u64] {
        &self.bits
    }
}

/// One step is one sweep.
pub struct Cooling {
    melt: Box<dyn Melt>,
    ramp: Ramp,
    record: Record,
    rng: Rng,
    /// The sweeps of the present cooling, and how many of them are done.
    length: u64,
    done: u64,
}

impl Cooling {
    /// One state, cooled once over all the goal's steps.
    pub fn once(goal: Goal, rng: Rng) -> Self {
        let melt = Box::new(Loner::new(goal.model.clone()));
        Self::new(melt, goal.steps, goal, rng)
    }

    /// Coolings of growing length, of 64 states at a time where the weights allow that.
    pub fn series(goal: Goal, rng: Rng) -> Self {
        let melt: Box<dyn Melt> = match Crowd::of(&goal.model) {
            Some(crowd) => Box::new(crowd),
            None => Box::new(Loner::new(goal.model.clone())),
        };
        Self::new(melt, FIRST_LENGTH.min(goal.steps), goal, rng)
    }

    /// Whether a series would cool many states at once.
    pub fn is_side_by_side(model: &Qubo) -> bool {
        Crowd::of(model).is_some()
    }

    /// The time of one sweep, in visits to a term.
    pub fn sweep_effort(model: &Qubo) -> u64 {
        const OF_AN_OFFER: u64 = 6;
        model.couplings() + OF_AN_OFFER * (model.variables() as u64 + 1)
    }

    fn new(mut melt: Box<dyn Melt>, length: u64, goal: Goal, mut rng: Rng) -> Self {
        melt.restart(&mut rng);
        let ramp = Ramp::of(&goal.model);
        let record = Record::new(goal, &melt.lowest());
        Self { melt, ramp, record, rng, length, done: 0 }
    }

    fn model(&self) -> &Arc<Qubo> {
        &self.record.goal.model
    }

    /// That of the sweep with this number, from 1. Even a cooling of one sweep ends cold.
    fn temperature(&self, sweep: u64) -> f64 {
        self.ramp.at(sweep as f64 / self.length.max(1) as f64)
    }

    fn step(&mut self) {
        if self.done == self.length {
            self.begin_next_cooling();
        }
        self.done += 1;
        self.melt.sweep(self.temperature(self.done), &mut self.rng);
        let is_first_cooling = self.record.steps < self.done;
        if self.melt.knows_its_energy() || is_first_cooling || self.done == self.length {
            self.record.note(&self.melt.lowest());
        } else {
            self.record.steps += 1;
        }
    }

    /// It takes all the sweeps that are left, rather than leave a few for a useless last one.
    fn begin_next_cooling(&mut self) {
        let left = self.record.goal.steps - self.record.steps;
        let wanted = (2 * self.length).min(LONGEST);
        self.length = if left < 2 * wanted { left } else { wanted };
        self.done = 0;
        self.melt.restart(&mut self.rng);
    }
}

impl Sampler for Cooling {
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            if self.record.is_done() {
                break;
            }
            self.step();
        }
    }

    fn standing(&self) -> Standing {
        let slice = (TERMS_PER_SLICE / Self::sweep_effort(self.model())).max(1);
        self.record.standing(slice)
    }

    fn best(&self) -> Sample {
        self.record.best()
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            current: self.model().sample(ones_of(&self.melt.lowest().bits)),
            temperature: Some(self.temperature(self.done)),
            ..Snapshot::default()
        }
    }
}
