//! What a job came to, and who produced it.

use qpuzzle_puzzle::Choice;
use qpuzzle_puzzle::exact::Proof;
use serde::{Deserialize, Serialize};

use crate::report::Detail;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub ending: Ending,
    /// Who produced the solution or the proof. With neither, who did the work.
    pub finder: Finder,
    pub sequel: Option<Sequel>,
    pub detail: Detail,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// A filling that passed the problem's checker.
    Found(Vec<Choice>),
    NotFound,
    Impossible(Proof),
}

/// Every label of a result is derived from this, and never from the method that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finder {
    Method,
    /// The method's sample broke a rule, and a classical step turned it into a solution.
    Repair,
    /// Classical work around the method left it nothing to find.
    Presolve(Presolve),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presolve {
    /// The rules have no unknown left.
    NoChoice,
    /// The state that a sampler or a splitter starts from.
    Start,
    /// qbsolv's tabu search of the whole model.
    WholeTabu,
    /// A quick test or an exact search showed that there is no solution.
    Proof,
}

/// What happened after the method's own work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    TimeRanOut,
    /// An exact search found a solution that the method had missed.
    SolutionExists,
    /// That search ran out of budget.
    ProofGaveUp,
    /// The work showed that no filling that keeps the rules has a better objective.
    NoneIsBetter,
}

impl Finding {
    pub fn new(solution: Option<Vec<Choice>>, finder: Finder, detail: Detail) -> Self {
        let ending = solution.map_or(Ending::NotFound, Ending::Found);
        Self { ending, finder, sequel: None, detail }
    }

    /// A proof that the method had no part in.
    pub fn disproved(proof: Proof) -> Self {
        let ending = Ending::Impossible(proof);
        Self { ending, ..Self::new(None, Finder::Presolve(Presolve::Proof), Detail::None) }
    }

    pub fn followed_by(self, sequel: Sequel) -> Self {
        Self { sequel: Some(sequel), ..self }
    }
}

impl Finder {
    /// The method, unless there was nothing for it to choose.
    pub(crate) fn given(unknowns: usize) -> Self {
        if unknowns == 0 { Self::Presolve(Presolve::NoChoice) } else { Self::Method }
    }
}
