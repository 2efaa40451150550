//! The labels that say who made a result.

use qpuzzle_solve::{Finder, Nature, Presolve};

use super::numbers::count;

/// A method's badge.
pub fn nature(nature: Nature) -> &'static str {
    match nature {
        Nature::SimulatedQuantum => "simulated quantum",
        Nature::Classical => "classical",
        Nature::Hardware => "D-Wave hardware",
    }
}

/// The value of `made_by`.
pub fn maker(made_by: Nature, is_split: bool) -> &'static str {
    match made_by {
        Nature::SimulatedQuantum if is_split => "simulated quantum with classical splitting",
        _ => nature(made_by),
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

/// What made a result, in a few words. `maker` says what the finder runs on.
pub(crate) fn badge(finder: Finder, maker: &'static str, has_found: bool) -> &'static str {
    match finder {
        Finder::Method => maker,
        Finder::Repair => "classical repair",
        Finder::Presolve(Presolve::WholeTabu) => "classical tabu search",
        Finder::Presolve(Presolve::Proof) => "classical proof",
        Finder::Presolve(Presolve::NoChoice | Presolve::Start) if has_found => "classical presolve",
        Finder::Presolve(Presolve::NoChoice | Presolve::Start) => "nothing sampled",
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
