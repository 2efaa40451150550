//! Annealing a large objective within a budget of flips, with one state or a ring of replicas.
//!
//! The annealers for puzzles list every open flip before each step, since few are open there. In a
//! large objective thousands are, so here each is offered in turn, by Metropolis's rule.

use super::flip_cost::FlipCost;
use super::record::Record;
use super::replica::Replica;
use super::thermal::{Decay, Schedule, small_weight};
use super::{Goal, Sampler, Snapshot, Standing};
use crate::walk::ones_of;
use crate::{Qubo, Rng, Sample};

const REPLICAS: usize = 8;
/// A flip that is e^CUTOFF times less likely than a free one is refused without a draw.
const CUTOFF: f64 = 12.0;
/// An anneal is frozen once it goes on taking fewer than one offer in this many.
const OFFERS_PER_FLIP: usize = 200;
/// How many flips' worth of offers it may fall behind that rate.
const PATIENCE: usize = 200;

/// One step is one flip that is taken.
#[derive(Clone, Debug)]
pub struct Sweeps {
    /// One, or a ring that stands for imaginary time.
    replicas: Vec<Replica>,
    record: Record,
    rng: Rng,
    schedule: Schedule,
    ramp: Ramp,
    /// The inverse temperature that one replica feels.
    beta: f64,
    decay: Decay,
    /// βΓ/P, and the coupling between replicas that it makes.
    field: f64,
    coupling: f64,
    /// The next offer.
    replica: usize,
    variable: usize,
    /// The offers that may still be refused before the anneal counts as frozen.
    credit: usize,
}

/// Each value at the start and the end of an anneal.
#[derive(Clone, Copy, Debug)]
struct Ramp {
    beta: [f64; 2],
    field: Option<[f64; 2]>,
}

impl Sweeps {
    /// The time of one flip with the offers that lead to it, in visits to a coupler.
    pub fn flip_effort(model: &Qubo) -> u64 {
        const OF_OFFERS: usize = 40;
        (2 * model.terms().pairs.len() / model.variables().max(1) + OF_OFFERS) as u64
    }

    /// Simulated annealing. A spin glass starts to freeze where β times a typical cost is 2.
    pub fn thermal(goal: Goal, rng: Rng) -> Self {
        let typical = FlipCost::of(goal.model.terms()).typical();
        let cold = f64::max(10.0 / typical, 4.0 / small_weight(&goal.model).unwrap_or(1.0));
        Self::new(goal, rng, 1, Ramp { beta: [1.5 / typical, cold], field: None })
    }

    /// Simulated quantum annealing, by path-integral Monte Carlo.
    pub fn path_integral(goal: Goal, rng: Rng) -> Self {
        let typical = FlipCost::of(goal.model.terms()).typical();
        let beta = [3.0 / typical, 6.0 / typical];
        Self::new(goal, rng, REPLICAS, Ramp { beta, field: Some([1.5, 0.1]) })
    }

    fn new(goal: Goal, mut rng: Rng, replicas: usize, ramp: Ramp) -> Self {
        let replicas: Vec<Replica> =
            (0..replicas).map(|_| Replica::random(&goal.model, &mut rng)).collect();
        let mut sweeps = Self {
            schedule: Schedule::new(goal.steps),
            record: Record::new(goal, &replicas[0]),
            replicas,
            rng,
            ramp,
            beta: 0.0,
            decay: Decay::default(),
            field: 0.0,
            coupling: 0.0,
            replica: 0,
            variable: 0,
            credit: PATIENCE * OFFERS_PER_FLIP,
        };
        sweeps.follow_ramp();
        sweeps
    }

    fn follow_ramp(&mut self) {
        let between =
            |[first, last]: [f64; 2]| first * libm::pow(last / first, self.schedule.position());
        self.beta = between(self.ramp.beta);
        if let Some(field) = self.ramp.field {
            self.field = between(field);
            self.coupling = -0.5 * libm::log(libm::tanh(self.field));
        }
    }

    /// Offers the next flip, and returns whether it was taken.
    #[inline]
    fn offer(&mut self) -> bool {
        let Self { replica, variable, .. } = *self;
        let own = &self.replicas[replica];
        let mut exponent = self.beta * own.cost(variable);
        if self.replicas.len() == REPLICAS {
            let twin =
                |distance: usize| self.replicas[(replica + distance) % REPLICAS].signs[variable];
            exponent += 2.0 * self.coupling * own.signs[variable] * (twin(1) + twin(REPLICAS - 1));
        }
        // If every free flip were taken, the fixed order would only drive it round in circles.
        let chance = || if exponent == 0.0 { 0.5 } else { self.decay.at(exponent) };
        let is_taken = exponent < 0.0 || (exponent < CUTOFF && self.rng.uniform() < chance());
        if is_taken {
            self.credit = (self.credit + OFFERS_PER_FLIP).min(PATIENCE * OFFERS_PER_FLIP);
            self.replicas[replica].flip(variable, &self.record.goal.model);
            self.record.note(&self.replicas[replica]);
            self.schedule.tick(0);
        }
        self.credit = self.credit.saturating_sub(1);
        self.variable += 1;
        if self.variable == self.record.goal.model.variables() {
            self.end_pass();
        }
        is_taken
    }

    /// A frozen anneal leaves the remaining flips to a fresh one.
    fn end_pass(&mut self) {
        self.variable = 0;
        self.replica = (self.replica + 1) % self.replicas.len();
        if self.replica > 0 {
            return;
        }
        if self.credit == 0 {
            self.credit = PATIENCE * OFFERS_PER_FLIP;
            self.replicas.fill_with(|| Replica::random(&self.record.goal.model, &mut self.rng));
            self.schedule = Schedule::new(self.record.goal.steps - self.record.steps);
        }
        self.follow_ramp();
    }
}

impl Sampler for Sweeps {
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            if self.record.is_done() {
                break;
            }
            while !self.offer() {}
        }
    }

    fn standing(&self) -> Standing {
        let model = &self.record.goal.model;
        self.record.standing((500_000 / Self::flip_effort(model)).max(1))
    }

    fn best(&self) -> Sample {
        self.record.best()
    }

    fn snapshot(&self) -> Snapshot {
        let sample = |replica: &Replica| self.record.goal.model.sample(ones_of(&replica.bits));
        let replicas: Vec<Sample> = self.replicas.iter().map(sample).collect();
        let lowest = replicas.iter().min_by(|a, b| a.energy.total_cmp(&b.energy));
        Snapshot {
            current: lowest.cloned().unwrap_or_default(),
            temperature: Some(1.0 / (self.beta * replicas.len() as f64)),
            transverse_field: self.ramp.field.map(|_| self.field / self.beta),
            replicas: if self.ramp.field.is_some() { replicas } else { Vec::new() },
            ..Snapshot::default()
        }
    }
}
