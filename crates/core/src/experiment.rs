//! Many seeded runs of one plan, summed up.

use std::hash::{DefaultHasher, Hasher};

use qpuzzle_puzzle::ROUNDING;
use qpuzzle_solve::Finder;
use qpuzzle_solve::report::Detail;
use qpuzzle_solve::report::sampling::{Control, Spent};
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
    /// What a split took, if its sub-problems were answered by shots.
    pub spent: Option<Spent>,
    pub control: Option<Control>,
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
            spent: None,
            control: None,
            answer: outcome.nearest(puzzle),
        };
        match &outcome.detail {
            Detail::Sampled(report) => {
                trial.energy = report.lowest.as_ref().map(|lowest| lowest.energy);
                trial.subproblems = report.subproblems;
                trial.spent = report.spent;
                trial.control = report.control;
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
        if trial.has_objective && trial.energy.is_some() {
            trial.rounding = puzzle.problem().rules().rounding();
        }
        trial
    }

    /// Whether it ended on this energy, but for rounding.
    pub fn ended_on(&self, energy: f64) -> bool {
        self.energy.is_some_and(|own| is_near(own, energy, self.rounding))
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

    /// Stands for a valid answer when only its difference from others matters. In the largest
    /// batch, the chance that two answers share one is below one in a billion.
    pub fn digest(&self) -> Option<u64> {
        let answer = self.answer.as_ref().filter(|_| self.is_valid())?;
        let mut hasher = DefaultHasher::new();
        hasher.write(&postcard::to_allocvec(answer).ok()?);
        Some(hasher.finish())
    }

    /// Its line under [`csv_heading`]. No user's text is in it.
    pub fn csv_line(&self) -> String {
        let energy = self.energy.map(|energy| energy.to_string()).unwrap_or_default();
        let subproblems = self.subproblems.map(|count| count.to_string()).unwrap_or_default();
        let found_by = if self.status == Status::NotFound { "" } else { credit::key(self.finder) };
        let value = self.score.as_ref().map(|score| score.value.to_string()).unwrap_or_default();
        let value = if self.has_objective { format!(",{value}") } else { value };
        format!(
            "{},{},{energy},{subproblems},{:.6},{found_by}{value}\n",
            self.seed,
            self.status.key(),
            self.seconds
        )
    }
}

/// Whether an energy is the wanted one, but for rounding.
fn is_near(energy: f64, wanted: f64, rounding: f64) -> bool {
    (energy - wanted).abs() <= rounding.max(8.0 * f64::EPSILON * wanted.abs())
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
    /// Over all runs, if each of them was split.
    pub subproblems: Option<u64>,
    /// The totals of those runs that have any.
    pub spent: Option<Spent>,
    pub control: Option<Control>,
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
        let mut totals = Totals::default();
        trials.iter().for_each(|trial| totals.add(trial));
        totals.summary()
    }
}

/// Adds up runs as they come, so that none has to be kept.
#[derive(Default)]
pub struct Totals {
    runs: usize,
    own: usize,
    repaired: usize,
    presolved: usize,
    seconds: f64,
    split_runs: usize,
    subproblems: u64,
    spent: Option<Spent>,
    control: Option<Control>,
    /// The first of the best scores.
    best: Option<Score>,
    /// The energies that differ from its own only by rounding. A later best may leave some behind.
    levels: Vec<Level>,
}

struct Level {
    energy: f64,
    runs: usize,
}

impl Totals {
    pub fn add(&mut self, trial: &Trial) {
        self.runs += 1;
        self.seconds += trial.seconds;
        self.split_runs += usize::from(trial.subproblems.is_some());
        self.subproblems += trial.subproblems.unwrap_or(0);
        self.spent = self.spent.into_iter().chain(trial.spent).reduce(Spent::plus);
        self.control = self.control.into_iter().chain(trial.control).reduce(Control::plus);
        if trial.is_valid() {
            match trial.finder {
                Finder::Method => self.own += 1,
                Finder::Repair => self.repaired += 1,
                Finder::Presolve(_) => self.presolved += 1,
            }
        }
        if let Some(score) = &trial.score {
            self.add_score(score, trial.rounding);
        }
    }

    fn add_score(&mut self, score: &Score, rounding: f64) {
        self.best.take_if(|best| score.energy < best.energy);
        let lowest = self.best.get_or_insert_with(|| score.clone()).energy;
        match self.levels.iter_mut().find(|level| level.energy == score.energy) {
            Some(level) => level.runs += 1,
            None => self.levels.push(Level { energy: score.energy, runs: 1 }),
        }
        self.levels.retain(|level| is_near(level.energy, lowest, rounding));
    }

    pub fn summary(&self) -> Summary {
        let valid = self.own + self.repaired + self.presolved;
        let per_solution = |total: f64| (valid > 0).then(|| total / valid as f64);
        let subproblems = (self.split_runs == self.runs).then_some(self.subproblems);
        let best_runs = self.levels.iter().map(|level| level.runs).sum();
        Summary {
            runs: self.runs,
            valid,
            own: self.own,
            repaired: self.repaired,
            presolved: self.presolved,
            best: self.best.clone().map(|score| Reached { score, runs: best_runs }),
            subproblems,
            spent: self.spent,
            control: self.control,
            seconds_per_solution: per_solution(self.seconds),
            subproblems_per_solution: subproblems.and_then(|total| per_solution(total as f64)),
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
    let z = 1.959_964_f64;
    let n = runs as f64;
    let k = valid as f64;
    if runs == 0 {
        return [0.0, 1.0];
    }
    let half = z * (k * (n - k) / n + z * z / 4.0).sqrt();
    [-half, half].map(|half| ((k + z * z / 2.0 + half) / (n + z * z)).clamp(0.0, 1.0))
}

pub fn csv_heading(has_objective: bool) -> String {
    let objective = if has_objective { ",objective" } else { "" };
    format!("seed,status,energy,subproblems,seconds,found_by{objective}\n")
}

/// One line a run.
pub fn to_csv(trials: &[Trial]) -> String {
    csv_heading(trials.iter().any(|trial| trial.has_objective))
        + &trials.iter().map(Trial::csv_line).collect::<String>()
}
