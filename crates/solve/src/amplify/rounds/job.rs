//! One seeded run: a round at a time, each a search on the random schedule.

use std::sync::Arc;

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_puzzle::exact::Proof;

use super::RoundsPlan;
use super::table::Marks;
use crate::amplify::program;
use crate::amplify::schedule::{Widening, measure};
use crate::finding::{Finder, Finding, Sequel};
use crate::refusal::Refusal;
use crate::report::Detail;
use crate::report::grover::{Costs, Try};
use crate::report::rounds::{Measurement, Memo, Round, RoundsReport, Threshold, Ties};
use crate::work::{Activity, Advance, Work};

/// The states that one slice of work looks up.
const SLICE: u64 = 1 << 21;
/// A round that marks more states reports only their number.
const MAX_LISTED: u64 = 1 << 16;

pub(super) struct RoundsJob {
    plan: Arc<RoundsPlan>,
    rng: Rng,
    census: Census,
    rounds: Vec<Round>,
    costs: Costs,
}

/// The states that the next round marks, as far as they have been looked up.
#[derive(Default)]
struct Census {
    done: u64,
    marked: u64,
    listed: Vec<u64>,
}

impl Census {
    fn advance(&mut self, marks: Marks<'_>, states: u64) {
        let end = states.min(self.done + SLICE);
        for state in marks.among(self.done..end) {
            self.marked += 1;
            if self.marked <= MAX_LISTED {
                self.listed.push(state);
            }
        }
        if self.marked > MAX_LISTED {
            self.listed = Vec::new();
        }
        self.done = end;
    }
}

impl RoundsJob {
    pub fn new(plan: Arc<RoundsPlan>, seed: u64) -> Self {
        let (census, rounds, costs) = Default::default();
        Self { plan, rng: Rng::new(seed), census, rounds, costs }
    }

    pub fn best(&self) -> Option<Threshold> {
        self.rounds.iter().rev().find_map(Round::found)
    }

    /// Tries until a measured state beats the threshold, or the next try would pass the budget.
    /// The first try has no iteration, so it always fits.
    fn play_round(&mut self, marks: Marks<'_>) -> Round {
        let plan = &self.plan;
        let Census { marked, listed, .. } = std::mem::take(&mut self.census);
        let rotation = Rotation { qubits: plan.qubits(), marked };
        let threshold = self.best();
        let level = |state| plan.blueprint.comparator.level(state);
        let mut calls_left = plan.budget() - self.costs.oracle_calls;
        let mut widening = Widening::new(rotation);
        let mut tries = Vec::new();
        loop {
            let bound = widening.bound();
            let iterations = widening.draw(&mut self.rng);
            let Some(left) = calls_left.checked_sub(iterations.into()) else { break };
            calls_left = left;
            let state = shot(rotation, iterations, &listed, marks, &mut self.rng);
            let filling = plan.blueprint.rules.code.filling(state);
            let keeps_rules = plan.task.problem.is_solution(&filling);
            let is_valid = keeps_rules && threshold.is_none_or(|it| level(state) < level(it.state));
            let attempt = Try { bound, iterations, state, is_valid };
            tries.push(Measurement { attempt, keeps_rules, value: plan.value_of(state) });
            // With no qubits, no try would ever spend any of the budget.
            if is_valid || rotation.qubits == 0 {
                break;
            }
        }
        let lengths: Vec<u32> = tries.iter().map(|each| each.attempt.iterations).collect();
        self.costs
            .add(&program::bare(&plan.blueprint.oracle(threshold, Ties::Unmarked), 0), &lengths);
        Round { threshold, marked, listed, tries, search: Memo::default() }
    }

    fn finding(&self) -> Finding {
        let plan = &self.plan;
        let Some(first) = self.rounds.first() else {
            return Finding::new(None, Finder::Method, Detail::None);
        };
        let detail = Detail::Rounds(Box::new(RoundsReport {
            blueprint: plan.blueprint.clone(),
            rounds: self.rounds.clone(),
            budget: plan.budget(),
            costs: self.costs,
        }));
        if first.marked == 0 {
            return Finding { detail, ..Finding::disproved(Proof::Exhausted) };
        }
        let solution = self.best().map(|best| plan.blueprint.rules.code.filling(best.state));
        Finding::new(solution, Finder::given(plan.qubits()), detail)
    }
}

/// Measures the state after so many iterations.
fn shot(rotation: Rotation, iterations: u32, listed: &[u64], marks: Marks, rng: &mut Rng) -> u64 {
    let success = rotation.success(iterations.into());
    if rotation.marked <= MAX_LISTED {
        return measure(rotation.qubits, listed, success, rng);
    }
    // So many are marked that a few uniform draws meet one.
    let states = 1 << rotation.qubits;
    let is_marked = rng.uniform() < success || rotation.marked == states;
    loop {
        let state = rng.below(states as usize) as u64;
        if marks.has(state) == is_marked {
            return state;
        }
    }
}

impl Work for RoundsJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        let plan = self.plan.clone();
        let Some(table) = plan.table.get() else {
            return Ok(Advance::working(plan.tabulate()?, Activity::ScanningOracle));
        };
        let marks = table.marks(self.best(), Ties::Unmarked);
        let states = 1 << plan.qubits();
        self.census.advance(marks, states);
        if self.census.done == states {
            let round = self.play_round(marks);
            let is_last = round.found().is_none();
            self.rounds.push(round);
            if is_last {
                return Ok(Advance::done(self.finding()));
            }
        }
        let spent = self.costs.oracle_calls as f64 / plan.budget() as f64;
        Ok(Advance::working(spent, Activity::Round { number: self.rounds.len() + 1 }))
    }

    fn give_up(&mut self) -> Finding {
        self.finding().followed_by(Sequel::TimeRanOut)
    }
}
