//! The labels that say who made a result.

use qpuzzle_solve::{Finder, Nature, Presolve};

use super::numbers::count;

pub(crate) const NOTHING_SAMPLED: &str = "nothing sampled";

/// The value of `made_by`, and a method's badge.
pub fn nature(nature: Nature) -> &'static str {
    match nature {
        Nature::SimulatedQuantum => "simulated quantum",
        Nature::Classical => "classical",
        Nature::Hardware => "D-Wave hardware",
    }
}

/// The value of `found_by`.
pub fn key(finder: Finder) -> &'static str {
    match finder {
        Finder::Method => "method",
        Finder::Repair => "repair",
        Finder::Presolve(_) => "presolve",
    }
}

/// The badge of a result that is not the method's own.
pub(crate) fn helper(finder: Finder) -> &'static str {
    match finder {
        Finder::Method => "the solver",
        Finder::Repair => "classical repair",
        Finder::Presolve(Presolve::NoChoice | Presolve::Start) => "classical presolve",
        Finder::Presolve(Presolve::WholeTabu) => "classical tabu search",
        Finder::Presolve(Presolve::Proof) => "classical proof",
    }
}

/// The valid runs of a batch that are not the method's own, if there are any.
pub fn helped(repaired: usize, presolved: usize) -> Option<String> {
    let mut parts = Vec::new();
    if repaired > 0 {
        parts.push(format!("{} that needed a classical repair", count(repaired, "run")));
    }
    if presolved > 0 {
        let runs = count(presolved, "run");
        parts.push(format!("{runs} solved by the classical work around the solver"));
    }
    (!parts.is_empty()).then(|| parts.join(", and "))
}
