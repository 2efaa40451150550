//! With default settings, the classical samplers solve an objective of many variables.

mod common;

use common::*;

/// A cubic lattice of 1,000 spins with signs that one hidden state satisfies, so the lowest energy
/// is minus its number of couplers.
#[test]
fn every_sampler_finds_a_planted_state() {
    let hidden = |spin: u32| if (spin * spin / 7 + spin / 3).is_multiple_of(2) { 1 } else { -1 };
    let mut model = String::from("# vartype=SPIN\n");
    for spin in 0..1000 {
        for stride in [1, 10, 100] {
            let other = (spin + stride) % 1000;
            model += &format!("{spin} {other} {}\n", -hidden(spin) * hidden(other));
        }
    }
    for solver in ["tabu", "sa", "sqa"] {
        let outcome = solve(&model, &format!("solver={solver} seed=1"));
        assert_eq!(outcome.sampled().unwrap().lowest.as_ref().unwrap().energy, -3000.0, "{solver}");
    }
}

/// A grid on a torus with even sides is bipartite, so every edge can be cut.
fn torus(side: usize, weight: impl Fn(usize) -> usize) -> String {
    let mut text = format!("{} {}\n", side * side, 2 * side * side);
    for node in 0..side * side {
        let [row, column] = [node / side, node % side];
        for other in [row * side + (column + 1) % side, (row + 1) % side * side + column] {
            text += &format!("{} {} {}\n", node + 1, other + 1, weight(node));
        }
    }
    text
}

#[test]
fn a_large_cut_is_annealed_by_default_and_proved_if_it_meets_the_bound() {
    // Equal weights are cooled 64 states at a time, and others one at a time.
    for (graph, total) in [(torus(20, |_| 1), 800.0), (torus(20, |node| 2 + node % 2), 2000.0)] {
        let run = run(&graph, "");
        assert_eq!(run.method().key, "sa");
        let score = run.solve().unwrap().score.unwrap();
        assert_eq!((score.value, score.is_optimal()), (total, true));
    }
    assert_eq!(run(&torus(4, |_| 1), "").method().key, "tabu");
}

#[test]
fn sweeps_make_a_run_one_cooling_of_that_length() {
    let outcome = solve(&torus(20, |_| 1), "sweeps=150");
    let report = outcome.sampled().unwrap();
    assert_eq!((report.steps, report.step_name.as_str()), (150, "sweep"));
    let frames = &outcome.replay().unwrap().frames;
    let temperatures: Vec<f64> = frames.iter().map(|it| it.state.temperature.unwrap()).collect();
    assert!(temperatures.is_sorted_by(|hotter, colder| hotter >= colder));
    assert!(temperatures[0] > 5.0 * temperatures[temperatures.len() - 1]);
}

#[test]
fn sweeps_cool_a_puzzle_too_and_stop_at_its_solution() {
    let outcome = solve("4x4-empty", "solver=sa sweeps=100000");
    assert!(outcome.answer.is_some());
    assert!(outcome.sampled().unwrap().steps < 100_000);
}

/// Every flip of a domain wall on a ring is free, which can drive a fixed order round in circles.
#[test]
fn one_cooling_settles_a_ring() {
    let ring: String = (1..=300).map(|node| format!("{node} {} 1\n", node % 300 + 1)).collect();
    let cut = solve(&format!("300 300\n{ring}"), "sweeps=20000").score.unwrap().value;
    assert!(cut >= 296.0, "{cut}");
}
