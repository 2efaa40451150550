//! The followed input after some of the user's gates.

use qpuzzle_core::check::{Followed, Inspection, Level};
use qpuzzle_core::wording::numbers::degrees;

pub(super) struct Passage<'a> {
    inspection: &'a Inspection,
    followed: &'a Followed,
    done: usize,
    pub levels: Vec<Level>,
}

pub(super) fn symbol(level: Level) -> char {
    match level {
        Level::Zero => '0',
        Level::One => '1',
        Level::Mixed => '~',
    }
}

impl<'a> Passage<'a> {
    /// There is none where no input was followed that far.
    pub fn after(inspection: &'a Inspection, done: usize) -> Option<Self> {
        let followed = inspection.followed.as_ref()?;
        let mut levels = followed.start.clone();
        for (gate, step) in inspection.gates.iter().zip(followed.steps.get(..done)?) {
            gate.qubits().zip(&step.levels).for_each(|(qubit, &level)| levels[qubit] = level);
        }
        Some(Self { inspection, followed, done, levels })
    }

    pub fn bits(&self) -> &str {
        &self.followed.example.bits
    }

    pub fn is_at_end(&self) -> bool {
        self.done == self.inspection.gate_count
    }

    pub fn angle(&self) -> String {
        degrees(self.done.checked_sub(1).map_or(0.0, |last| self.followed.steps[last].phase))
    }

    /// There is none for a phase that is more than a sign.
    pub fn sign(&self) -> Option<char> {
        match self.angle().as_str() {
            "0°" => Some('+'),
            "180°" => Some('−'),
            _ => None,
        }
    }

    /// What a wire should end on. The wire past the last stands for the sign.
    pub fn wanted(&self, wire: usize) -> char {
        let other_sign = if self.sign() == Some('+') { '−' } else { '+' };
        self.followed.wanted.get(wire).map_or(other_sign, |&level| symbol(level))
    }

    /// The wires that end on something else than they should, once the last gate has acted.
    pub fn faults(&self) -> Vec<usize> {
        if !self.is_at_end() {
            return Vec::new();
        }
        let wires = 0..self.levels.len();
        let wrong = wires.clone().filter(|&wire| self.levels[wire] != self.followed.wanted[wire]);
        let has_wrong_sign = self.followed.has_wrong_sign && self.sign().is_some();
        wrong.chain(has_wrong_sign.then_some(wires.end)).collect()
    }

    /// What the last gate did, as a clause.
    pub fn change(&self) -> String {
        let Some(before) = Self::after(self.inspection, self.done.saturating_sub(1)) else {
            return String::new();
        };
        let changed = (0..self.levels.len()).find(|&wire| self.levels[wire] != before.levels[wire]);
        match changed.map(|wire| (&self.inspection.wires[wire].operand, self.levels[wire])) {
            Some((name, Level::Mixed)) => format!("{name} is in superposition"),
            Some((name, level)) => format!("{name} becomes {}", symbol(level)),
            None if before.angle() == self.angle() && self.levels.contains(&Level::Mixed) => {
                "no bit changes".into()
            }
            None if before.angle() == self.angle() => "nothing changes".into(),
            None if before.sign().and(self.sign()).is_some() => "the sign flips".into(),
            None => format!("the phase turns to {}", self.angle()),
        }
    }
}
