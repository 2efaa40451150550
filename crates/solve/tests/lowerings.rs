//! The oracle, the QUBO and the plain search of any rules, each against brute force.

mod random_rules;

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qpuzzle_circuit::{Control, Op};
use qpuzzle_puzzle::exact::RuleSearch;
use qpuzzle_puzzle::{Problem, Search, Searcher};
use qpuzzle_solve::model::{Model, WEIGHT_A, WEIGHT_B};
use qpuzzle_solve::oracle::{Code, Encoding, Oracle, compile};
use qpuzzle_solve::parameter::Settings;
use qpuzzle_solve::{Refusal, Task};
use random_rules::{Bare, problems};

/// Runs the gates on one input, with the phase qubit at 0, so that a sign shows as a flipped bit.
/// Every other wire must come back as it was.
fn marks(oracle: &Oracle, state: u64) -> bool {
    let inputs = oracle.search_qubits;
    let is_set = |wire| wire < inputs && state >> (inputs - 1 - wire) & 1 == 1;
    let before: Vec<bool> = (0..oracle.wires.len()).map(is_set).collect();
    let mut wires = before.clone();
    for gate in oracle.marking() {
        assert_eq!(gate.op, Op::X);
        let mut qubits: Vec<usize> = gate.qubits().collect();
        qubits.sort_unstable();
        assert!(qubits.windows(2).all(|two| two[0] < two[1]), "{gate:?} has a qubit twice");
        let fires = |control: &Control| wires[control.qubit] == control.value;
        let is_flipped = gate.controls.iter().all(fires);
        wires[gate.target] ^= is_flipped;
    }
    let phase = wires.len() - 1;
    assert_eq!(wires[..phase], before[..phase], "state {state} is left changed or dirty");
    wires[phase]
}

fn model_of(problem: &Bare, [a, b]: [f64; 2]) -> Result<Model, Refusal> {
    let mut settings = Settings::default();
    settings.put(WEIGHT_A.to(a));
    settings.put(WEIGHT_B.to(b));
    Model::of(&Task::new(Arc::new(problem.clone()), settings, 0))
}

/// The ones of each state of so many bits.
fn states(bits: usize) -> impl Iterator<Item = Vec<u32>> {
    let ones = move |state: u32| (0..bits as u32).filter(|bit| state >> bit & 1 == 1).collect();
    (0..1 << bits).map(ones)
}

fn config() -> ProptestConfig {
    ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_oracle_marks_each_solution_once_and_cleans_its_scratch(problem in problems()) {
        let rules = problem.rules();
        for &encoding in Encoding::ALL {
            let code = Code::new(&rules, encoding);
            let oracle = compile(&problem, code.clone(), &rules.rules).assembled(None);
            let mut marked = Vec::new();
            for state in 0..1 << code.qubits() {
                let is_marked = marks(&oracle, state);
                prop_assert_eq!(oracle.failed_checks(state).is_empty(), is_marked);
                marked.extend(is_marked.then(|| problem.values_of(&code.filling(state))));
            }
            let solutions: Vec<_> = problem.solutions().into_iter().map(Some).collect();
            prop_assert_eq!(marked, solutions, "{:?}", encoding);
        }
    }

    #[test]
    fn the_qubo_has_one_state_of_energy_0_for_each_solution(
        problem in problems(),
        weights in [0.25..4.0, 0.25..4.0],
    ) {
        let rules = problem.rules();
        let Model { qubo, legend, .. } = model_of(&problem, weights).unwrap();
        prop_assume!(qubo.variables() <= 14);
        prop_assert_eq!(qubo.variables(), Model::size_of(&rules));
        let mut lowest = Vec::new();
        for ones in states(qubo.variables()) {
            let energy = qubo.energy(&ones);
            if energy.abs() > 1e-9 {
                prop_assert!(energy >= weights[0].min(weights[1]) - 1e-9, "{:?}", ones);
                continue;
            }
            let values = problem.values_of(&legend.filling(&ones));
            let known: Vec<_> = values.iter().flatten().copied().map(Some).collect();
            prop_assert_eq!(legend.ones_of(&known), ones);
            lowest.push(values.unwrap());
        }
        lowest.sort();
        prop_assert_eq!(lowest, problem.solutions());
    }

    #[test]
    fn backtracking_finds_each_solution_once_however_often_it_pauses(problem in problems()) {
        let mut search = RuleSearch::new(problem.rules());
        let mut found: Vec<Vec<u8>> = Vec::new();
        loop {
            match search.next_before(search.steps() + 1) {
                Search::Found(literals) => found.push(literals.iter().map(|it| it.value).collect()),
                Search::Paused => {}
                Search::Exhausted => break,
            }
        }
        prop_assert_eq!(found, problem.solutions());
    }
}
