//! Simulated annealing, with a temperature range fitted to the model.

use super::thermal::{Moves, Schedule, beta_range};
use super::{Goal, Record, Sampler, Snapshot, Standing, fresh_walk, sample_at};
use crate::walk::Walk;
use crate::{Rng, Sample};

#[derive(Clone, Debug)]
pub struct Annealing {
    walk: Walk,
    record: Record,
    rng: Rng,
    moves: Moves,
    schedule: Schedule,
    betas: [f64; 2],
}

impl Annealing {
    pub fn new(goal: Goal, mut rng: Rng) -> Self {
        let walk = fresh_walk(&goal.model, &mut rng);
        let length = 20 * (goal.model.variables() as u64 + 1);
        let schedule = Schedule::new(length.min(goal.steps));
        let betas = beta_range(&goal.model);
        Self {
            record: Record::new(goal, &walk),
            walk,
            rng,
            moves: Moves::default(),
            schedule,
            betas,
        }
    }

    /// The inverse temperature rises in a straight line.
    fn beta(&self) -> f64 {
        let [hot, cold] = self.betas;
        hot + (cold - hot) * self.schedule.position()
    }
}

impl Sampler for Annealing {
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            if self.record.is_done() {
                break;
            }
            self.moves.list(&self.walk, self.beta(), 0.0, |_| 0.0);
            if let Some(variable) = self.moves.draw(&mut self.rng) {
                self.walk.flip(variable, false);
            }
            self.record.note(&self.walk);
            if self.schedule.tick(self.record.goal.steps - self.record.steps) {
                self.walk = fresh_walk(&self.record.goal.model, &mut self.rng);
            }
        }
    }

    fn standing(&self) -> Standing {
        self.record.standing_of_walk(4)
    }

    fn best(&self) -> Sample {
        self.record.best()
    }

    fn snapshot(&self) -> Snapshot {
        let temperature = Some(self.beta().recip());
        Snapshot { current: sample_at(&self.walk), temperature, ..Snapshot::default() }
    }
}
