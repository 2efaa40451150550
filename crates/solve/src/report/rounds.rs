//! Grover's search for the best answer: each round looks for one that beats the best so far.

use std::sync::{Arc, OnceLock};

use qpuzzle_puzzle::Sense;
use serde::{Deserialize, Serialize};

use super::grover::{Costs, Course, Faults, GroverReport, Simulation, Try};
use crate::oracle::{Comparator, Oracle};

/// The timeline plays a try of up to so many iterations in full, and samples a longer one.
const PLAYED_ITERATIONS: u32 = 4;

/// What every round's oracle is made from. It is far smaller than their gates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blueprint {
    /// The checks of the rules, not yet assembled.
    pub rules: Oracle,
    pub comparator: Comparator,
    /// `objective` or `cut`.
    pub name: String,
    pub sense: Sense,
}

/// A try, with what a classical check made of the state that it measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    /// It is valid if the state keeps the rules and beats the round's threshold.
    pub attempt: Try,
    pub keeps_rules: bool,
    /// In the user's own terms and sign.
    pub value: f64,
}

/// The best answer so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threshold {
    pub state: u64,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// There is none until some state has kept the rules.
    pub threshold: Option<Threshold>,
    /// How many states the oracle marks. The simulator knows this, and the search does not.
    pub marked: u64,
    /// Those states in order, or none if they are too many.
    pub listed: Vec<u64>,
    /// There is at least one, and only the last can succeed.
    pub tries: Vec<Measurement>,
    #[serde(skip)]
    pub(crate) search: Memo,
}

/// A round's report, made when a figure first needs it. It is neither sent nor compared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo(OnceLock<GroverReport>);

impl PartialEq for Memo {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundsReport {
    pub blueprint: Arc<Blueprint>,
    /// There is at least one.
    pub rounds: Vec<Round>,
    /// The oracle calls that the run may not pass.
    pub budget: u64,
    /// Over all tries.
    pub costs: Costs,
}

/// Where a step of the run's timeline lies. That plays each round's last try, and then the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// From 0.
    pub round: usize,
    /// A step of that round's [`RoundsReport::search`].
    pub step: u32,
    pub is_measured: bool,
    /// The result shows once more the measurement that gave the answer.
    pub is_result: bool,
}

/// What an oracle does with the states that are exactly as good as its threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    Unmarked,
    Marked,
}

impl Ties {
    /// The lowest level that is not marked, given the threshold's.
    pub(crate) fn limit(self, level: u64) -> u64 {
        level + u64::from(self == Self::Marked)
    }
}

impl Blueprint {
    /// The oracle for the states that keep the rules and beat any threshold.
    pub fn oracle(&self, threshold: Option<Threshold>, ties: Ties) -> Oracle {
        let mut oracle = self.rules.clone();
        if let Some(Threshold { state, value }) = threshold {
            let better = if self.sense == Sense::Minimise { "<" } else { ">" };
            let or_equal = if ties == Ties::Marked { "=" } else { "" };
            let name = format!("{} {better}{or_equal} {value}", self.name);
            let limit = ties.limit(self.comparator.level(state));
            self.comparator.add_check(&mut oracle, name, limit);
        }
        oracle.assembled(None)
    }
}

impl Round {
    pub fn last_try(&self) -> &Measurement {
        &self.tries[self.tries.len() - 1]
    }

    /// The answer that becomes the next round's threshold.
    pub fn found(&self) -> Option<Threshold> {
        let Measurement { attempt, value, .. } = self.last_try();
        attempt.is_valid.then_some(Threshold { state: attempt.state, value: *value })
    }

    pub fn oracle_calls(&self) -> u64 {
        self.tries.iter().map(|each| u64::from(each.attempt.iterations)).sum()
    }

    /// How many steps it has on the timeline.
    fn steps(&self) -> u32 {
        2 * self.last_try().attempt.iterations.min(PLAYED_ITERATIONS) + 2
    }

    /// The step of its search that is shown at one of those. A long try shows both halves of its
    /// first iteration, and then some whole iterations up to its last.
    fn search_step(&self, place: u32) -> u32 {
        let iterations = self.last_try().attempt.iterations;
        let last_played = 2 * PLAYED_ITERATIONS;
        match place {
            _ if iterations <= PLAYED_ITERATIONS || place <= 2 => place,
            _ if place > last_played => 2 * iterations + 1,
            _ => 2 * (1 + ((iterations - 1) * (place - 2)).div_ceil(last_played - 2)),
        }
    }
}

impl RoundsReport {
    pub fn search_qubits(&self) -> usize {
        self.blueprint.rules.search_qubits
    }

    /// The round that found the answer. If there is no answer, that is the only round.
    pub fn decisive_round(&self) -> usize {
        self.rounds.iter().rposition(|round| round.found().is_some()).unwrap_or(0)
    }

    pub fn best(&self) -> Option<Threshold> {
        self.rounds[self.decisive_round()].found()
    }

    /// Whether a later round failed to beat the answer. A time limit can end the run before that.
    pub fn is_unbeaten(&self) -> bool {
        self.decisive_round() + 1 < self.rounds.len()
    }

    /// The oracle calls up to the end of the decisive round.
    pub fn calls_to_answer(&self) -> u64 {
        self.rounds[..=self.decisive_round()].iter().map(Round::oracle_calls).sum()
    }

    pub fn tries(&self) -> impl Iterator<Item = &Measurement> {
        self.rounds.iter().flat_map(|round| &round.tries)
    }

    /// The step of the timeline at which a round starts.
    pub fn first_step(&self, round: usize) -> u32 {
        self.rounds[..round].iter().map(Round::steps).sum()
    }

    pub fn last_step(&self) -> u32 {
        self.first_step(self.rounds.len())
    }

    pub fn moment(&self, step: u32) -> Moment {
        let mut place = step;
        for (number, round) in self.rounds.iter().enumerate() {
            if place < round.steps() {
                let is_measured = place + 1 == round.steps();
                let step = round.search_step(place);
                return Moment { round: number, step, is_measured, is_result: false };
            }
            place -= round.steps();
        }
        let measurement = self.first_step(self.decisive_round() + 1) - 1;
        Moment { is_result: true, ..self.moment(measurement) }
    }

    /// A round's last try as a search of its own, which the figures of a search can draw.
    pub fn search(&self, round: usize) -> &GroverReport {
        let round = &self.rounds[round];
        round.search.0.get_or_init(|| GroverReport {
            oracle: Arc::new(self.blueprint.oracle(round.threshold, Ties::Unmarked)),
            faults: Faults::NONE,
            own: None,
            marked: round.listed.clone(),
            is_marked_by_oracle: false,
            solutions: round.listed.clone(),
            unlisted: round.marked - round.listed.len() as u64,
            has_threshold: round.threshold.is_some(),
            iterations: round.last_try().attempt.iterations,
            course: Course::Tries(vec![round.last_try().attempt.clone()]),
            simulation: Simulation::Shortcut,
            shots: 1,
            counts: Vec::new(),
            costs: Costs::default(),
            backtracking_moves: 0,
        })
    }
}
