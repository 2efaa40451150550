//! How good an answer is by the user's objective, and what is proved about the best one.

use qpuzzle_puzzle::exact::quick_optimum;
use qpuzzle_puzzle::{Choice, Objective, Rules, Scoring, Sense, shortest};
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
    lowest_rise: Option<f64>,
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
        let lowest_rise = quick_optimum(task.rules()).map(|best| {
            objective
                .rise_at(&best.literals.iter().map(|literal| literal.value).collect::<Vec<_>>())
        });
        Some(Self { task: task.clone(), scoring, lowest_rise })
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
        let rounding = self.rules().rounding();
        let value_of =
            |rise: f64| self.scoring.value_of(shortest(rise + objective.constant, rounding));
        let optimality = match self.lowest_rise {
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
        let pays = self.lowest_rise.is_some_and(|lowest| rise <= lowest + self.rules().rounding());
        Some(Breach { rule: broken.name.clone(), pays })
    }
}
