//! What a job came to, in the puzzle's own terms and in words.

use qpuzzle_solve::model::{MODEL, Strength};
use qpuzzle_solve::report::Detail;
use qpuzzle_solve::report::dynamics::DynamicsReport;
use qpuzzle_solve::report::grover::GroverReport;
use qpuzzle_solve::report::receipt::Receipt;
use qpuzzle_solve::report::rounds::RoundsReport;
use qpuzzle_solve::report::sampling::{Replay, SampleReport};
use qpuzzle_solve::{Ending, Finder, Finding, Nature, Sequel};
use serde::{Deserialize, Serialize};

use crate::error::Offer;
use crate::puzzle::{Answer, Puzzle};
use crate::run::Run;
use crate::score::{Score, Scorer};
use crate::wording::{credit, objective, split, verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Solved,
    /// The solver gave up; a solution may exist.
    NotFound,
    /// There is a proof that no solution exists.
    Impossible,
}

impl Status {
    /// The word that starts a verdict.
    pub fn label(self) -> &'static str {
        match self {
            Self::Solved => "Solved",
            Self::NotFound => "Not found",
            Self::Impossible => "Impossible",
        }
    }

    /// The name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NotFound => "not_found",
            Self::Impossible => "impossible",
        }
    }
}

/// What a job came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    pub status: Status,
    /// Why, as a clause without a full stop.
    pub reason: String,
    /// Present only if the puzzle's checker accepted it.
    pub answer: Option<Answer>,
    /// The answer's objective, if there is one.
    #[doc(hidden)]
    pub score: Option<Score>,
    #[doc(hidden)]
    pub finder: Finder,
    /// What the finder runs on.
    #[doc(hidden)]
    pub made_by: Nature,
    #[doc(hidden)]
    pub offer: Option<Offer>,
    #[doc(hidden)]
    pub detail: Detail,
}

impl Outcome {
    /// `nature` is that of the run's method.
    pub(crate) fn of(finding: Finding, run: &Run, nature: Nature) -> Self {
        Self::scored(finding, run, nature, Scorer::of(&run.task()).as_ref())
    }

    /// The same, for a caller that keeps the run's scorer from one job to the next.
    pub(crate) fn scored(
        finding: Finding,
        run: &Run,
        nature: Nature,
        scorer: Option<&Scorer>,
    ) -> Self {
        let problem = run.puzzle.problem();
        let score = match &finding.ending {
            Ending::Found(solution) => scorer.and_then(|it| it.score(solution, finding.sequel)),
            Ending::NotFound | Ending::Impossible(_) => None,
        };
        let reason = match (&score, scorer) {
            (Some(score), _) => objective::solved(&finding, problem, score),
            (None, Some(scorer)) => objective::unsolved(&finding, problem, scorer),
            (None, None) => verdict::reason(&finding, problem),
        };
        let (status, answer) = match &finding.ending {
            Ending::Found(filling) => (Status::Solved, Some(run.puzzle.answer(filling))),
            Ending::NotFound => (Status::NotFound, None),
            Ending::Impossible(_) => (Status::Impossible, None),
        };
        let could_be_stronger = status == Status::NotFound
            && matches!(&finding.detail, Detail::Sampled(report) if !report.was_cut_short())
            && problem.stronger().is_some()
            && run.get(&MODEL) != Strength::Strong;
        let offer = could_be_stronger
            .then(|| Offer::new("Try the strong model", [MODEL.to(Strength::Strong)]));
        let made_by = match finding.finder {
            Finder::Method => nature,
            Finder::Repair | Finder::Presolve(_) => Nature::Classical,
        };
        Self {
            status,
            reason,
            answer,
            score,
            finder: finding.finder,
            made_by,
            offer,
            detail: finding.detail,
        }
    }

    /// That of a run whose time ran out before any job of it could say so.
    #[doc(hidden)]
    pub fn out_of_time(run: &Run) -> Self {
        let finding = Finding::new(None, Finder::Method, Detail::None);
        Self::scored(finding.followed_by(Sequel::TimeRanOut), run, run.method().nature, None)
    }

    /// For the run that stands for a batch, whose own comparison with guessing may be luck.
    #[doc(hidden)]
    pub fn without_control(mut self) -> Self {
        self.reason = self.reason.replace(&split::beside_control(&self.detail), "");
        if let Detail::Sampled(report) = &mut self.detail {
            report.control = None;
        }
        self
    }

    /// The status and the reason as one sentence.
    pub fn verdict(&self) -> String {
        format!("{}: {}.", self.status.label(), self.reason)
    }

    /// What made the result, in a few words.
    #[doc(hidden)]
    pub fn badge(&self) -> &'static str {
        credit::badge(self.finder, self.maker(), self.status != Status::NotFound)
    }

    /// What the finder runs on, in words. A quantum sub-solver shares the credit with its splitter.
    #[doc(hidden)]
    pub fn maker(&self) -> &'static str {
        let is_split = self.sampled().is_some_and(|report| report.subproblems.is_some());
        credit::maker(self.made_by, is_split)
    }

    #[doc(hidden)]
    pub fn grover(&self) -> Option<&GroverReport> {
        if let Detail::Grover(report) = &self.detail { Some(report) } else { None }
    }

    /// The report of a search that had anything to search.
    #[doc(hidden)]
    pub fn search(&self) -> Option<&GroverReport> {
        self.grover().filter(|report| report.has_searched())
    }

    /// The report of Grover's search on an objective.
    #[doc(hidden)]
    pub fn rounds(&self) -> Option<&RoundsReport> {
        if let Detail::Rounds(report) = &self.detail { Some(report) } else { None }
    }

    #[doc(hidden)]
    pub fn dynamics(&self) -> Option<&DynamicsReport> {
        if let Detail::Dynamics(report) = &self.detail { Some(report) } else { None }
    }

    #[doc(hidden)]
    pub fn sampled(&self) -> Option<&SampleReport> {
        if let Detail::Sampled(report) = &self.detail { Some(report) } else { None }
    }

    #[doc(hidden)]
    pub fn replay(&self) -> Option<&Replay> {
        self.sampled()?.replay.as_ref()
    }

    #[doc(hidden)]
    pub fn receipt(&self) -> Option<&Receipt> {
        self.sampled()?.receipt.as_ref()
    }

    /// The answer, or else the lowest state that a sampler met.
    #[doc(hidden)]
    pub fn nearest(&self, puzzle: &Puzzle) -> Option<Answer> {
        let lowest = || Some(puzzle.answer(&self.sampled()?.lowest.as_ref()?.filling));
        self.answer.clone().or_else(lowest)
    }

    /// The last step of its timeline, which starts at 0.
    #[doc(hidden)]
    pub fn last_step(&self) -> u32 {
        match &self.detail {
            Detail::None | Detail::Exact { .. } => 0,
            Detail::Grover(report) => report.last_step(),
            Detail::Rounds(report) => report.last_step(),
            Detail::Sampled(_) => self.replay().map_or(0, |replay| replay.frames.len() as u32 - 1),
            Detail::Dynamics(report) => report.last_step(),
        }
    }
}
