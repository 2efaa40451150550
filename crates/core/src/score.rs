//! How good an answer is by the user's objective, and what is proved about the best one.

use std::sync::OnceLock;

use qpuzzle_anneal::sampler::LARGEST_SMALL;
use qpuzzle_puzzle::exact::quick_optimum;
use qpuzzle_puzzle::{Choice, Objective, ROUNDING, Rules, Scoring, Sense, shortest};
use qpuzzle_solve::{Sequel, Task};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// `objective` or `cut`.
    pub name: String,
    pub sense: Sense,
    /// In the user's own terms and sign.
    pub value: f64,
    /// In the QUBO, with any helpers set as they should be.
    pub energy: f64,
    pub optimality: Optimality,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Optimality {
    /// There is a proof that no answer is better.
    Best,
    /// An exact search has shown that this is the best value.
    Behind(f64),
    Unknown,
}

impl Score {
    pub fn is_optimal(&self) -> bool {
        self.optimality == Optimality::Best
    }
}

/// Scores the findings of one task. It holds the result of a short exact search, which is made
/// once and is never shown to a method.
pub(crate) struct Scorer {
    task: Task,
    scoring: Scoring,
    /// The best filling's energy without the objective's constant, if that search finished.
    lowest_rise: OnceLock<Option<f64>>,
    /// An answer above this is so far from any bound that the search would seldom finish, and it
    /// would take longer than the run.
    worth_proving_below: f64,
    rounding: f64,
}

/// What is wrong with the lowest state that a sampler met.
pub(crate) struct Breach {
    pub rule: String,
    /// Whether its energy is no higher than that of the best answer.
    pub pays: bool,
}

impl Scorer {
    /// There is none without an objective.
    pub fn of(task: &Task) -> Option<Self> {
        let scoring = task.problem.scoring()?;
        let objective = task.rules().objective.as_deref()?;
        let is_large = objective.linear.len() > LARGEST_SMALL && task.rules().rules.is_empty();
        Some(Self {
            task: task.clone(),
            scoring,
            lowest_rise: OnceLock::new(),
            worth_proving_below: if is_large { near_bound(objective) } else { f64::INFINITY },
            rounding: task.rules().rounding(),
        })
    }

    fn lowest_rise(&self) -> Option<f64> {
        *self.lowest_rise.get_or_init(|| {
            let best = quick_optimum(self.rules())?;
            let values: Vec<u8> = best.literals.iter().map(|literal| literal.value).collect();
            Some(self.rules().objective.as_ref()?.rise_at(&values))
        })
    }

    fn rules(&self) -> &Rules {
        self.task.rules()
    }

    fn values(&self, filling: &[Choice]) -> Vec<u8> {
        let mut values = vec![0; self.rules().variables.len()];
        filling.iter().for_each(|choice| values[choice.variable.tag] = choice.value);
        values
    }

    pub fn score(&self, solution: &[Choice], sequel: Option<Sequel>) -> Option<Score> {
        let objective: &Objective = self.rules().objective.as_deref()?;
        let rise = objective.rise_at(&self.values(solution));
        let rounding = self.rounding;
        let value_of =
            |rise: f64| self.scoring.value_of(shortest(rise + objective.constant, rounding));
        let lowest_rise = (rise <= self.worth_proving_below).then(|| self.lowest_rise()).flatten();
        let optimality = match lowest_rise {
            Some(lowest) if rise <= lowest + rounding => Optimality::Best,
            Some(lowest) => Optimality::Behind(value_of(lowest)),
            None if sequel == Some(Sequel::NoneIsBetter) => Optimality::Best,
            None => Optimality::Unknown,
        };
        Some(Score {
            name: self.scoring.name.into(),
            sense: self.scoring.sense,
            value: value_of(rise),
            energy: rise + objective.constant,
            optimality,
        })
    }

    /// `energy` is the state's in the QUBO.
    pub fn breach(&self, filling: &[Choice], energy: f64) -> Option<Breach> {
        let values = self.values(filling);
        let broken = self.rules().rules.iter().find(|rule| !rule.condition.may_hold(&values))?;
        let rise = energy - self.rules().objective.as_ref()?.constant;
        let pays = self.lowest_rise().is_some_and(|lowest| rise <= lowest + self.rounding);
        Some(Breach { rule: broken.name.clone(), pays })
    }
}

/// A few dozen weights above what the objective would rise by if every term had its way.
fn near_bound(objective: &Objective) -> f64 {
    const WEIGHTS: f64 = 32.0;
    // Terms may have their way as products of bits, or as products of spins.
    let mut of_bits: f64 = objective.linear.iter().map(|weight| weight.min(0.0)).sum();
    let mut fields = objective.linear.clone();
    let mut of_spins = 0.0;
    let mut largest: f64 = 0.0;
    for &(first, second, weight) in &objective.pairs {
        of_bits += weight.min(0.0);
        of_spins -= weight.max(0.0) / 2.0;
        fields[first as usize] += weight / 2.0;
        fields[second as usize] += weight / 2.0;
        largest = largest.max(weight.abs());
    }
    of_spins += fields.iter().map(|field| field.min(0.0)).sum::<f64>();
    of_bits.max(of_spins) + WEIGHTS * largest + ROUNDING * of_bits.abs()
}
