//! Random problems, each made as a text beside its own table of values.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use qpuzzle_puzzle::exact::{Counter, FULL_BUDGET, quick_optimum, searcher};
use qpuzzle_puzzle::logic::Logic;
use qpuzzle_puzzle::{Choice, Kind, Problem, Search};

use super::{assert_reads_back, states};

const NAMES: [&str; 6] = ["p", "q", "r", "s", "t", "u"];

/// A text with its value in each of the `states`.
#[derive(Clone, Debug)]
struct Tabled<T> {
    text: String,
    values: Vec<T>,
}

fn column(bit: usize) -> Vec<bool> {
    states(NAMES.len()).map(|bits| bits[bit]).collect()
}

fn formula() -> impl Strategy<Value = Tabled<bool>> {
    let name =
        (0..NAMES.len()).prop_map(|bit| Tabled { text: NAMES[bit].into(), values: column(bit) });
    name.prop_recursive(3, 12, 4, |part| {
        (vec(part, 2..=4), select(vec!["and", "xor", "or", "->", "<->"]), any::<bool>()).prop_map(
            |(parts, operator, is_negated)| {
                let apply = |right: bool, left: bool| match operator {
                    "and" => left & right,
                    "xor" => left ^ right,
                    "or" => left | right,
                    "->" => left <= right,
                    _ => left == right,
                };
                let value =
                    |state: usize| parts.iter().rev().map(|it| it.values[state]).reduce(apply);
                let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
                let sign = if is_negated { "not " } else { "" };
                Tabled {
                    text: format!("{sign}({})", texts.join(&format!(" {operator} "))),
                    values: (0..64).map(|state| value(state) != Some(is_negated)).collect(),
                }
            },
        )
    })
}

/// Terms of up to `degree` bits, with whole weights.
fn polynomial(degree: usize) -> impl Strategy<Value = Tabled<i64>> {
    vec((-7..=7_i64, vec(0..NAMES.len(), 0..=degree)), 1..=8).prop_map(|terms| {
        let spelled = |(weight, bits): &(i64, Vec<usize>)| {
            bits.iter().fold(format!("{weight:+}"), |text, &bit| text + "*" + NAMES[bit])
        };
        let value = |state: Vec<bool>| {
            terms.iter().filter(|(_, bits)| bits.iter().all(|&bit| state[bit])).map(|it| it.0).sum()
        };
        Tabled { text: terms.iter().map(spelled).collect(), values: states(6).map(value).collect() }
    })
}

fn compare(left: i64, relation: &str, right: i64) -> bool {
    match relation {
        "<" => left < right,
        "<=" | "at most" => left <= right,
        ">" => left > right,
        ">=" | "at least" => left >= right,
        _ => left == right,
    }
}

fn comparison() -> impl Strategy<Value = Tabled<bool>> {
    (polynomial(1), select(vec!["<", "<=", "=", ">=", ">"]), polynomial(1)).prop_map(
        |(left, relation, right)| Tabled {
            text: format!("{} {relation} {}", left.text, right.text),
            values: (0..64)
                .map(|at| compare(left.values[at], relation, right.values[at]))
                .collect(),
        },
    )
}

fn count() -> impl Strategy<Value = Tabled<bool>> {
    let items = vec((0..NAMES.len(), any::<bool>()), 1..=5);
    (select(vec!["exactly", "at most", "at least"]), 0..=4_i64, items).prop_map(
        |(relation, number, items)| {
            let item = |&(bit, is_set): &(usize, bool)| {
                format!("{}{}", if is_set { "" } else { "!" }, NAMES[bit])
            };
            let held = |state: Vec<bool>| {
                items.iter().filter(|&&(bit, it)| state[bit] == it).count() as i64
            };
            Tabled {
                text: format!(
                    "{relation} {number} of {}",
                    items.iter().map(item).collect::<Vec<_>>().join(", ")
                ),
                values: states(6).map(|state| compare(held(state), relation, number)).collect(),
            }
        },
    )
}

fn rules(least: usize) -> impl Strategy<Value = Tabled<bool>> {
    vec(prop_oneof![formula().boxed(), comparison().boxed(), count().boxed()], least..=3).prop_map(
        |rules| Tabled {
            text: rules
                .iter()
                .fold("bits: p q r s t u".into(), |text, rule| text + "\nrule: " + &rule.text),
            values: (0..64).map(|state| rules.iter().all(|rule| rule.values[state])).collect(),
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn the_checker_the_rules_and_the_search_agree_with_the_table(table in rules(1)) {
        let logic = Logic::from_text(&table.text).unwrap();
        assert_reads_back(&logic);
        let lowered = logic.rules();
        let mut expected = Vec::new();
        for (bits, &is_kept) in states(6).zip(&table.values) {
            let values: Vec<u8> = bits.iter().map(|&bit| bit.into()).collect();
            prop_assert_eq!(logic.accepts(&bits), is_kept);
            prop_assert_eq!(lowered.rules.iter().all(|it| it.condition.may_hold(&values)), is_kept);
            expected.extend(is_kept.then_some(bits));
        }
        let mut search = searcher(&logic);
        let mut found = Vec::new();
        loop {
            match search.next_before(search.steps() + 1) {
                Search::Found(it) => found.push(logic.answer(&Choice::filling(&lowered.variables, it))),
                Search::Paused => {}
                Search::Exhausted => break,
            }
        }
        found.sort();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn branch_and_bound_finds_and_counts_the_best_states(
        table in rules(0),
        objective in polynomial(2),
        sense in select(vec![("minimise", 1), ("maximise", -1)]),
        scale in select(vec![1.0, 0.1, 1e-7, 1e9]),
    ) {
        let (key, sign) = sense;
        let text = format!("{}\n{key}: {scale} * ({})", table.text, objective.text);
        let logic = Logic::from_text(&text).unwrap();
        assert_reads_back(&logic);
        let energies = || (0..64).filter(|&at| table.values[at]).map(|at| sign * objective.values[at]);
        let lowest = energies().min();
        let count = Counter::new(&logic, FULL_BUDGET).finish();
        prop_assert_eq!(count.solutions, energies().filter(|&it| Some(it) == lowest).count().into());
        prop_assert_eq!(count.lowest_energy.map(|energy| (energy / scale).round() as i64), lowest);
        let state = quick_optimum(&logic.rules())
            .map(|best| best.literals.iter().fold(0, |state, it| 2 * state + usize::from(it.value)));
        prop_assert!(state.is_none_or(|state| table.values[state]));
        prop_assert_eq!(state.map(|state| sign * objective.values[state]), lowest);
    }
}
