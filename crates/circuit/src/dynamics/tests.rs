//! The fast kernels against gates and plain sums, at sizes that end on every kind of pass.

use std::f64::consts::FRAC_PI_2;

use fearless_simd::{Level, dispatch};

use super::mixer::{Unitary, mix_plainly, mix_row};
use super::*;
use crate::{Control, Op, State};

const CONSTANT: f64 = 2.5;
const SIZES: std::ops::RangeInclusive<usize> = 0..=14;

fn matrix(qubits: usize, weight: impl Fn(f64) -> f64) -> Vec<Vec<f64>> {
    let entry = |a: usize, b: usize| weight(libm::sin((1 + a * a + 31 * b) as f64));
    (0..qubits).map(|a| (0..qubits).map(|b| entry(a, b)).collect()).collect()
}

fn real_matrix(qubits: usize) -> Vec<Vec<f64>> {
    matrix(qubits, |weight| weight)
}

fn whole_matrix(qubits: usize) -> Vec<Vec<f64>> {
    matrix(qubits, |weight| weight.round())
}

fn is_one(state: usize, qubit: usize, qubits: usize) -> bool {
    state >> (qubits - 1 - qubit) & 1 == 1
}

fn energies(matrix: &[Vec<f64>]) -> Vec<f64> {
    let qubits = matrix.len();
    let energy = |state: usize| {
        let ones = |from: usize| (from..qubits).filter(move |&qubit| is_one(state, qubit, qubits));
        CONSTANT + ones(0).flat_map(|a| ones(a).map(move |b| matrix[a][b])).sum::<f64>()
    };
    (0..1 << qubits).map(energy).collect()
}

fn by_gates(matrix: &[Vec<f64>], layers: &[[f64; 2]]) -> Vec<f64> {
    let qubits = matrix.len();
    let mut state = State::basis(qubits, 0).unwrap();
    (0..qubits).for_each(|qubit| state.apply(&Op::H.on(qubit)));
    for &[gamma, beta] in layers {
        for (a, row) in matrix.iter().enumerate() {
            for (b, weight) in row.iter().enumerate().skip(a) {
                let control = (a != b).then_some(Control::on(a));
                state.apply(&Op::Phase(-gamma * weight).on(b).when(control));
            }
        }
        (0..qubits).for_each(|qubit| state.apply(&Op::Rx(2.0 * beta).on(qubit)));
    }
    state.probabilities(qubits)
}

#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f64>, expected: &[f64]) {
    let found: Vec<f64> = found.into_iter().collect();
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
    }
}

#[test]
fn every_way_to_apply_a_layer_agrees_with_the_gates() {
    // The second layer's cosine is next to nothing.
    let layers = [[0.3, -0.5], [0.7, FRAC_PI_2], [-0.2, 2.1]];
    for qubits in SIZES {
        let matrix = whole_matrix(qubits);
        let cost = Diagonal::new(CONSTANT, &matrix);
        let table = LevelTable::of(&cost).unwrap().unwrap();
        let [mut fused, mut apart, mut looked_up] =
            [(); 3].map(|()| Wave::new(qubits, Start::Uniform).unwrap());
        for [gamma, beta] in layers {
            fused.evolve(&cost, gamma, beta);
            apart.turn_phases(&cost, gamma);
            (0..qubits).for_each(|bit| apart.mix_one(Turn { bit: 1 << bit, blockers: 0 }, beta));
            table.turn_phases(&mut looked_up, gamma);
            looked_up.mix(beta);
        }
        let expected = by_gates(&matrix, &layers);
        for wave in [fused, apart, looked_up] {
            assert_close(wave.probabilities(), &expected);
        }
    }
}

#[test]
fn a_quarter_turn_of_many_qubits_keeps_the_norm() {
    // It flips every qubit, and cos^21 of it would underflow.
    let cost = Diagonal::new(CONSTANT, &whole_matrix(21));
    let mut wave = Wave::new(21, Start::AllZeros).unwrap();
    wave.evolve(&cost, 0.3, FRAC_PI_2);
    assert_close([wave.chance_of((1 << 21) - 1..1 << 21)], &[1.0]);
}

#[test]
fn the_mixer_gives_the_same_bits_at_every_width() {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(best.as_avx2().map(Level::Avx2));
    let rotation = Unitary::by(0.4);
    for states in SIZES.map(|qubits| 1 << qubits) {
        let start: Vec<f64> = (0..states).map(|state| libm::sin(state as f64 + 1.0)).collect();
        let mut expected = start.clone();
        mix_plainly(&mut expected, rotation);
        for &level in &levels {
            let mut plane = start.clone();
            for first in (0..states).step_by(ROW) {
                dispatch!(level, simd => mix_row(simd, &mut plane, states, first, rotation));
            }
            assert!(plane == expected, "{states} states at {level:?}");
        }
    }
}

#[test]
fn a_census_agrees_with_plain_sums() {
    let layer @ [gamma, beta] = [0.6, -0.4];
    for qubits in SIZES {
        let matrix = real_matrix(qubits);
        let cost = Diagonal::new(CONSTANT, &matrix);
        let mut wave = Wave::new(qubits, Start::Uniform).unwrap();
        wave.evolve(&cost, gamma, beta);
        let census = Census::of(&wave, &cost);

        let mut chances = by_gates(&matrix, &[layer]);
        let mean: f64 = chances.iter().zip(energies(&matrix)).map(|(p, energy)| p * energy).sum();
        assert_close([census.mean_energy, wave.mean_energy(&cost)], &[mean, mean]);
        let marginal = |qubit: usize| {
            let states = (0..chances.len()).filter(|&state| is_one(state, qubit, qubits));
            states.map(|state| chances[state]).sum::<f64>()
        };
        assert_close((0..qubits).map(marginal), &census.marginals);
        let likeliest: Vec<f64> = census.likeliest.iter().map(|each| chances[each.state]).collect();
        chances.sort_by(|a, b| b.total_cmp(a));
        chances.truncate(8);
        assert_close(likeliest, &chances);
    }
}

#[test]
fn a_point_finds_the_state_that_the_running_sum_gives_it() {
    for qubits in SIZES {
        let matrix = real_matrix(qubits);
        let mut wave = Wave::new(qubits, Start::Uniform).unwrap();
        wave.evolve(&Diagonal::new(CONSTANT, &matrix), 0.6, -0.4);
        let mut total = 0.0;
        let middle = |chance: f64| {
            total += chance;
            total - chance / 2.0
        };
        let points: Vec<f64> = wave.probabilities().map(middle).step_by(3).collect();
        assert_eq!(wave.states_at(&points), (0..1 << qubits).step_by(3).collect::<Vec<u64>>());

        // Not even a point past the total finds a state that cannot be measured.
        wave.restart(Start::AllZeros);
        assert_eq!(wave.states_at(&[0.0, 0.5, 1.0]), [0; 3]);
    }
}

#[test]
fn the_lowest_states_are_found_beside_a_huge_constant() {
    for qubits in SIZES {
        let matrix = whole_matrix(qubits);
        let energies = energies(&matrix);
        let lowest = energies.iter().copied().fold(f64::INFINITY, f64::min);
        let expected = (0..energies.len()).filter(|&state| energies[state] == lowest);
        let mut found = Vec::new();
        Diagonal::new(1e20, &matrix).each_lowest(0.5, &mut |state| found.push(state));
        assert_eq!(found, expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_cost_with_a_level_for_each_state_gets_no_table() {
    assert!(LevelTable::of(&Diagonal::new(0.0, &real_matrix(14))).unwrap().is_none());
}
