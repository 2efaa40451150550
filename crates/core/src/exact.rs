//! The classical exact search: as a solver, as a counter, and as proof of impossibility.

use std::sync::Arc;

use qpuzzle_puzzle::sudoku::Backtracking;
use qpuzzle_puzzle::tiling::{ExactSearch, Placement, Search, Symmetries, obstacle};
use qpuzzle_puzzle::{Sudoku, Tiling};
use serde::{Deserialize, Serialize};

use crate::job::Work;
use crate::words::{count, grouped};
use crate::{Answer, Detail, Error, Outcome, Puzzle, Step};

/// The search that every run starts with, so that a hopeless one ends at once.
const QUICK_STEPS: u64 = 20_000;
/// The search that tells "impossible" from "not found" after a sampler has failed.
pub(crate) const PROOF_STEPS: u64 = 30_000_000;
const SOLVER_STEPS: u64 = 300_000_000;
const SLICE_STEPS: u64 = 100_000;
/// A Sudoku guess looks at every blank, so it counts as several steps of a budget.
const STEPS_PER_GUESS: u64 = 10;

#[derive(Clone)]
pub(crate) enum Searcher {
    Sudoku(Backtracking),
    Tiling { tiling: Tiling, placements: Arc<[Placement]>, search: ExactSearch, last: Vec<usize> },
}

impl Searcher {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        match puzzle {
            Puzzle::Sudoku(grid) => Ok(Self::Sudoku(Backtracking::new(grid))),
            Puzzle::Tiling(tiling) => {
                let placements = tiling.placements();
                let search = ExactSearch::new(tiling, &placements);
                Ok(Self::Tiling {
                    tiling: tiling.clone(),
                    placements: placements.into(),
                    search,
                    last: Vec::new(),
                })
            }
            Puzzle::Model(_) => Err(Error::new(
                "The exact search takes a Sudoku or a tiling. Sample a QUBO file with tabu or sa.",
            )),
        }
    }

    /// Digits tried, or pieces laid.
    pub fn moves(&self) -> u64 {
        match self {
            Self::Sudoku(search) => search.guesses(),
            Self::Tiling { search, .. } => search.steps(),
        }
    }

    /// The part of a budget that is used.
    pub fn steps(&self) -> u64 {
        self.moves() * if matches!(self, Self::Sudoku(_)) { STEPS_PER_GUESS } else { 1 }
    }

    /// The next solution, unless `steps` reaches `limit` first.
    pub fn next_before(&mut self, limit: u64) -> Search<Answer> {
        match self {
            Self::Sudoku(search) => {
                search.next_before(limit.div_ceil(STEPS_PER_GUESS)).map(Answer::Grid)
            }
            Self::Tiling { tiling, placements, search, last } => {
                search.next_before(limit).map(|found| {
                    *last = found;
                    Answer::pieces(tiling, last.iter().map(|&i| placements[i].clone()))
                })
            }
        }
    }

    /// Works on towards the next solution for a few milliseconds.
    pub fn advance(&mut self) -> Search<Answer> {
        self.next_before(self.steps() + SLICE_STEPS)
    }
}

/// Whether a puzzle has no fault that shows without a search.
pub(crate) fn is_well_posed(puzzle: &Puzzle) -> bool {
    plain_obstacle(puzzle).is_none()
}

fn plain_obstacle(puzzle: &Puzzle) -> Option<String> {
    match puzzle {
        Puzzle::Sudoku(grid) => Sudoku::clash_reason(grid),
        Puzzle::Tiling(tiling) => obstacle(tiling, &tiling.placements()),
        Puzzle::Model(_) => None,
    }
}

/// A reason why the puzzle is impossible, if one is quick to find.
pub(crate) fn quick_proof(puzzle: &Puzzle) -> Option<String> {
    let is_exhausted =
        || Searcher::new(puzzle).is_ok_and(|mut s| s.next_before(QUICK_STEPS) == Search::Exhausted);
    plain_obstacle(puzzle)
        .map(|reason| reason + &hint(puzzle))
        .or_else(|| is_exhausted().then(|| exhausted(puzzle)))
}

pub(crate) fn exhausted(puzzle: &Puzzle) -> String {
    let what = if puzzle.as_tiling().is_some() { "tiling" } else { "solution" };
    format!("an exact search finished and found no {what}{}", hint(puzzle))
}

/// Names the restriction that stands in the way, if lifting one quickly gives a tiling.
fn hint(puzzle: &Puzzle) -> String {
    let Some(tiling) = puzzle.as_tiling() else { return String::new() };
    let eased = [
        ("with “flips: yes”", Tiling { flips: true, ..tiling.clone() }),
        ("with “rotations: yes”", Tiling { rotations: true, ..tiling.clone() }),
        ("without the pins", Tiling { pins: Vec::new(), ..tiling.clone() }),
    ];
    let is_solvable = |eased: &Tiling| {
        let search = || ExactSearch::new(eased, &eased.placements()).next_before(10 * QUICK_STEPS);
        eased != tiling && eased.check().is_ok() && matches!(search(), Search::Found(_))
    };
    let found = eased.iter().find(|(_, eased)| is_solvable(eased));
    found.map(|(change, _)| format!("; there is a tiling {change}")).unwrap_or_default()
}

