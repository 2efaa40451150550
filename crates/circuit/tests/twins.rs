//! Each fast path against the gate-by-gate simulator.

use proptest::prelude::*;
use qpuzzle_circuit::amplification::{Rotation, counting_circuit, counting_cost};
use qpuzzle_circuit::*;

fn run(mut state: State, gates: &[Gate]) -> State {
    gates.iter().for_each(|gate| state.apply(gate));
    state
}

fn superposition(qubits: usize) -> Vec<Gate> {
    (0..qubits).map(|qubit| Op::H.on(qubit)).collect()
}

/// Flips the sign of each listed state of `qubits` wires.
fn sign_flips(qubits: usize, marked: &[u64]) -> Vec<Gate> {
    let flip = |&state: &u64| {
        let bit = |qubit: usize| state >> (qubits - 1 - qubit) & 1 == 1;
        let z = Op::Z.on(0).when((1..qubits).map(|qubit| Control { qubit, value: bit(qubit) }));
        if bit(0) { vec![z] } else { vec![Op::X.on(0), z, Op::X.on(0)] }
    };
    marked.iter().flat_map(flip).collect()
}

fn classical_gate(wires: usize) -> impl Strategy<Value = Gate> {
    let order = Just((0..wires).collect::<Vec<_>>()).prop_shuffle();
    (order, prop::collection::vec(any::<bool>(), 0..4), any::<bool>()).prop_map(
        |(order, values, z)| {
            let controls =
                order[1..].iter().zip(values).map(|(&qubit, value)| Control { qubit, value });
            (if z { Op::Z } else { Op::X }).on(order[0]).when(controls)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn bit_slicing_finds_the_signs(
        inputs in 1..13_usize,
        compute in prop::collection::vec(classical_gate(14), 0..20),
        flag in 0..14_usize,
    ) {
        let mut gates = compute.clone();
        gates.push(Op::X.on(14).when([Control::on(flag)]));
        gates.extend(compute.into_iter().rev());
        let mut scan = PhaseScan::new(gates.clone(), inputs, 15).unwrap();
        while scan.advance(100).unwrap() < 1.0 {}

        let setup = [superposition(inputs), vec![Op::H.on(14)]].concat();
        let start = run(State::basis(15, 1).unwrap(), &setup);
        let state = run(start, &gates);
        let amplitudes = state.amplitudes();
        let negative = |&input: &u64| amplitudes[(input as usize) << (15 - inputs)].re < 0.0;
        prop_assert_eq!(scan.flipped(), (0..1 << inputs).filter(negative).collect::<Vec<_>>());
    }

    #[test]
    fn three_simulators_agree(
        qubits in 1..8_usize,
        picks in prop::collection::btree_set(0..128_u64, 0..40),
    ) {
        let marked: Vec<u64> = picks.into_iter().filter(|state| state >> qubits == 0).collect();
        let rotation = Rotation { qubits, marked: marked.len() as u64 };
        let iteration = [sign_flips(qubits, &marked), diffuser(qubits)].concat();
        let mut plain = run(State::basis(qubits, 0).unwrap(), &superposition(qubits));
        let mut fast = RealState::uniform(qubits).unwrap();
        for (count, k) in [(1, 1), (2, 3), (7, 10), (1, 11)] {
            plain = (0..count).fold(plain, |state, _| run(state, &iteration));
            let seen = fast.iterate(&marked, count, [0, 1]);
            prop_assert_eq!(&seen[count - 1][..], &fast.amplitudes()[..2]);
            let global_sign = if k % 2 == 0 { 1.0 } else { -1.0 };
            let both = plain.amplitudes().iter().zip(fast.amplitudes());
            for (state, (slow, quick)) in (0..).zip(both) {
                let closed = rotation.amplitudes(k)[usize::from(!marked.contains(&state))];
                prop_assert!((slow * global_sign - quick).norm() < 1e-12);
                prop_assert!((closed - quick).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn the_cost_of_counting_is_that_of_its_circuit(
        bits in 1..7_usize,
        searched in 1..=5_usize,
        oracle in prop::collection::vec(classical_gate(5), 0..12),
    ) {
        let setup = superposition(searched);
        let iteration = [oracle, diffuser(searched)].concat();
        let built = Program {
            wires: vec![String::new(); bits + 5],
            setup: counting_circuit(bits, &setup, &iteration),
            ..Program::default()
        };
        prop_assert_eq!(counting_cost(bits, &setup, &iteration, 5), built.cost());
    }

    #[test]
    fn counting_matches_its_closed_form(marked in prop::collection::btree_set(0..16_u64, 0..16)) {
        let marked: Vec<u64> = marked.into_iter().collect();
        let iteration = [sign_flips(4, &marked), diffuser(4)].concat();
        let circuit = counting_circuit(5, &superposition(4), &iteration);
        let state = run(State::basis(9, 0).unwrap(), &circuit);
        let closed = Rotation { qubits: 4, marked: marked.len() as u64 }.counting_probabilities(5);
        for (simulated, closed) in state.probabilities(5).iter().zip(closed) {
            prop_assert!((simulated - closed).abs() < 1e-9);
        }
    }
}

#[test]
fn a_scan_refuses_dirty_scratch_and_quantum_gates() {
    let copy = vec![Op::X.on(1).when([Control::on(0)])];
    assert_eq!(PhaseScan::new(copy, 1, 3).unwrap().advance(2), Err(NotAPhase::Dirty));
    assert_eq!(PhaseScan::new(vec![Op::H.on(0)], 1, 2).err(), Some(NotAPhase::NotClassical));
}

#[test]
fn only_a_reflection_is_recognised_as_one() {
    for qubits in 0..9 {
        assert!(is_reflection(&diffuser(qubits), qubits));
    }
    for missing in 0..diffuser(3).len() {
        let mut gates = diffuser(3);
        gates.remove(missing);
        assert!(!is_reflection(&gates, 3));
    }
}

#[test]
fn readout_error_flips_each_bit_on_its_own() {
    let mut probabilities = [1.0, 0.0, 0.0, 0.0];
    noise::misread(&mut probabilities, 0.25);
    assert_eq!(probabilities, [9.0, 3.0, 3.0, 1.0].map(|sixteenths| sixteenths / 16.0));
}
