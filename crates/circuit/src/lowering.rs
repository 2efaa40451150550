//! Breaks wide gates into Toffolis, borrowing idle qubits and leaving them as they were.
//!
//! The constructions are lemmas 7.2 and 7.3 of "Elementary gates for quantum computation".

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use crate::{Control, Gate, Op};

/// The same gate with closed controls only: two at most on an X, one on an Rz or a phase, and none
/// on any other.
pub(crate) fn to_toffolis(gate: &Gate, width: usize) -> Vec<Gate> {
    let controls: Vec<usize> = gate.controls.iter().map(|control| control.qubit).collect();
    let open = gate.controls.iter().filter(|control| !control.value);
    let flips: Vec<Gate> = open.map(|control| Op::X.on(control.qubit)).collect();
    let mut gates = flips.clone();
    let (op, before, after): (Op, &[Op], &[Op]) = match gate.op {
        op if controls.is_empty() => (op, &[], &[]),
        Op::Z => (Op::X, &[Op::H], &[Op::H]),
        Op::H => (Op::X, &[Op::Ry(FRAC_PI_4)], &[Op::Ry(-FRAC_PI_4)]),
        Op::Rx(angle) => (Op::Rz(angle), &[Op::H], &[Op::H]),
        Op::Ry(angle) => (Op::Rz(angle), &[Op::Rx(FRAC_PI_2)], &[Op::Rx(-FRAC_PI_2)]),
        op @ (Op::X | Op::Rz(_) | Op::Phase(_)) => (op, &[], &[]),
    };
    gates.extend(before.iter().map(|op| op.on(gate.target)));
    under_closed_controls(op, &controls, gate.target, width, &mut gates);
    gates.extend(flips);
    gates.extend(after.iter().map(|op| op.on(gate.target)));
    gates
}

fn under_closed_controls(
    op: Op,
    controls: &[usize],
    target: usize,
    width: usize,
    gates: &mut Vec<Gate>,
) {
    match (op, controls) {
        (Op::X, _) => wide_x(controls, target, width, gates),
        // A NOT between two half turns makes them add up, where they would otherwise cancel.
        (Op::Rz(angle), [_, _, ..]) => {
            for half in [angle / 2.0, -angle / 2.0] {
                gates.push(Op::Rz(half).on(target));
                wide_x(controls, target, width, gates);
            }
        }
        (Op::Phase(angle), [others @ .., last]) if !others.is_empty() => {
            under_closed_controls(Op::Rz(angle), controls, target, width, gates);
            under_closed_controls(Op::Phase(angle / 2.0), others, *last, width, gates);
        }
        _ => gates.push(op.on(target).when(controls.iter().copied().map(Control::on))),
    }
}

fn wide_x(controls: &[usize], target: usize, width: usize, gates: &mut Vec<Gate>) {
    let x = |controls: &[usize], target| {
        Op::X.on(target).when(controls.iter().map(|&c| Control::on(c)))
    };
    let count = controls.len();
    let idle: Vec<usize> = (0..width).filter(|q| *q != target && !controls.contains(q)).collect();
    if count <= 2 {
        gates.push(x(controls, target));
    } else if idle.len() >= count - 2 {
        let rung = |i: usize| x(&[controls[i + 1], idle[i - 1]], idle[i]);
        for _ in 0..2 {
            gates.push(x(&[controls[count - 1], idle[count - 3]], target));
            gates.extend((1..count - 2).rev().map(rung));
            gates.push(x(&controls[..2], idle[0]));
            gates.extend((1..count - 2).map(rung));
        }
    } else {
        let (first, second) = controls.split_at(count.div_ceil(2));
        for _ in 0..2 {
            wide_x(first, idle[0], width, gates);
            wide_x(&[second, &idle[..1]].concat(), target, width, gates);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::State;

    #[test]
    fn lowered_gates_act_alike_on_every_basis_state() {
        for (op, controls, width) in [
            (Op::X, 3, 5),
            (Op::X, 5, 9),
            (Op::Z, 6, 8),
            (Op::Rx(0.7), 1, 2),
            (Op::H, 2, 3),
            (Op::Ry(0.7), 3, 5),
            (Op::Rz(0.7), 2, 3),
            (Op::Phase(0.7), 4, 6),
        ] {
            let gate =
                op.on(0).when((1..=controls).map(|q| Control { qubit: q, value: q % 2 == 0 }));
            let lowered = to_toffolis(&gate, width);
            assert!(lowered.iter().all(|gate| gate.controls.len() <= 2));
            for input in 0..1 << width {
                let mut whole = State::basis(width, input).unwrap();
                let mut pieces = whole.clone();
                whole.apply(&gate);
                lowered.iter().for_each(|gate| pieces.apply(gate));
                let mut pairs = whole.amplitudes().iter().zip(pieces.amplitudes());
                assert!(pairs.all(|(a, b)| (a - b).norm() < 1e-12));
            }
        }
    }
}