#[derive(Clone)]
pub(crate) struct ExactJob {
    puzzle: Puzzle,
    searcher: Searcher,
}

impl ExactJob {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(Self { puzzle: puzzle.clone(), searcher: Searcher::new(puzzle)? })
    }
}

impl Work for ExactJob {
    fn advance(&mut self) -> Result<Step, Error> {
        let found = self.searcher.advance();
        let steps = self.searcher.moves();
        let (detail, taken) = (Detail::Exact { steps }, count(steps, "step"));
        Ok(Step::done(match found {
            Search::Found(answer) => {
                let answer = Some(answer).filter(|answer| self.puzzle.accepts(answer));
                Outcome::new(answer, format!("classical backtracking took {taken}"), detail)
            }
            Search::Exhausted => Outcome::impossible(exhausted(&self.puzzle), detail),
            Search::Paused if self.searcher.steps() >= SOLVER_STEPS => Outcome::new(
                None,
                format!("the exact search’s budget ran out after {taken}"),
                detail,
            ),
            Search::Paused => {
                return Ok(Step::working(
                    self.searcher.steps() as f64 / SOLVER_STEPS as f64,
                    taken,
                ));
            }
        }))
    }
}

/// The solutions that an exact search has counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub solutions: u64,
    /// For tilings.
    pub up_to_symmetry: Option<u64>,
    /// If not, the numbers are lower bounds.
    pub finished: bool,
    /// Why there is none.
    pub reason: Option<String>,
}

impl Count {
    pub fn sentence(&self) -> String {
        let all = count(
            self.solutions,
            if self.up_to_symmetry.is_some() { "tiling" } else { "solution" },
        );
        match (&self.reason, self.finished, self.up_to_symmetry) {
            (Some(reason), ..) => format!("Impossible: {reason}."),
            (_, false, _) if self.solutions == 0 => {
                "None found before the count’s budget ran out.".into()
            }
            (_, false, _) => format!("At least {all}; the count’s budget ran out."),
            (_, true, Some(classes)) => format!("{all}, {} up to symmetry.", grouped(classes)),
            (_, true, None) => format!("{all}."),
        }
    }
}

/// Counts solutions a slice at a time, within a budget.
pub struct Counter {
    puzzle: Puzzle,
    searcher: Searcher,
    symmetries: Option<Symmetries>,
    count: Count,
    budget: u64,
}

impl Counter {
    /// Enough for every pentomino rectangle, in some seconds.
    pub const FULL_BUDGET: u64 = SOLVER_STEPS;
    /// Checking a solution's symmetries takes as long as this many steps.
    const STEPS_PER_SOLUTION: u64 = 100;

    pub fn new(puzzle: &Puzzle, budget: u64) -> Result<Self, Error> {
        let searcher = Searcher::new(puzzle)?;
        let symmetries = match &searcher {
            Searcher::Tiling { tiling, placements, .. } => {
                Some(Symmetries::new(tiling, placements))
            }
            Searcher::Sudoku(_) => None,
        };
        let reason = quick_proof(puzzle);
        let up_to_symmetry = symmetries.as_ref().map(|_| 0);
        let count = Count { solutions: 0, up_to_symmetry, finished: reason.is_some(), reason };
        Ok(Self { puzzle: puzzle.clone(), searcher, symmetries, count, budget })
    }

    /// The share of the budget that is used.
    pub fn fraction(&self) -> f64 {
        let per_solution = Self::STEPS_PER_SOLUTION.max(match &self.searcher {
            Searcher::Tiling { last, .. } => 10 * last.len() as u64,
            Searcher::Sudoku(_) => 0,
        });
        (self.searcher.steps() + per_solution * self.count.solutions) as f64 / self.budget as f64
    }

    /// Works for a few milliseconds, and gives the count once it is over.
    pub fn advance(&mut self) -> Option<Count> {
        let limit = self.searcher.steps() + SLICE_STEPS;
        while !self.count.finished && self.fraction() < 1.0 {
            match self.searcher.next_before(limit) {
                Search::Paused => return None,
                Search::Found(_) => self.count_last(),
                Search::Exhausted => {
                    self.count.finished = true;
                    self.count.reason =
                        (self.count.solutions == 0).then(|| exhausted(&self.puzzle));
                }
            }
        }
        Some(self.count.clone())
    }

    pub fn finish(mut self) -> Count {
        loop {
            if let Some(count) = self.advance() {
                return count;
            }
        }
    }

    fn count_last(&mut self) {
        self.count.solutions += 1;
        if let (Searcher::Tiling { last, .. }, Some(symmetries), Some(classes)) =
            (&self.searcher, &self.symmetries, &mut self.count.up_to_symmetry)
        {
            *classes += u64::from(symmetries.is_first_of_its_class(last));
        }
    }
}
