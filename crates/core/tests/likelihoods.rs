//! How likely each digit, bit or placement is at a step, against the formula for the whole state.

mod common;

use qpuzzle_core::solve::report::Likelihood;

use common::{assert_near, reference, solve};

fn of_search(puzzle: &str, settings: &str, step: u32) -> Vec<Likelihood> {
    solve(puzzle, settings).grover().unwrap().likelihoods(step)
}

fn success(states: f64, iterations: u32) -> f64 {
    let theta = states.sqrt().recip().asin();
    (f64::from(2 * iterations + 1) * theta).sin().powi(2)
}

#[test]
fn a_digit_is_as_likely_as_the_fillings_that_hold_it() {
    // The one solution of 16 fillings has 1 and 2 in the first two cells.
    for settings in ["", "full-state=true"] {
        for step in 0..=7 {
            let solution = success(16.0, step / 2);
            let other = (1.0 - solution) / 15.0;
            let likelihoods = of_search("4x4-2", settings, step);
            assert_eq!(likelihoods.len(), 2 * 4);
            for Likelihood { choice, probability } in likelihoods {
                let is_right = usize::from(choice.value) == choice.variable.cells[0] + 1;
                let expected = if is_right { solution + 3.0 * other } else { 4.0 * other };
                assert_near(probability, expected, 1e-9);
            }
        }
    }
}

#[test]
fn a_spare_code_is_no_digit() {
    // Beside the 1, three digits share two qubits.
    let mut likelihoods = of_search("1... .... .... ....", "solver=grover encoding=pruned", 0);
    likelihoods.retain(|it| it.choice.variable.cells == [1]);
    let digits: Vec<u8> = likelihoods.iter().map(|it| it.choice.value).collect();
    assert_eq!(digits, [2, 3, 4]);
    likelihoods.iter().for_each(|it| assert_near(it.probability, 0.25, 1e-9));
}

#[test]
fn a_readout_error_shows_only_at_the_measurement() {
    let solution = success(8.0, 2);
    let right = solution + 3.0 * (1.0 - solution) / 7.0;
    let read_right = 0.9 * right + 0.1 * (1.0 - right);
    for (step, chance) in [(4, right), (5, read_right)] {
        let likelihoods = of_search("marked: 110", "readout-error=0.1", step);
        assert_eq!(likelihoods.len(), 3);
        for (found, expected) in likelihoods.iter().zip([chance, chance, 1.0 - chance]) {
            assert_near(found.probability, expected, 1e-9);
        }
    }
}

#[test]
fn the_branch_that_duality_keeps_is_certain_of_the_solution() {
    let likelihoods = of_search("marked: 110", "solver=duality", 2);
    for (found, expected) in likelihoods.iter().zip([1.0, 1.0, 0.0]) {
        assert_near(found.probability, expected, 1e-9);
    }
}

#[test]
fn an_anneal_starts_undecided_and_ends_on_the_pieces_of_the_tiling() {
    let outcome = solve("tiny-3", "anneal-time=20");
    let report = outcome.dynamics().unwrap();
    report.likelihoods(0).iter().for_each(|it| assert_near(it.probability, 0.5, 1e-9));

    let failure = 1.0 - reference()["dynamics"][0]["anneal_success"]["20"].as_f64().unwrap();
    let at_end = report.likelihoods(outcome.last_step());
    assert_eq!(at_end.len(), 3);
    for (found, laid) in at_end.iter().zip([1.0, 0.0, 1.0]) {
        assert_near(found.probability, laid, failure + 1e-4);
    }
}
