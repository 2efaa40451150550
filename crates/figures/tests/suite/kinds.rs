//! What holds for every kind, whatever the method. Brute force is the judge.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use qpuzzle_core::puzzles::exact::RuleSearch;
use qpuzzle_core::puzzles::{Choice, Literal, Rules, Search, Searcher};
use qpuzzle_core::solve::model::{MODEL, Model, Strength};
use qpuzzle_core::{PRESETS, Puzzle, Run};

use super::cases::{CHEAP_BITS, bits_of, examples, puzzles};

/// Answers, each in its debug form, so that those of different lowerings can be compared.
type Answers = BTreeSet<String>;

fn assignments(rules: &Rules) -> Vec<Vec<u8>> {
    let mut all = vec![Vec::new()];
    for variable in &rules.variables {
        let longer = |start: &Vec<u8>| -> Vec<Vec<u8>> {
            variable.domain.values().map(|value| [&start[..], &[value]].concat()).collect()
        };
        all = all.iter().flat_map(longer).collect();
    }
    all
}

fn filling(rules: &Rules, values: &[u8]) -> Vec<Choice> {
    let literals = values.iter().enumerate().map(|(at, &value)| Literal::new(at, value));
    Choice::filling(&rules.variables, literals)
}

fn spelled(puzzle: &Puzzle, filling: &[Choice]) -> String {
    format!("{:?}", puzzle.answer(filling))
}

fn accepted(puzzle: &Puzzle) -> Answers {
    let rules = puzzle.problem().rules();
    let mut answers = Answers::new();
    for filling in assignments(&rules).iter().map(|values| filling(&rules, values)) {
        let is_accepted = puzzle.accepts(&puzzle.answer(&filling));
        assert_eq!(puzzle.problem().is_solution(&filling), is_accepted, "{filling:?}");
        answers.extend(is_accepted.then(|| spelled(puzzle, &filling)));
    }
    answers
}

fn keeping(rules: &Rules, puzzle: &Puzzle) -> Answers {
    let mut all = assignments(rules);
    all.retain(|values| rules.rules.iter().all(|rule| rule.condition.may_hold(values)));
    all.iter().map(|values| spelled(puzzle, &filling(rules, values))).collect()
}

fn found_by(mut searcher: Box<dyn Searcher>, puzzle: &Puzzle) -> Answers {
    let variables = puzzle.problem().rules().variables;
    let mut answers = Answers::new();
    while let Search::Found(literals) = searcher.next_before(u64::MAX) {
        let is_new = answers.insert(spelled(puzzle, &Choice::filling(&variables, literals)));
        assert!(is_new, "a solution of {puzzle:?} came twice");
    }
    answers
}

#[test]
fn each_example_is_small_solvable_and_read_as_its_own_kind() {
    let examples = examples();
    let kinds: HashSet<_> = examples.iter().map(discriminant).collect();
    assert_eq!(kinds.len(), examples.len(), "one kind takes another's example");
    for puzzle in examples {
        assert!(bits_of(&puzzle) <= CHEAP_BITS, "{puzzle:?} is too large for this suite");
        assert!(!accepted(&puzzle).is_empty(), "{puzzle:?}");
    }
}

#[test]
fn text_reads_back_as_the_same_puzzle() {
    let presets = PRESETS.iter().map(|preset| preset.run().unwrap().puzzle);
    for puzzle in presets.chain(examples()) {
        let text = puzzle.to_text();
        if !matches!(puzzle, Puzzle::Model(_)) {
            assert_eq!(text.parse(), Ok(puzzle));
        }
    }
}

#[test]
fn every_lowering_has_exactly_the_checkers_solutions() {
    for puzzle in puzzles() {
        let problem = puzzle.problem();
        let solutions = accepted(&puzzle);
        if problem.obstacle().is_some() {
            assert!(solutions.is_empty(), "{puzzle:?}");
            continue;
        }
        assert_eq!(keeping(&problem.rules(), &puzzle), solutions, "rules of {puzzle:?}");
        if let Some(rules) = problem.oracle_rules() {
            assert_eq!(rules.variables, problem.rules().variables, "{puzzle:?}");
            assert_eq!(keeping(&rules, &puzzle), solutions, "oracle rules of {puzzle:?}");
        }
        if let Some(stronger) = problem.stronger() {
            let rules = stronger.stronger_rules();
            assert_eq!(keeping(&rules, &puzzle), solutions, "stronger rules of {puzzle:?}");
        }
    }
}

#[test]
fn a_kinds_own_search_agrees_with_plain_backtracking() {
    for puzzle in puzzles() {
        let plain = found_by(Box::new(RuleSearch::new(puzzle.problem().rules())), &puzzle);
        assert_eq!(plain, accepted(&puzzle), "{puzzle:?}");
        if let Some(own) = puzzle.problem().own_searcher() {
            assert_eq!(found_by(own, &puzzle), plain, "{puzzle:?}");
        }
    }
}

#[test]
fn the_size_of_a_model_is_known_without_building_it() {
    for puzzle in puzzles() {
        let run = Run::new(puzzle);
        let built = |run: &Run| Some(Model::of(&run.task()).ok()?.qubo.variables());
        let problem = run.puzzle.problem();
        assert!(built(&run).is_none_or(|size| size == Model::size_of(&problem.rules())), "{run:?}");
        if let Some(stronger) = problem.stronger() {
            let size = Model::size_of(&stronger.stronger_rules());
            assert_eq!(built(&run.with([MODEL.to(Strength::Strong)])), Some(size), "{run:?}");
        }
    }
}

#[test]
fn variables_have_names_of_their_own_and_answers_have_words() {
    for puzzle in examples() {
        let problem = puzzle.problem();
        let variables = problem.rules().variables;
        let names: BTreeSet<_> = variables.iter().map(|it| problem.name_of(it)).collect();
        assert_eq!(names.len(), variables.len(), "{names:?}");
        let answer = Run::new(puzzle.clone()).solve().unwrap().answer.unwrap();
        assert!(!puzzle.lines(&answer).is_empty(), "{puzzle:?}");
        assert!(!puzzle.sketch(&answer).is_empty(), "{puzzle:?}");
        let json = puzzle.json(&answer);
        assert!(json.as_object().is_some_and(|keys| !keys.is_empty()), "{puzzle:?}");
    }
}

#[test]
fn an_answer_of_another_kind_is_not_accepted() {
    for solved in examples() {
        let answer = Run::new(solved.clone()).solve().unwrap().answer.unwrap();
        for puzzle in examples() {
            assert_eq!(puzzle.accepts(&answer), puzzle == solved, "{puzzle:?}");
        }
    }
}
