//! A method reads the parameters that it offers, and no others.

use qpuzzle_core::Run;
use qpuzzle_core::settings::{self, OF_EVERY_RUN};
use qpuzzle_core::solve::methods;
use qpuzzle_core::solve::parameter::Declaration;

use super::cases::{Pair, examples, pairs, pairs_of, presets_within, puzzles, taken};
use super::variations::{trials, varied};

/// Some parameters matter only past the size at which a simulator takes a shortcut.
const LARGER_BITS: usize = 20;

fn is_offered(pair: &Pair, declaration: &Declaration) -> bool {
    pair.run.offered().iter().any(|offered| offered.declaration == declaration)
}

/// A refusal counts as an effect.
fn has_an_effect(pair: &Pair, declaration: &'static Declaration) -> bool {
    let mut changed = trials(declaration).into_iter().map(|setting| pair.with([setting]));
    changed.any(|changed| is_offered(&changed, declaration) && changed.attempt() != pair.attempt())
}

#[test]
fn each_parameter_of_a_method_changes_some_run() {
    let larger = presets_within(LARGER_BITS);
    for method in methods::ALL {
        let mut pairs = varied(taken(pairs_of(method, &puzzles())));
        pairs.extend(taken(pairs_of(method, &larger)));
        for declaration in method.usages().map(|usage| usage.declaration) {
            let is_read = pairs.iter().any(|pair| has_an_effect(pair, declaration));
            assert!(is_read, "{} does not read {}", method.key, declaration.key);
        }
    }
}

#[test]
fn a_parameter_that_is_not_offered_is_called_ignored_and_changes_nothing() {
    for pair in taken(pairs(&examples())) {
        let mut changed = pair.clone();
        let mut idle = Vec::new();
        for declaration in settings::all().into_iter().filter(|it| !OF_EVERY_RUN.contains(it)) {
            let with_it = changed.with(trials(declaration).pop());
            if !is_offered(&with_it, declaration) {
                changed = with_it;
                idle.push(declaration);
            }
        }
        assert_eq!(changed.run.ignored_among(&idle), idle, "{changed}");
        assert!(changed.outcome() == pair.outcome(), "{changed}");
    }
}

#[test]
fn each_value_survives_its_spelling_and_a_link() {
    let puzzle = examples().into_iter().find(|puzzle| !puzzle.to_text().is_empty()).unwrap();
    let run = pairs(&[puzzle]).remove(0).run;
    for setting in settings::all().into_iter().flat_map(trials) {
        let spelled = settings::spell(&setting).unwrap();
        let changed = run.with([setting]);
        let mut by_name = run.clone();
        by_name.set(spelled.key, &spelled.value).unwrap();
        assert_eq!(by_name, changed);
        assert_eq!(Run::from_link(&changed.to_link().unwrap()).unwrap().run, changed);
    }
}
