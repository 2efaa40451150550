//! One built-in gate, as it stands in a circuit.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use super::Lowered;
use super::library::Base;
use crate::{Control, Gate, Op};

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    base: &'static Base,
    pub angles: Vec<f64>,
    /// It is 1 or −1, unless the gate is a single rotation.
    pub power: f64,
    pub controls: Vec<Control>,
    pub targets: Vec<usize>,
    /// The bytes of the outermost statement that it came from.
    pub statement: Range<usize>,
}

impl Call {
    pub(super) fn new(
        base: &'static Base,
        angles: &[f64],
        targets: &[usize],
        statement: Range<usize>,
    ) -> Self {
        let controls = Vec::new();
        Self {
            base,
            angles: angles.into(),
            power: 1.0,
            controls,
            targets: targets.into(),
            statement,
        }
    }

    /// Its name in OpenQASM without its controls, so `x` for a Toffoli.
    pub fn name(&self) -> &'static str {
        self.base.name
    }

    pub fn qubits(&self) -> impl Iterator<Item = usize> {
        self.controls.iter().map(|control| control.qubit).chain(self.targets.iter().copied())
    }

    /// Roughly how many qubits its lowered gates name, since each of them has all its controls.
    pub(super) fn bulk(&self) -> usize {
        (1 + self.controls.len()) * (self.base.body)(&self.angles).gates.len().max(1)
    }

    pub(super) fn is_rotation(&self) -> bool {
        let gates = (self.base.body)(&self.angles).gates;
        gates.len() <= 1 && gates.iter().all(|gate| gate.op != Op::H)
    }

    pub fn lowered(&self) -> Lowered {
        let Lowered { mut gates, phase } = raised((self.base.body)(&self.angles), self.power);
        for gate in &mut gates {
            gate.target = self.targets[gate.target];
            gate.controls.iter_mut().for_each(|it| it.qubit = self.targets[it.qubit]);
            gate.controls.extend(&self.controls);
        }
        // Under controls, the gate's own phase is no longer common to all amplitudes.
        let Some((last, others)) = self.controls.split_last().filter(|_| phase != 0.0) else {
            return Lowered { gates, phase };
        };
        let turn = Op::Phase(phase).on(last.qubit).when(others.iter().copied());
        let flip = (!last.value).then(|| Op::X.on(last.qubit));
        gates.extend(flip.clone().into_iter().chain([turn]).chain(flip));
        Lowered { gates, phase: 0.0 }
    }
}

fn raised(Lowered { mut gates, mut phase }: Lowered, power: f64) -> Lowered {
    if power == 1.0 {
        return Lowered { gates, phase };
    }
    if power < 0.0 {
        gates.reverse();
    }
    let is_odd = power.rem_euclid(2.0) == 1.0;
    for Gate { op, .. } in &mut gates {
        *op = match *op {
            Op::H => Op::H,
            Op::X | Op::Z if is_odd => *op,
            Op::X => {
                phase += FRAC_PI_2;
                Op::Rx(PI * power)
            }
            Op::Z => Op::Phase(PI * power),
            Op::Phase(angle) => Op::Phase(principal(angle) * power),
            Op::Rx(angle) => Op::Rx(angle * power),
            Op::Ry(angle) => Op::Ry(angle * power),
            Op::Rz(angle) => Op::Rz(angle * power),
        };
    }
    Lowered { gates, phase: phase * power }
}

/// The same turn as an angle from −π to π, of which a root is taken.
fn principal(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { angle - TAU * (angle / TAU).round() }
}
