//! Gates as matrices, joined where that saves work. The simulators of users' circuits run these.

use std::f64::consts::FRAC_1_SQRT_2;

use num_complex::Complex64;

use crate::{Control, Gate, Op};

/// A smaller amplitude is taken for rounding. Cirq writes its angles to ten digits.
pub(crate) const NEGLIGIBLE: f64 = 1e-8;

/// By row, then by column.
pub(crate) type Matrix = [[Complex64; 2]; 2];

const IDENTITY: Matrix = [[Complex64::ONE, Complex64::ZERO], [Complex64::ZERO, Complex64::ONE]];

#[derive(Clone, Debug)]
pub struct Move {
    pub(crate) matrix: Matrix,
    /// What the matrix does, if it makes no superposition.
    pub(crate) plain: Option<Plain>,
    pub(crate) target: usize,
    pub(crate) controls: Vec<Control>,
}

/// A matrix that only permutes and rephases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plain {
    pub flips: bool,
    /// The angle by which it turns a 0, and a 1.
    pub turns: [f64; 2],
}

impl Plain {
    fn of(matrix: &Matrix) -> Option<Self> {
        let flips = [false, true]
            .into_iter()
            .find(|&flips| is_negligible(matrix[usize::from(!flips)][0]))?;
        let turns = [0, 1].map(|column| angle_of(matrix[column ^ usize::from(flips)][column]));
        Some(Self { flips, turns })
    }
}

impl Move {
    fn new(matrix: Matrix, target: usize, controls: Vec<Control>) -> Self {
        Self { plain: Plain::of(&matrix), matrix, target, controls }
    }

    /// Moves that do what the gates do, in a circuit of so many wires.
    ///
    /// The gates on a single wire wait, and are multiplied together, until a wider gate cannot be
    /// moved past them. So H, a Toffoli and H become one controlled Z, with no superposition.
    pub fn joined(gates: &[Gate], wires: usize) -> Vec<Self> {
        let mut joiner = Joiner { moves: Vec::new(), waiting: vec![IDENTITY; wires] };
        gates.iter().for_each(|gate| joiner.add(gate));
        (0..wires).for_each(|wire| joiner.release(wire));
        joiner.moves
    }
}

impl From<&Gate> for Move {
    fn from(gate: &Gate) -> Self {
        Self::new(matrix_of(gate.op), gate.target, gate.controls.clone())
    }
}

struct Joiner {
    moves: Vec<Move>,
    /// For each wire, what has yet to be done to it after the moves so far.
    waiting: Vec<Matrix>,
}

impl Joiner {
    fn add(&mut self, gate: &Gate) {
        let matrix = matrix_of(gate.op);
        let waiting = self.waiting[gate.target];
        if gate.controls.is_empty() {
            self.waiting[gate.target] = product(&matrix, &waiting);
            return;
        }
        let controls = gate.controls.iter().map(|&control| self.moved_ahead(control)).collect();
        let moved_ahead = product(&adjoint(&waiting), &product(&matrix, &waiting));
        let spares_a_superposition =
            Plain::of(&waiting).is_none() && Plain::of(&moved_ahead).is_some();
        if spares_a_superposition {
            self.moves.push(Move::new(moved_ahead, gate.target, controls));
        } else {
            self.release(gate.target);
            self.moves.push(Move::new(matrix, gate.target, controls));
        }
    }

    /// The control as it is before whatever waits on its wire.
    fn moved_ahead(&mut self, control: Control) -> Control {
        let Some(plain) = Plain::of(&self.waiting[control.qubit]) else {
            self.release(control.qubit);
            return control;
        };
        Control { value: control.value ^ plain.flips, ..control }
    }

    fn release(&mut self, wire: usize) {
        let matrix = std::mem::replace(&mut self.waiting[wire], IDENTITY);
        if matrix != IDENTITY {
            self.moves.push(Move::new(matrix, wire, Vec::new()));
        }
    }
}

pub(crate) fn is_negligible(amplitude: Complex64) -> bool {
    amplitude.norm_sqr() < NEGLIGIBLE * NEGLIGIBLE
}

pub(crate) fn angle_of(amplitude: Complex64) -> f64 {
    libm::atan2(amplitude.im, amplitude.re)
}

pub(crate) fn unit(angle: f64) -> Complex64 {
    let (sin, cos) = libm::sincos(angle);
    Complex64::new(cos, sin)
}

fn matrix_of(op: Op) -> Matrix {
    let real = |rows: [[f64; 2]; 2]| rows.map(|row| row.map(Complex64::from));
    let diagonal = |first, second| [[first, Complex64::ZERO], [Complex64::ZERO, second]];
    match op {
        Op::X => real([[0.0, 1.0], [1.0, 0.0]]),
        Op::Z => real([[1.0, 0.0], [0.0, -1.0]]),
        Op::H => real([[FRAC_1_SQRT_2, FRAC_1_SQRT_2], [FRAC_1_SQRT_2, -FRAC_1_SQRT_2]]),
        Op::Phase(angle) => diagonal(Complex64::ONE, unit(angle)),
        Op::Rz(angle) => diagonal(unit(-angle / 2.0), unit(angle / 2.0)),
        Op::Rx(angle) => {
            let Complex64 { re: cos, im: sin } = unit(angle / 2.0);
            let swap = Complex64::new(0.0, -sin);
            [[cos.into(), swap], [swap, cos.into()]]
        }
        Op::Ry(angle) => {
            let Complex64 { re: cos, im: sin } = unit(angle / 2.0);
            real([[cos, -sin], [sin, cos]])
        }
    }
}

fn product(later: &Matrix, earlier: &Matrix) -> Matrix {
    later.map(|row| [0, 1].map(|column| row[0] * earlier[0][column] + row[1] * earlier[1][column]))
}

fn adjoint(matrix: &Matrix) -> Matrix {
    [0, 1].map(|row| [0, 1].map(|column| matrix[column][row].conj()))
}
