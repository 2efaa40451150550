//! The gates that need no definition: those of the standard includes, and those that Qiskit, Cirq,
//! Braket and PennyLane take for granted. Each has the phase that Qiskit gives it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::Lowered;
use crate::Op::{H, Phase, Rx, Ry, Rz, X, Z};
use crate::{Control, Gate, Op};

/// A gate without the controls that its name may add.
#[derive(Debug)]
pub(super) struct Base {
    pub name: &'static str,
    pub angles: usize,
    pub targets: usize,
    /// Its gates for some angles, on the qubits from 0.
    pub body: fn(&[f64]) -> Lowered,
}

impl PartialEq for Base {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[derive(Clone, Copy)]
pub(super) struct BuiltIn {
    pub base: &'static Base,
    /// There is no number for a gate such as `mcx`, which takes all but its last qubit as controls.
    pub controls: Option<usize>,
}

/// Letter case does not matter. A `c` before a name adds a control, `c3` three and `mc` any number.
pub(super) fn find(name: &str) -> Option<BuiltIn> {
    let name = name.to_ascii_lowercase();
    let name = synonym(&name);
    if let Some(base) = base_named(name) {
        return Some(BuiltIn { base, controls: Some(0) });
    }
    if let Some(rest) = name.strip_prefix("mc") {
        return Some(BuiltIn { base: base_named(rest)?, controls: None });
    }
    let rest = name.strip_prefix('c')?;
    if let Some(count) = rest.get(..1).and_then(|digit| digit.parse().ok()) {
        return Some(BuiltIn { base: base_named(&rest[1..])?, controls: Some(count) });
    }
    let bare = name.trim_start_matches('c');
    // No tool means `cxx` for a controlled XX, so it is a slip.
    let base = base_named(bare).filter(|base| base.targets == 1 || base.name == "swap")?;
    Some(BuiltIn { base, controls: Some(name.len() - bare.len()) })
}

fn base_named(name: &str) -> Option<&'static Base> {
    let name = synonym(name);
    BASES.iter().find(|base| base.name == name)
}

fn synonym(name: &str) -> &str {
    match name {
        "i" => "id",
        "not" => "x",
        "toffoli" => "ccx",
        "fredkin" => "cswap",
        "mct" | "mcx_gray" => "mcx",
        "si" => "sdg",
        "ti" => "tdg",
        "v" | "sqrtx" => "sx",
        "vi" => "sxdg",
        "u1" | "phase" | "phaseshift" => "p",
        "u3" => "u",
        "cu" => "cu4",
        "prx" => "r",
        "xx" => "rxx",
        "yy" => "ryy",
        "zz" => "rzz",
        "rc3x" => "rcccx",
        _ => name,
    }
}

const fn base(
    name: &'static str,
    angles: usize,
    targets: usize,
    body: fn(&[f64]) -> Lowered,
) -> Base {
    Base { name, angles, targets, body }
}

