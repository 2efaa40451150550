//! A method that has the parameter `split` works under every split that it offers.

use qpuzzle_core::settings::SEED;
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::{MAX_STEPS, NO_WHOLE_TABU, SPLIT, SUB_SIZE};
use qpuzzle_core::solve::{Finder, Method, Refusal, methods};
use qpuzzle_core::{Error, Status};

use super::cases::{Pair, examples, pairs, pairs_of, puzzles, taken};

fn can_split(method: &Method) -> bool {
    method.usages().any(|usage| *usage.declaration == SPLIT.declaration)
}

fn splits() -> impl Iterator<Item = Splitting> {
    Splitting::ALL.iter().copied().filter(|&split| split != Splitting::None)
}

fn offers(pair: &Pair, split: Splitting) -> bool {
    let offered = pair.run.offered();
    let control = offered.iter().find(|offered| *offered.declaration == SPLIT.declaration);
    control.is_some_and(|control| control.alternatives.iter().any(|it| it.id == split as u16))
}

/// Small parts, with nothing but the method to solve them.
fn under(pair: &Pair, split: Splitting) -> Pair {
    let rounds = MAX_STEPS.to(Some(30));
    let parts = [SPLIT.to(Some(split)), SUB_SIZE.to(Some(6)), NO_WHOLE_TABU.to(true), rounds];
    let run = pair.run.with(parts);
    Pair { method: run.method(), run }
}

/// Each method that is no sampler, as the sub-solver of each split of each kind's example.
pub fn split_forms() -> Vec<Pair> {
    let whole = taken(pairs(&examples()));
    let split = whole.iter().flat_map(|pair| splits().map(|split| under(pair, split)));
    split.filter(|pair| methods::is_split_form(pair.method)).collect()
}

#[test]
fn a_split_that_is_offered_solves_and_any_other_is_refused_or_ignored() {
    for method in methods::ALL.iter().filter(|method| can_split(method)) {
        for whole in taken(pairs_of(method, &examples())) {
            for split in splits() {
                let pair = under(&whole, split);
                if !offers(&whole, split) {
                    if methods::is_split_form(pair.method) {
                        assert!(pair.outcome().sampled().is_some(), "{pair}");
                        continue;
                    }
                    // A method that is no sampler ignores a split that it cannot do.
                    if pair.run.ignored_among(&[&SPLIT.declaration]).len() == 1 {
                        assert!(pair.outcome() == whole.outcome(), "{pair}");
                        continue;
                    }
                    let refusal = Error::from(Refusal::NoNeighbourhood);
                    assert_eq!(pair.attempt(), Err(refusal), "{pair}");
                    continue;
                }
                let outcome = pair.settled_outcome();
                assert!(pair.run.puzzle.accepts(outcome.answer.as_ref().unwrap()), "{pair}");
                assert!(outcome.sampled().unwrap().subproblems.is_some(), "{pair}");
                assert!(pair.outcome() == pair.outcome(), "{pair}");
            }
        }
    }
}

#[test]
fn under_each_split_the_method_itself_solves_some_puzzle() {
    for method in methods::ALL.iter().filter(|method| can_split(method)) {
        for split in splits() {
            let is_own = |pair: &Pair, seed| {
                let outcome = under(pair, split).with([SEED.to(seed)]).outcome();
                let parts = outcome.sampled().and_then(|report| report.subproblems);
                outcome.status == Status::Solved
                    && outcome.finder == Finder::Method
                    && parts > Some(0)
            };
            let mut pairs = taken(pairs_of(method, &puzzles()));
            pairs.retain(|pair| offers(pair, split));
            let has_one = pairs.iter().any(|pair| (0..8).any(|seed| is_own(pair, seed)));
            assert!(has_one, "{} under {split:?}", method.key);
        }
    }
}
