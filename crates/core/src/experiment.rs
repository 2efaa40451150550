//! Many seeded runs of one plan, summed up.

use serde::{Deserialize, Serialize};

use crate::{Answer, Detail, MAX_SEED, Outcome, Status};

pub const MAX_RUNS: u32 = 100_000;

/// The seed of a batch's run with this number, so that any run can be opened on its own.
pub fn seed_of(first: u64, number: u32) -> u64 {
    (first + u64::from(number)) & MAX_SEED
}

/// What is kept of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub seed: u64,
    pub status: Status,
    pub seconds: f64,
    pub energy: Option<f64>,
    pub subproblems: Option<u64>,
    /// What it ended on, valid or not.
    pub answer: Option<Answer>,
}

impl Trial {
    pub fn new(seed: u64, seconds: f64, outcome: &Outcome) -> Self {
        let (answer, energy, subproblems) = match &outcome.detail {
            Detail::Sampled(report) => {
                (Some(report.best.clone()), Some(report.energy), report.subproblems)
            }
            _ => (outcome.answer.clone(), None, None),
        };
        Self { seed, status: outcome.status, seconds, energy, subproblems, answer }
    }

    pub fn is_valid(&self) -> bool {
        self.status == Status::Solved
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub runs: usize,
    pub valid: usize,
    /// All the time spent, failures included, for each valid answer.
    pub seconds_per_solution: Option<f64>,
    /// Likewise.
    pub subproblems_per_solution: Option<f64>,
}

impl Summary {
    pub fn of(trials: &[Trial]) -> Self {
        let valid = trials.iter().filter(|trial| trial.is_valid()).count();
        let per_solution =
            |total: Option<f64>| total.filter(|_| valid > 0).map(|total| total / valid as f64);
        Self {
            runs: trials.len(),
            valid,
            seconds_per_solution: per_solution(Some(
                trials.iter().map(|trial| trial.seconds).sum(),
            )),
            subproblems_per_solution: per_solution(
                trials.iter().map(|t| t.subproblems.map(|n| n as f64)).sum(),
            ),
        }
    }
}

/// The valid answers that differ from one another.
pub fn distinct(trials: &[Trial]) -> usize {
    let valid = trials.iter().filter(|trial| trial.is_valid());
    let mut answers: Vec<_> =
        valid.map(|trial| postcard::to_allocvec(&trial.answer).ok()).collect();
    tiny_sort::stable::sort(&mut answers);
    answers.dedup();
    answers.len()
}

/// Wilson's 95% interval for a share, which stays sensible at 0 and at 100%.
pub fn confidence_interval(valid: usize, runs: usize) -> [f64; 2] {
    let (z, n, k) = (1.959_964_f64, runs as f64, valid as f64);
    if runs == 0 {
        return [0.0, 1.0];
    }
    let half = z * (k * (n - k) / n + z * z / 4.0).sqrt();
    [-half, half].map(|half| ((k + z * z / 2.0 + half) / (n + z * z)).clamp(0.0, 1.0))
}

/// One line a run. No user's text is in it.
pub fn to_csv(trials: &[Trial]) -> String {
    let line = |trial: &Trial| {
        let energy = trial.energy.map(|energy| energy.to_string()).unwrap_or_default();
        let subproblems = trial.subproblems.map(|count| count.to_string()).unwrap_or_default();
        format!(
            "{},{},{energy},{subproblems},{:.6}\n",
            trial.seed,
            trial.status.key(),
            trial.seconds
        )
    };
    "seed,status,energy,subproblems,seconds\n".to_owned()
        + &trials.iter().map(line).collect::<String>()
}
