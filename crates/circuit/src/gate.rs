//! A gate: one operation on one qubit, under any number of controls.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    X,
    Z,
    H,
    /// Multiplies |1⟩ by exp(iθ).
    Phase(f64),
    /// exp(-iθX/2).
    Rx(f64),
    /// exp(-iθY/2).
    Ry(f64),
    /// exp(-iθZ/2).
    Rz(f64),
}

/// Lets a gate act only where `qubit` has `value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Control {
    pub qubit: usize,
    pub value: bool,
}

impl Control {
    pub fn on(qubit: usize) -> Self {
        Self { qubit, value: true }
    }

    pub fn off(qubit: usize) -> Self {
        Self { qubit, value: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub op: Op,
    pub target: usize,
    pub controls: Vec<Control>,
}

impl Op {
    pub fn on(self, target: usize) -> Gate {
        Gate { op: self, target, controls: Vec::new() }
    }

    /// The name that OpenQASM and Qiskit share, and the angle if there is one.
    pub fn spelling(self) -> (&'static str, Option<f64>) {
        match self {
            Self::X => ("x", None),
            Self::Z => ("z", None),
            Self::H => ("h", None),
            Self::Phase(angle) => ("p", Some(angle)),
            Self::Rx(angle) => ("rx", Some(angle)),
            Self::Ry(angle) => ("ry", Some(angle)),
            Self::Rz(angle) => ("rz", Some(angle)),
        }
    }
}

impl Gate {
    /// The gate under further controls.
    pub fn when(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        self.controls.extend(controls);
        self
    }

    /// The controls, then the target.
    pub fn qubits(&self) -> impl Iterator<Item = usize> + Clone {
        self.controls.iter().map(|control| control.qubit).chain([self.target])
    }
}

/// The textbook diffuser on the first `qubits` wires: minus the reflection about the mean.
pub fn diffuser(qubits: usize) -> Vec<Gate> {
    let layer = |op: Op| (0..qubits).map(move |qubit| op.on(qubit));
    let flip = qubits.checked_sub(1).map(|last| Op::Z.on(last).when((0..last).map(Control::on)));
    layer(Op::H).chain(layer(Op::X)).chain(flip).chain(layer(Op::X)).chain(layer(Op::H)).collect()
}
