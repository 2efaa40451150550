//! The two simulators of users' circuits against the one that holds every amplitude.

use std::f64::consts::PI;

use num_complex::Complex64;
use proptest::prelude::*;
use qpuzzle_circuit::sliced::Slice;
use qpuzzle_circuit::{Branches, Control, Gate, Move, Op, State};

const WIRES: usize = 6;
const INPUTS: usize = 3;

fn gate() -> impl Strategy<Value = Gate> {
    let angle = || prop_oneof![(-4..4).prop_map(|it| f64::from(it) * PI / 4.0), -3.0..3.0];
    let op = prop_oneof![
        4 => Just(Op::X),
        1 => Just(Op::Z),
        2 => Just(Op::H),
        1 => angle().prop_map(Op::Phase),
        1 => angle().prop_map(Op::Rx),
        1 => angle().prop_map(Op::Ry),
        1 => angle().prop_map(Op::Rz),
    ];
    let order = Just((0..WIRES).collect::<Vec<_>>()).prop_shuffle();
    (op, order, prop::collection::vec(any::<bool>(), 0..3)).prop_map(|(op, order, values)| {
        let controls =
            order[1..].iter().zip(values).map(|(&qubit, value)| Control { qubit, value });
        op.on(order[0]).when(controls)
    })
}

fn inverse(gate: &Gate) -> Gate {
    let op = match gate.op {
        Op::Phase(angle) => Op::Phase(-angle),
        Op::Rx(angle) => Op::Rx(-angle),
        Op::Ry(angle) => Op::Ry(-angle),
        Op::Rz(angle) => Op::Rz(-angle),
        own @ (Op::X | Op::Z | Op::H) => own,
    };
    Gate { op, ..gate.clone() }
}

/// Some gates, a few more, and the first undone. So superpositions open and often close again.
fn conjugation() -> impl Strategy<Value = Vec<Gate>> {
    (prop::collection::vec(gate(), 0..12), prop::collection::vec(gate(), 0..3)).prop_map(
        |(outer, inner)| {
            outer.iter().cloned().chain(inner).chain(outer.iter().rev().map(inverse)).collect()
        },
    )
}

fn plainly(gates: &[Gate], start: usize) -> State {
    let mut state = State::basis(WIRES, start).unwrap();
    gates.iter().for_each(|gate| state.apply(gate));
    state
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(400))]

    #[test]
    fn a_slice_has_each_inputs_bits_and_phase(gates in conjugation()) {
        let mut slice = Slice::new(WIRES, INPUTS, 0..1 << INPUTS);
        Move::joined(&gates, WIRES).iter().for_each(|step| slice.apply(step).unwrap());
        for input in 0..1 << INPUTS {
            let state = plainly(&gates, input << (WIRES - INPUTS));
            for (qubit, value) in (0..WIRES).flat_map(|qubit| [(qubit, false), (qubit, true)]) {
                let is_other = |basis: &usize| (basis >> (WIRES - 1 - qubit) & 1 == 1) != value;
                let other: f64 = (0..1 << WIRES).filter(is_other).map(|it| state.amplitudes()[it].norm_sqr()).sum();
                prop_assert_eq!(slice.holding(&[Control { qubit, value }]).has(input), other < 1e-10);
            }
            if let Some(amplitude) = state.amplitudes().iter().find(|it| it.norm() > 1.0 - 1e-13) {
                let phase = slice.phases().of(input);
                prop_assert!((amplitude - Complex64::cis(phase)).norm() < 1e-6);
                prop_assert!(slice.phases().near(amplitude.arg()).has(input));
                prop_assert!(!slice.phases().near(amplitude.arg() + 1e-4).has(input));
            }
        }
    }

    #[test]
    fn branches_have_every_outcomes_chance(spread in 0..=WIRES, gates in conjugation()) {
        let layer = (0..spread).map(|qubit| Op::H.on(qubit));
        let gates: Vec<Gate> = layer.clone().chain(gates).chain(layer).collect();
        let mut branches = Branches::new(WIRES);
        Move::joined(&gates, WIRES).iter().for_each(|step| branches.apply(step).unwrap());
        let mut surplus = plainly(&gates, 0).probabilities(WIRES);
        branches.outcomes(WIRES).for_each(|it| surplus[it.number] -= it.chance);
        prop_assert!(surplus.iter().all(|chance| chance.abs() < 1e-9));
    }
}

#[test]
fn branches_are_told_apart_by_more_wires_than_a_word_has_bits() {
    // Wire 0 is copied to wire 1 alone, and wire 2 to a hundred others, which crowd it out of a key.
    let copy = |from, to| Op::X.on(to).when([Control::on(from)]);
    let mut gates = vec![Op::H.on(0), Op::H.on(2), copy(0, 1)];
    gates.extend((3..103).map(|wire| copy(2, wire)));
    gates.push(Op::H.on(0));
    let mut branches = Branches::new(103);
    gates.iter().for_each(|gate| branches.apply(&gate.into()).unwrap());
    let chances: Vec<f64> = branches.outcomes(3).map(|it| it.chance).collect();
    assert_eq!(chances.len(), 8);
    assert!(chances.iter().all(|chance| (chance - 0.125).abs() < 1e-12));
}
