//! A sampler that draws independent guesses and keeps the lowest.

use std::sync::Arc;

use qpuzzle_anneal::sampler::{Sampler, Snapshot, Standing};
use qpuzzle_anneal::{Qubo, Rng, Sample};

/// About this many terms of a model are added up in a millisecond.
const TERMS_PER_SLICE: usize = 50_000;

/// Gives the bits that are 1 in the next guess.
type Guess = Box<dyn FnMut() -> Vec<u32>>;

pub(crate) struct Guesses {
    model: Arc<Qubo>,
    target: Option<f64>,
    guess: Guess,
    budget: u64,
    made: u64,
    last: Sample,
    best: Sample,
}

impl Guesses {
    pub fn new(model: Arc<Qubo>, target: Option<f64>, shots: u32, guess: Guess) -> Self {
        let last = model.sample(Vec::new());
        Self { model, target, guess, budget: shots.into(), made: 0, best: last.clone(), last }
    }

    /// Each bit of the model is a toss of a coin.
    pub fn uniform(model: Arc<Qubo>, target: Option<f64>, shots: u32, mut rng: Rng) -> Self {
        let bits = model.variables() as u32;
        let guess = move || (0..bits).filter(|_| rng.coin()).collect();
        Self::new(model, target, shots, Box::new(guess))
    }

    fn is_done(&self) -> bool {
        let is_solved =
            self.made > 0 && self.target.is_some_and(|target| self.best.energy <= target);
        is_solved || self.made == self.budget
    }
}

impl Sampler for Guesses {
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            if self.is_done() {
                break;
            }
            self.last = self.model.sample((self.guess)());
            // The empty start was not guessed, so it does not compete.
            if self.made == 0 || self.last.energy < self.best.energy {
                self.best = self.last.clone();
            }
            self.made += 1;
        }
    }

    fn standing(&self) -> Standing {
        let terms = 1 + self.model.variables() + self.model.terms().pairs.len();
        let slice = (TERMS_PER_SLICE / terms).max(1) as u64;
        Standing { steps: self.made, budget: self.budget, slice, done: self.is_done() }
    }

    fn best(&self) -> Sample {
        self.best.clone()
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { current: self.last.clone(), ..Snapshot::default() }
    }
}
