//! The phase of each input, as a binary fraction of a turn with a mask for each digit.
//!
//! A sign has one digit and a T gate three, so the usual angles are added exactly and quickly.

use std::f64::consts::TAU;

use crate::Mask;

const DIGITS: usize = 40;
const TURN: u64 = 1 << DIGITS;
/// Differences in this many of the last digits are passed over.
const LOOSE_DIGITS: usize = 21;
/// Phases that are closer than this, in radians, count as equal. It lets 3.14159 pass for π.
pub const PHASE_TOLERANCE: f64 = TAU / (1 << (DIGITS - LOOSE_DIGITS)) as f64;

#[derive(Clone)]
pub struct Phases {
    /// The lowest first.
    digits: Vec<Mask>,
    /// What is added for every input.
    common: u64,
    pub(super) work: u64,
}

impl Phases {
    pub(super) fn new(inputs: usize) -> Self {
        Self { digits: vec![Mask::filled(inputs, false); DIGITS], common: 0, work: 0 }
    }

    pub(super) fn inputs(&self) -> usize {
        self.digits[0].length()
    }

    pub(super) fn turn(&mut self, inputs: &Mask, angle: f64) {
        let fraction = fraction_of(angle);
        if fraction == 0 {
            return;
        }
        if inputs.count() == inputs.length() {
            self.common = (self.common + fraction) % TURN;
        } else {
            self.add(inputs, fraction);
        }
    }

    fn add(&mut self, inputs: &Mask, fraction: u64) {
        let mut carries = vec![0; inputs.words.len()];
        for (place, digits) in
            self.digits.iter_mut().enumerate().skip(fraction.trailing_zeros() as usize)
        {
            let is_added = (fraction >> place & 1).wrapping_neg();
            for ((digit, carry), input) in
                digits.words.iter_mut().zip(&mut carries).zip(&inputs.words)
            {
                let added = input & is_added;
                let partial = *digit ^ added;
                let overflow = (*digit & added) | (partial & *carry);
                *digit = partial ^ *carry;
                *carry = overflow;
            }
            self.work += 4 + carries.len() as u64 / 2;
        }
    }

    /// In radians, from 0 to 2π.
    pub fn of(&self, input: usize) -> f64 {
        let own =
            self.digits.iter().rev().fold(0, |sum, digit| 2 * sum + u64::from(digit.has(input)));
        ((own + self.common) % TURN) as f64 / TURN as f64 * TAU
    }

    /// The inputs whose phase is within the tolerance of an angle.
    pub fn near(&self, angle: f64) -> Mask {
        let mut near = Mask::filled(self.inputs(), true);
        // The tolerance is added, so that the window starts at 0.
        let shift = self.common + fraction_of(-angle) + (1 << LOOSE_DIGITS);
        let mut shifted = self.clone();
        shifted.add(&near, shift % TURN);
        shifted.digits[LOOSE_DIGITS + 1..].iter().for_each(|digit| near.keep(digit, false));
        near
    }
}

fn fraction_of(angle: f64) -> u64 {
    ((angle / TAU * TURN as f64).round() as i64).rem_euclid(TURN as i64) as u64
}
