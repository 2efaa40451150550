//! Many seeded runs of one plan, summed up.

use qpuzzle_puzzle::ROUNDING;
use qpuzzle_solve::Finder;
use qpuzzle_solve::report::Detail;
use serde::{Deserialize, Serialize};

use crate::outcome::{Outcome, Status};
use crate::puzzle::{Answer, Puzzle};
use crate::score::Score;
use crate::settings::MAX_SEED;
use crate::wording::credit;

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
    pub finder: Finder,
    pub seconds: f64,
    pub energy: Option<f64>,
    /// Whether the problem has an objective, so that one valid answer can be better than another.
    pub has_objective: bool,
    /// That objective, for a valid answer.
    pub score: Option<Score>,
    /// How far rounding alone can move the energy, apart from that of a large offset.
    pub rounding: f64,
    pub subproblems: Option<u64>,
    /// What it ended on, valid or not.
    pub answer: Option<Answer>,
}

impl Trial {
    pub fn new(puzzle: &Puzzle, seed: u64, seconds: f64, outcome: &Outcome) -> Self {
        let mut trial = Self {
            seed,
            status: outcome.status,
            finder: outcome.finder,
            seconds,
            energy: None,
            has_objective: puzzle.problem().scoring().is_some(),
            score: outcome.score.clone(),
            rounding: ROUNDING,
            subproblems: None,
            answer: outcome.nearest(puzzle),
        };
        match &outcome.detail {
            Detail::Sampled(report) => {
                trial.energy = report.lowest.as_ref().map(|lowest| lowest.energy);
                trial.subproblems = report.subproblems;
            }
            Detail::Dynamics(report) if report.has_objective => {
                trial.energy = Some(report.lowest_measured_energy);
            }
            Detail::None
            | Detail::Exact { .. }
            | Detail::Grover(_)
            | Detail::Rounds(_)
            | Detail::Dynamics(_) => {}
        }
        if let Some(score) = &outcome.score {
            trial.energy = Some(score.energy);
        }
        if trial.has_objective {
            trial.rounding = puzzle.problem().rules().rounding();
        }
        trial
    }

    /// Whether it ended on this energy, but for rounding.
    pub fn ended_on(&self, energy: f64) -> bool {
        let tolerance = self.rounding.max(8.0 * f64::EPSILON * energy.abs());
        self.energy.is_some_and(|own| (own - energy).abs() <= tolerance)
    }

    /// Whether it gave a valid answer with this energy or less.
    pub fn reached(&self, energy: f64) -> bool {
        self.score.as_ref().is_some_and(|score| score.energy < energy || self.ended_on(energy))
    }

    pub fn is_valid(&self) -> bool {
        self.status == Status::Solved
    }

    /// Whether the method solved it with no repair or presolve.
    pub fn is_own(&self) -> bool {
        self.is_valid() && self.finder == Finder::Method
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub runs: usize,
    /// The sum of the next three.
    pub valid: usize,
    pub own: usize,
    pub repaired: usize,
    pub presolved: usize,
    /// For an objective, this is the measure of a batch.
    pub best: Option<Reached>,
    /// All the time spent, failures included, for each valid answer.
    pub seconds_per_solution: Option<f64>,
    /// Likewise.
    pub subproblems_per_solution: Option<f64>,
}

/// A score, and how many runs reached it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reached {
    pub score: Score,
    pub runs: usize,
}

impl Summary {
    pub fn of(trials: &[Trial]) -> Self {
        let valid_trials = || trials.iter().filter(|trial| trial.is_valid());
        let found_by = |finder| valid_trials().filter(|trial| trial.finder == finder).count();
        let valid = valid_trials().count();
        let own = found_by(Finder::Method);
        let repaired = found_by(Finder::Repair);
        let per_solution = |total: f64| (valid > 0).then(|| total / valid as f64);
        let subproblems: Option<u64> = trials.iter().map(|trial| trial.subproblems).sum();
        Self {
            runs: trials.len(),
            valid,
            own,
            repaired,
            presolved: valid - own - repaired,
            best: best_score(trials),
            seconds_per_solution: per_solution(trials.iter().map(|trial| trial.seconds).sum()),
            subproblems_per_solution: subproblems.and_then(|total| per_solution(total as f64)),
        }
    }
}

fn best_score(trials: &[Trial]) -> Option<Reached> {
    let scores = trials.iter().filter_map(|trial| trial.score.as_ref());
    let score = scores.min_by(|a, b| a.energy.total_cmp(&b.energy))?.clone();
    Some(Reached { runs: trials.iter().filter(|trial| trial.reached(score.energy)).count(), score })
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
    let z = 1.959_964_f64;
    let n = runs as f64;
    let k = valid as f64;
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
        let found_by =
            if trial.status == Status::NotFound { "" } else { credit::key(trial.finder) };
        let value = trial.score.as_ref().map(|score| score.value.to_string()).unwrap_or_default();
        let value = if trial.has_objective { format!(",{value}") } else { value };
        format!(
            "{},{},{energy},{subproblems},{:.6},{found_by}{value}\n",
            trial.seed,
            trial.status.key(),
            trial.seconds
        )
    };
    let objective = if trials.iter().any(|trial| trial.has_objective) { ",objective" } else { "" };
    format!("seed,status,energy,subproblems,seconds,found_by{objective}\n")
        + &trials.iter().map(line).collect::<String>()
}
