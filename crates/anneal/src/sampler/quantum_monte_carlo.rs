//! Simulated quantum annealing by path-integral Monte Carlo. It is a classical algorithm.
//!
//! A ring of replicas stands for imaginary time. The transverse field Γ couples each variable to
//! its twins in the two neighbouring replicas, ever more tightly as Γ falls.

use super::thermal::{Moves, Schedule, beta_range};
use super::{Goal, Record, Sampler, Snapshot, Standing, fresh_walk, sample_at};
use crate::walk::Walk;
use crate::{Rng, Sample};

const REPLICAS: usize = 8;
/// βΓ/P at the start and the end of an anneal.
const FIELD_RANGE: [f64; 2] = [2.0, 0.3];
/// The field falls in this many steps.
const STAGES: f64 = 64.0;

#[derive(Clone, Debug)]
pub struct QuantumMonteCarlo {
    replicas: Vec<Walk>,
    moves: Vec<Moves>,
    /// Each replica's total rate.
    rates: [f64; REPLICAS],
    record: Record,
    rng: Rng,
    schedule: Schedule,
    /// β/P: the inverse temperature that one replica feels.
    beta: f64,
    /// βΓ/P.
    field: f64,
    coupling: f64,
}

impl QuantumMonteCarlo {
    pub fn new(goal: Goal, mut rng: Rng) -> Self {
        let model = &goal.model;
        let replicas: Vec<Walk> = (0..REPLICAS).map(|_| fresh_walk(model, &mut rng)).collect();
        let length = 10 * (REPLICAS * (model.variables() + 1)) as u64;
        let [hot, cold] = beta_range(model);
        Self {
            schedule: Schedule::new(length.min(goal.steps)),
            record: Record::new(goal, &replicas[0]),
            replicas,
            moves: vec![Moves::default(); REPLICAS],
            rates: [0.0; REPLICAS],
            rng,
            beta: (hot * cold).sqrt(),
            field: f64::INFINITY,
            coupling: 0.0,
        }
    }

    fn scheduled_field(&self) -> f64 {
        let [first, last] = FIELD_RANGE;
        first + (last - first) * (self.schedule.position() * STAGES).floor() / STAGES
    }

    fn list_moves(&mut self, replica: usize) {
        let [walk, before, after] =
            [0, REPLICAS - 1, 1].map(|d| &self.replicas[(replica + d) % REPLICAS]);
        let slack = 4.0 * self.coupling;
        let moves = &mut self.moves[replica];
        moves.list(walk, self.beta, slack, |variable| {
            let agrees = |other: &Walk| i32::from(other.is_one(variable) == walk.is_one(variable));
            slack * f64::from(agrees(before) + agrees(after) - 1)
        });
        // The cap keeps replicas that are all frozen from dividing zero by zero.
        self.rates[replica] = moves.total() * libm::exp(-moves.barrier.min(500.0));
    }

    fn step(&mut self) {
        if self.field != self.scheduled_field() {
            self.field = self.scheduled_field();
            self.coupling = -0.5 * libm::log(libm::tanh(self.field));
            (0..REPLICAS).for_each(|replica| self.list_moves(replica));
        }
        let mut point = self.rng.uniform() * self.rates.iter().sum::<f64>();
        let reached = |rate: &f64| {
            point -= rate;
            point < 0.0
        };
        let replica = self.rates.iter().position(reached).unwrap_or(0);
        if let Some(variable) = self.moves[replica].draw(&mut self.rng) {
            self.replicas[replica].flip(variable, false);
        }
        for distance in [REPLICAS - 1, 0, 1] {
            self.list_moves((replica + distance) % REPLICAS);
        }
        self.record.note(&self.replicas[replica]);
        if self.schedule.tick(self.record.goal.steps - self.record.steps) {
            self.replicas.fill_with(|| fresh_walk(&self.record.goal.model, &mut self.rng));
            self.field = f64::INFINITY;
        }
    }
}

impl Sampler for QuantumMonteCarlo {
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            if self.record.is_done() {
                break;
            }
            self.step();
        }
    }

    fn standing(&self) -> Standing {
        self.record.standing_of_walk(16)
    }

    fn best(&self) -> Sample {
        self.record.best()
    }

    fn snapshot(&self) -> Snapshot {
        let replicas: Vec<Sample> = self.replicas.iter().map(sample_at).collect();
        let lowest = replicas.iter().min_by(|a, b| a.energy.total_cmp(&b.energy));
        Snapshot {
            current: lowest.cloned().unwrap_or_default(),
            temperature: Some(1.0 / (self.beta * REPLICAS as f64)),
            transverse_field: Some(self.scheduled_field() / self.beta),
            replicas,
            ..Snapshot::default()
        }
    }
}
