//! What holds for every kind with every method.

use qpuzzle_core::counting::{FULL_BUDGET, counter};
use qpuzzle_core::input::{self, Input};
use qpuzzle_core::settings::SEED;
use qpuzzle_core::solve::model::Model;
use qpuzzle_core::solve::{Finder, Nature, methods};
use qpuzzle_core::{Error, Format, Outcome, Plan, Puzzle, Run, Status, saved};

use super::cases::{Pair, examples, pairs, puzzles, taken};
use super::variations::varied;

/// A puzzle with an objective has no count, and any sample is an answer.
fn has_a_solution(puzzle: &Puzzle) -> bool {
    counter(puzzle, FULL_BUDGET).ok().is_none_or(|counter| counter.finish().has_solutions())
}

#[test]
fn each_pair_is_solved_or_proved_impossible() {
    for pair in taken(pairs(&puzzles())) {
        let outcome = pair.settled_outcome();
        let puzzle = &pair.run.puzzle;
        let is_solved = outcome.status == Status::Solved;
        assert_eq!(is_solved, has_a_solution(puzzle), "{pair}");
        assert_eq!(is_solved, outcome.answer.is_some(), "{pair}");
        assert!(outcome.answer.iter().all(|answer| puzzle.accepts(answer)), "{pair}");
        assert!(!outcome.reason.is_empty(), "{pair}");
        let is_own = outcome.finder == Finder::Method;
        let nature = if is_own { pair.method.nature } else { Nature::Classical };
        assert_eq!(outcome.made_by, nature, "{pair}");
    }
}

#[test]
fn each_method_solves_each_example_by_itself() {
    for pair in taken(pairs(&examples())) {
        let is_own = |seed| {
            let outcome = pair.with([SEED.to(seed)]).outcome();
            outcome.status == Status::Solved && outcome.finder == Finder::Method
        };
        assert!((0..64).any(is_own), "{pair}");
    }
}

#[test]
fn no_alternative_of_any_choice_gives_a_wrong_answer() {
    for pair in varied(taken(pairs(&examples()))) {
        let Ok(outcome) = pair.attempt() else { continue };
        assert_ne!(outcome.status, Status::Impossible, "{pair}");
        assert!(outcome.answer.iter().all(|answer| pair.run.puzzle.accepts(answer)), "{pair}");
    }
}

#[test]
fn a_pair_with_an_excuse_is_refused_for_that_reason() {
    for pair in pairs(&puzzles()) {
        let Some(excuse) = pair.excuse() else { continue };
        let task = pair.run.settled();
        let heavy = methods::heavy(pair.method, &task);
        let refusal = match pair.is_remote() {
            true => Model::of(&task).err(),
            false => pair.method.prepare(task, heavy).err(),
        };
        let refusal = refusal.unwrap_or_else(|| panic!("{pair} is taken, so drop its excuse"));
        assert!((excuse.is_given_by)(&refusal), "{pair}: {refusal:?}");
        assert_eq!(pair.attempt(), Err(Error::from(refusal)), "{pair}");
    }
}

#[test]
fn the_same_seed_gives_the_same_outcome_which_survives_a_worker() {
    for pair in taken(pairs(&puzzles())) {
        let pair = pair.with([SEED.to(7)]);
        let outcome = pair.outcome();
        assert!(pair.outcome() == outcome, "{pair}");
        let sent = postcard::to_allocvec(&outcome).unwrap();
        assert!(postcard::from_bytes::<Outcome>(&sent).unwrap() == outcome, "{pair}");
        let sent = postcard::to_allocvec(&pair.run).unwrap();
        assert_eq!(postcard::from_bytes::<Run>(&sent).unwrap(), pair.run, "{pair}");
    }
}

/// Everything of an outcome that is not kept only for the figures.
fn result_of(outcome: &Outcome) -> String {
    let Outcome { status, reason, answer, finder, .. } = outcome;
    let lowest = outcome.sampled().map(|report| &report.lowest);
    let oracle_shots = outcome.grover().map(|report| &report.counts);
    let dynamics_shots = outcome.dynamics().map(|report| &report.counts);
    format!("{status:?} {reason} {answer:?} {finder:?} {lowest:?}")
        + &format!("{oracle_shots:?} {dynamics_shots:?}")
}

fn local_pairs(puzzles: &[Puzzle]) -> impl Iterator<Item = Pair> + use<> {
    taken(pairs(puzzles)).into_iter().filter(|pair| !pair.is_remote())
}

#[test]
fn recording_changes_no_result() {
    for pair in local_pairs(&puzzles()) {
        let plan = Plan::new(&pair.run).unwrap();
        let plain = plan.start(7).unwrap().finish().unwrap();
        let recorded = plan.start_recorded(7).unwrap().finish().unwrap();
        assert_eq!(result_of(&plain), result_of(&recorded), "{pair}");
    }
}

#[test]
fn a_job_that_is_given_up_at_once_claims_nothing_for_its_method() {
    for pair in local_pairs(&examples()) {
        let outcome = Plan::new(&pair.run).unwrap().start_recorded(7).unwrap().give_up();
        assert!(outcome.status == Status::NotFound || outcome.finder != Finder::Method, "{pair}");
        assert!(outcome.answer.iter().all(|answer| pair.run.puzzle.accepts(answer)), "{pair}");
    }
}

#[test]
fn a_link_reopens_the_pair() {
    for pair in pairs(&puzzles()) {
        let run = pair.run.with([SEED.to(7)]);
        assert_eq!(Run::from_link(&run.to_link().unwrap()).unwrap().run, run, "{pair}");
    }
}

#[test]
fn a_saved_result_reopens_with_its_credit() {
    for pair in pairs(&puzzles()).into_iter().filter(Pair::is_remote) {
        let Ok(outcome) = pair.attempt() else { continue };
        let Some(receipt) = outcome.receipt() else { continue };
        let text = saved::write(&pair.run, receipt).unwrap();
        let Ok(Input::Result(reopened)) = input::read(&text) else { panic!("{pair} is lost") };
        assert_eq!(result_of(&reopened.outcome), result_of(&outcome), "{pair}");
    }
}

#[test]
fn every_format_that_suits_a_method_is_exported() {
    for pair in taken(pairs(&examples())) {
        for names in Format::ALL {
            let exported = pair.run.export(names.format);
            let size = pair.run.export_size(names.format);
            assert_eq!(size.as_ref().err(), exported.as_ref().err(), "{pair} as {}", names.key);
            if names.format.suits(pair.method) {
                let text = exported.unwrap_or_else(|error| panic!("{pair}: {error}"));
                assert!(!text.is_empty(), "{pair} as {}", names.key);
            } else if names.format.is_circuit() && names.format != Format::Oracle {
                assert!(exported.is_err(), "{pair} has no circuit, yet gives {}", names.key);
            }
        }
    }
}

#[test]
fn a_puzzle_with_no_method_named_gets_one_that_solves_it() {
    for puzzle in examples() {
        assert_eq!(Run::new(puzzle.clone()).solve().unwrap().status, Status::Solved, "{puzzle:?}");
    }
}