static BASES: &[Base] = &[
    base("x", 0, 1, |_| on_one([X])),
    base("h", 0, 1, |_| on_one([H])),
    base("z", 0, 1, |_| on_one([Z])),
    base("y", 0, 1, |_| on_one([Ry(PI)]).turned(FRAC_PI_2)),
    base("s", 0, 1, |_| on_one([S])),
    base("sdg", 0, 1, |_| on_one([S_INVERSE])),
    base("t", 0, 1, |_| on_one([T])),
    base("tdg", 0, 1, |_| on_one([T_INVERSE])),
    base("sx", 0, 1, |_| on_one([Rx(FRAC_PI_2)]).turned(FRAC_PI_4)),
    base("sxdg", 0, 1, |_| on_one([Rx(-FRAC_PI_2)]).turned(-FRAC_PI_4)),
    base("rx", 1, 1, |angles| on_one([Rx(angles[0])])),
    base("ry", 1, 1, |angles| on_one([Ry(angles[0])])),
    base("rz", 1, 1, |angles| on_one([Rz(angles[0])])),
    base("p", 1, 1, |angles| on_one([Phase(angles[0])])),
    base("u", 3, 1, |angles| universal(angles[0], angles[1], angles[2])),
    base("u2", 2, 1, |angles| universal(FRAC_PI_2, angles[0], angles[1])),
    // The target of `cu`, whose fourth angle is a phase.
    base("u4", 4, 1, |angles| universal(angles[0], angles[1], angles[2]).turned(angles[3])),
    base("r", 2, 1, |angles| about_level_axis(angles[0], angles[1])),
    base("gpi", 1, 1, |angles| about_level_axis(PI, angles[0]).turned(FRAC_PI_2)),
    base("gpi2", 1, 1, |angles| about_level_axis(FRAC_PI_2, angles[0])),
    base("id", 0, 1, |_| Lowered::default()),
    base("u0", 1, 1, |_| Lowered::default()),
    base("gphase", 1, 0, |angles| Lowered::default().turned(angles[0])),
    base("swap", 0, 2, |_| of([cx(0, 1), cx(1, 0), cx(0, 1)])),
    base("dcx", 0, 2, |_| of([cx(0, 1), cx(1, 0)])),
    base("iswap", 0, 2, |_| phased_swap(FRAC_PI_2)),
    base("pswap", 1, 2, |angles| phased_swap(angles[0])),
    base("xy", 1, 2, |angles| {
        of([cx(0, 1), Rx(-angles[0]).on(0).when([Control::on(1)]), cx(0, 1)])
    }),
    base("ecr", 0, 2, |_| of([S.on(0), Rx(FRAC_PI_2).on(1), cx(0, 1), X.on(0)])),
    base("rzz", 1, 2, |angles| of([cx(0, 1), Rz(angles[0]).on(1), cx(0, 1)])),
    base("rxx", 1, 2, |angles| of([cx(0, 1), Rx(angles[0]).on(0), cx(0, 1)])),
    base("ryy", 1, 2, |angles| {
        let [there, back] = [S_INVERSE, S].map(|op| [op.on(0), op.on(1)]);
        of(there.into_iter().chain([cx(0, 1), Rx(angles[0]).on(0), cx(0, 1)]).chain(back))
    }),
    base("rzx", 1, 2, |angles| of([cz(0, 1), Rx(angles[0]).on(1), cz(0, 1)])),
    base("cphaseshift00", 1, 2, |angles| phase_of([false, false], angles[0])),
    base("cphaseshift01", 1, 2, |angles| phase_of([false, true], angles[0])),
    base("cphaseshift10", 1, 2, |angles| phase_of([true, false], angles[0])),
    // A Toffoli that is Y where both controls are 1, and Z where only the first is.
    base("rccx", 0, 3, |_| {
        let both = [Control::on(0), Control::on(1)];
        of([cz(0, 2), X.on(2).when(both), S.on(1).when([Control::on(0)])])
    }),
    // Where the first two controls are 1, it is iY if the third is too, and otherwise iZ.
    base("rcccx", 0, 4, |_| {
        let two = [Control::on(0), Control::on(1)];
        let three = [0, 1, 2].map(Control::on);
        let phases = [S.on(1).when([Control::on(0)]), S.on(2).when(two)];
        of([Z.on(3).when(two), X.on(3).when(three)].into_iter().chain(phases))
    }),
];

const S: Op = Phase(FRAC_PI_2);
const S_INVERSE: Op = Phase(-FRAC_PI_2);
const T: Op = Phase(FRAC_PI_4);
const T_INVERSE: Op = Phase(-FRAC_PI_4);

impl Lowered {
    fn turned(self, phase: f64) -> Self {
        Self { phase, ..self }
    }
}

fn of(gates: impl IntoIterator<Item = Gate>) -> Lowered {
    Lowered { gates: gates.into_iter().collect(), phase: 0.0 }
}

fn on_one(ops: impl IntoIterator<Item = Op>) -> Lowered {
    of(ops.into_iter().map(|op| op.on(0)))
}

fn cx(control: usize, target: usize) -> Gate {
    X.on(target).when([Control::on(control)])
}

fn cz(control: usize, target: usize) -> Gate {
    Z.on(target).when([Control::on(control)])
}

fn universal(theta: f64, phi: f64, lambda: f64) -> Lowered {
    on_one([Phase(lambda), Ry(theta), Phase(phi)])
}

/// A rotation about the axis that lies at `azimuth` from X towards Y.
fn about_level_axis(angle: f64, azimuth: f64) -> Lowered {
    on_one([Rz(-azimuth), Rx(angle), Rz(azimuth)])
}

/// A swap that also turns the states in which the two qubits differ.
fn phased_swap(angle: f64) -> Lowered {
    of([cx(0, 1), Phase(angle).on(1), cx(1, 0), cx(0, 1)])
}

/// Turns one of the four states of two qubits.
fn phase_of([first, second]: [bool; 2], angle: f64) -> Lowered {
    let flip = (!second).then(|| X.on(1));
    let turn = Phase(angle).on(1).when([Control { qubit: 0, value: first }]);
    of(flip.clone().into_iter().chain([turn]).chain(flip))
}
