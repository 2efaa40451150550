//! Breaks wide gates into Toffolis, borrowing idle qubits and leaving them as they were.
//!
//! The constructions are lemmas 7.2 and 7.3 of "Elementary gates for quantum computation".

use crate::{Control, Gate, Op};

/// The same gate with closed controls only: two at most on an X, none on a Z.
pub(crate) fn to_toffolis(gate: &Gate, width: usize) -> Vec<Gate> {
    let controls: Vec<usize> = gate.controls.iter().map(|control| control.qubit).collect();
    let mut basis_change: Vec<Gate> =
        gate.controls.iter().filter(|c| !c.value).map(|c| Op::X.on(c.qubit)).collect();
    let op = match gate.op {
        Op::Z if !controls.is_empty() => Op::X,
        Op::Rx(angle) if !controls.is_empty() => Op::Rz(angle),
        op => op,
    };
    basis_change.extend((op != gate.op).then(|| Op::H.on(gate.target)));

    let mut gates = basis_change.clone();
    match op {
        Op::X => wide_x(&controls, gate.target, width, &mut gates),
        _ => gates.push(op.on(gate.target).when(controls.into_iter().map(Control::on))),
    }
    gates.extend(basis_change);
    gates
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
        for (op, controls, width) in
            [(Op::X, 3, 5), (Op::X, 5, 9), (Op::Z, 6, 8), (Op::Rx(0.7), 1, 2)]
        {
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
