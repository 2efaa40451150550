//! Verdicts on a problem with an objective: the value first, then what is proved about it.

use qpuzzle_puzzle::{Problem, Sense};
use qpuzzle_solve::report::Detail;
use qpuzzle_solve::{Ending, Finding, Sequel};

use super::numbers::{count, energy};
use super::verdict;
use crate::score::{Breach, Optimality, Score, Scorer};

const RAISE_THE_PENALTY: &str = "so the penalty is too low";

pub(crate) fn solved(finding: &Finding, problem: &dyn Problem, score: &Score) -> String {
    let value = format!("the {} is {}", score.name, energy(score.value));
    let best = score.sense.superlative();
    let Detail::Exact { moves } = finding.detail else {
        let standing = match score.optimality {
            Optimality::Best => format!("which a classical check proves to be the {best}"),
            Optimality::Behind(better) => format!("but a classical check finds {}", energy(better)),
            Optimality::Unknown => unproved(score.sense),
        };
        return format!("{value}, {standing}; {}", verdict::reason(finding, problem));
    };
    let steps = count(moves, "step");
    if score.is_optimal() && finding.sequel == Some(Sequel::NoneIsBetter) {
        return format!("{value}, the {best} there is; classical branch and bound took {steps}");
    }
    let limit = if finding.sequel == Some(Sequel::TimeRanOut) { "time limit" } else { "budget" };
    format!("{value}, {}; the exact search’s {limit} ran out after {steps}", standing(score))
}

/// What is known of a value, as a clause that follows it.
pub fn standing(score: &Score) -> String {
    match score.optimality {
        Optimality::Best => format!("which is proved to be the {}", score.sense.superlative()),
        Optimality::Behind(better) => format!("but {} can be reached", energy(better)),
        Optimality::Unknown => unproved(score.sense),
    }
}

/// A batch's best value, such as `Highest cut`.
pub fn heading(score: &Score) -> String {
    let best = match score.sense {
        Sense::Minimise => "Lowest",
        Sense::Maximise => "Highest",
    };
    format!("{best} {}", score.name)
}

/// Whether a value is proved to be the best, in a table's few words.
pub fn proof(score: &Score) -> String {
    match score.optimality {
        Optimality::Best => "yes, by a classical exact search".into(),
        Optimality::Behind(better) => format!("no: an exact search finds {}", energy(better)),
        Optimality::Unknown => "no: a better one may exist".into(),
    }
}

fn unproved(sense: Sense) -> String {
    format!("which is not proved to be the {}", sense.superlative())
}

/// Says so where the QUBO has led a method to break a rule.
pub(crate) fn unsolved(finding: &Finding, problem: &dyn Problem, scorer: &Scorer) -> String {
    let lowest = match (&finding.ending, &finding.detail) {
        (Ending::NotFound, Detail::Sampled(report)) => report.lowest.as_ref(),
        (Ending::NotFound, Detail::Dynamics(report)) if report.solutions.is_empty() => {
            return format!("every state of the lowest energy breaks a rule, {RAISE_THE_PENALTY}");
        }
        _ => None,
    };
    let reason = verdict::reason(finding, problem);
    match lowest.and_then(|lowest| scorer.breach(&lowest.filling, lowest.energy)) {
        None => reason,
        Some(Breach { rule, pays: false }) => {
            format!("the lowest state that was met breaks the rule “{rule}”; {reason}")
        }
        Some(Breach { rule, pays: true }) => format!(
            "the lowest state breaks the rule “{rule}”, and no answer has less energy, \
             {RAISE_THE_PENALTY}; {reason}"
        ),
    }
}
