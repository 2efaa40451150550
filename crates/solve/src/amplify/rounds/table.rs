//! What the oracles would make of every state, worked out once so that no round runs its gates.
//! Only the simulator reads this. The search learns nothing but its measurements.

use std::ops::Range;

use qpuzzle_circuit::{PhaseScan, filled};

use crate::amplify::slices;
use crate::oracle::Comparator;
use crate::refusal::Refusal;
use crate::report::rounds::{Blueprint, Threshold, Ties};

/// The most states that one slice of work fills in.
const SLICE: u64 = 1 << 17;
/// Added to the level of a state that breaks a rule, which lifts it above every threshold.
const BROKEN: u64 = 1 << 63;

/// The comparator's level for each state.
pub(super) struct Table(Vec<u64>);

/// The states that one oracle marks.
#[derive(Clone, Copy)]
pub(super) struct Marks<'a> {
    levels: &'a [u64],
    limit: u64,
}

impl Table {
    /// There is none for a state that breaks a rule.
    pub fn level(&self, state: usize) -> Option<u64> {
        Some(self.0[state]).filter(|&level| level < BROKEN)
    }

    /// The twin of [`Blueprint::oracle`].
    pub fn marks(&self, threshold: Option<Threshold>, ties: Ties) -> Marks<'_> {
        let limit = |best: Threshold| ties.limit(self.0[best.state as usize]);
        Marks { levels: &self.0, limit: threshold.map_or(BROKEN, limit) }
    }
}

impl Marks<'_> {
    pub fn has(self, state: u64) -> bool {
        self.levels[state as usize] < self.limit
    }

    pub fn among(self, states: Range<u64>) -> impl Iterator<Item = u64> {
        states.filter(move |&state| self.has(state))
    }
}

/// A table that is being filled.
pub(super) struct PartialTable {
    levels: Vec<u64>,
    done: u64,
    slice: u64,
    /// Runs the gates of the rules' checks.
    scan: PhaseScan,
}

impl PartialTable {
    pub fn new(blueprint: &Blueprint) -> Result<Self, Refusal> {
        let oracle = blueprint.oracle(None, Ties::Unmarked);
        let gates = oracle.marking();
        let slice = SLICE.min(slices::inputs_to_scan(&gates));
        let scan = PhaseScan::new(gates, oracle.search_qubits, oracle.wires.len());
        let scan = scan.map_err(|_| Refusal::BrokenCircuit)?;
        Ok(Self { levels: filled(oracle.search_qubits, 0)?, done: 0, slice, scan })
    }

    /// Fills a slice, and returns the share that is done.
    pub fn advance(&mut self, comparator: &Comparator) -> Result<f64, Refusal> {
        let end = (self.done + self.slice).min(self.levels.len() as u64);
        for state in self.done..end {
            self.levels[state as usize] = self.level(state as usize, comparator) | BROKEN;
        }
        self.done = end;
        let share = self.scan.advance(self.slice).map_err(|_| Refusal::BrokenCircuit)?;
        for state in self.scan.take_flipped() {
            self.levels[state as usize] &= !BROKEN;
        }
        Ok(share)
    }

    /// A level is quadratic in the bits, so it follows from seven earlier ones: with two of its
    /// set bits cleared in turn, and with only those two. Whether they are broken drops out.
    fn level(&self, state: usize, comparator: &Comparator) -> u64 {
        let lowest_bit = |bits: usize| bits & bits.wrapping_neg();
        let a = lowest_bit(state);
        let b = lowest_bit(state - a);
        let rest = state - a - b;
        if rest == 0 {
            return comparator.level(state as u64);
        }
        let at = |earlier: usize| self.levels[earlier] & !BROKEN;
        (at(rest + a) + at(rest + b) + at(a + b) + at(0)) - (at(rest) + at(a) + at(b))
    }

    pub fn finish(self) -> Table {
        Table(self.levels)
    }
}
