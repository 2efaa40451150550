//! An objective in whole numbers, and the gates that compare it with a threshold.

use qpuzzle_circuit::{Control, Gate, Op};
use qpuzzle_puzzle::{Objective, ROUNDING, common_factor};
use serde::{Deserialize, Serialize};

use super::adder::{Event, additions, total};
use super::circuit::{Check, Oracle};
use super::code::holding;
use crate::refusal::Refusal;

const MAX_DIGITS: u32 = 40;
const MAX_GATES: usize = 50_000;
/// Floats hold every whole number up to here.
const MAX_WHOLE: f64 = 9e15;
/// With a power of ten, it clears every denominator up to 16.
const ODD_DENOMINATORS: f64 = 9.0 * 7.0 * 11.0 * 13.0;

/// Gives each state a *level*: a whole number from 0 that rises and falls with its energy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparator {
    qubits: usize,
    /// A state's level is the sum of the weights of those that fire on it.
    events: Vec<Event>,
}

impl Comparator {
    /// Variable i is qubit i.
    pub(crate) fn new(objective: &Objective) -> Result<Self, Refusal> {
        let qubits = objective.linear.len();
        let too_fine = Refusal::WeightsTooFine { digits: MAX_DIGITS };
        let matrix = whole(&upper_triangle(objective)).ok_or(too_fine.clone())?;
        let comparator = Self { qubits, events: events(matrix, qubits) };
        let digits = comparator.digits();
        if digits > MAX_DIGITS {
            return Err(too_fine);
        }
        let gates = additions(0..digits as usize + 1, &comparator.events).len();
        if gates > MAX_GATES {
            return Err(Refusal::ComparatorTooLarge { gates, limit: MAX_GATES });
        }
        Ok(comparator)
    }

    /// The binary digits that hold any level.
    fn digits(&self) -> u32 {
        u64::BITS - total(&self.events).leading_zeros()
    }

    pub(crate) fn level(&self, state: u64) -> u64 {
        let fires = |it: &Control| (state >> (self.qubits - 1 - it.qubit) & 1 == 1) == it.value;
        let fired = self.events.iter().filter(|event| event.controls.iter().all(fires));
        fired.map(|event| event.weight).sum()
    }

    /// Adds the check that a state's level is below `limit`. The register starts so high that the
    /// sum carries into its top qubit exactly where it is not.
    pub(crate) fn add_check(&self, oracle: &mut Oracle, name: String, limit: u64) {
        let alarm = oracle.add_scratch(&format!("not ({name})"), &[]);
        for bit in (0..self.digits()).rev() {
            oracle.add_scratch(&format!("level bit {bit}"), &[]);
        }
        let register = alarm..oracle.wires.len();
        let start = holding(register.clone(), (1 << self.digits()) - limit);
        let set_digits = start.filter(|digit| digit.value);
        let mut gates: Vec<Gate> = set_digits.map(|digit| Op::X.on(digit.qubit)).collect();
        gates.extend(additions(register, &self.events));
        let kept_when = vec![Control::off(alarm)];
        oracle.checks.push(Check { name, cells: Vec::new(), gates, kept_when });
    }
}

/// The weights as a square matrix in reading order, with the linear ones on its diagonal.
fn upper_triangle(objective: &Objective) -> Vec<f64> {
    let side = objective.linear.len();
    let mut matrix = vec![0.0; side * side];
    for (bit, weight) in objective.linear.iter().enumerate() {
        matrix[bit * side + bit] = *weight;
    }
    for &(first, second, weight) in &objective.pairs {
        matrix[first.min(second) as usize * side + first.max(second) as usize] += weight;
    }
    matrix
}

/// The weights times a number that makes them all whole: a power of ten, with a further factor if
/// some are fractions such as 1/3.
fn whole(weights: &[f64]) -> Option<Vec<i64>> {
    let largest = weights.iter().fold(0.0, |largest: f64, weight| largest.max(weight.abs()));
    // A weight that is a sum of decimal fractions has the rounding errors of its parts.
    let noise = ROUNDING.min(64.0 * f64::EPSILON * largest);
    let is_whole_at = |scale: f64| {
        weights.iter().all(|weight| {
            let error = (weight - (weight * scale).round() / scale).abs();
            error <= noise.max(4.0 * f64::EPSILON * weight.abs())
        })
    };
    let fits = |scale: &f64| (0.0..MAX_WHOLE).contains(&(largest * scale));
    let fewest_places = (14.0 - libm::log10(largest).floor()).min(0.0) as i32;
    let powers = (fewest_places..).map(|places| libm::exp10(places.into())).take_while(fits);
    let mut scales = powers.flat_map(|power| [power, power * ODD_DENOMINATORS]).filter(fits);
    let scale = scales.find(|&scale| is_whole_at(scale))?;
    Some(weights.iter().map(|weight| (weight * scale).round() as i64).collect())
}

/// Events whose weights are positive and have no common factor. Constants change no comparison.
fn events(mut matrix: Vec<i64>, side: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for first in 0..side {
        let diagonal = first * side + first;
        for second in (first + 1..side).chain([first]) {
            let weight = matrix[first * side + second];
            // −w·x is w·(not x) − w, and −w·x·y is w·x·(not y) − w·x.
            let mut controls = vec![Control { qubit: second, value: weight > 0 }];
            if second != first {
                controls.insert(0, Control::on(first));
                matrix[diagonal] += weight.min(0);
            }
            events.extend((weight != 0).then(|| Event { controls, weight: weight.unsigned_abs() }));
        }
    }
    let factor = events.iter().map(|event| event.weight as i64).fold(0, common_factor) as u64;
    events.iter_mut().for_each(|event| event.weight /= factor);
    events
}
