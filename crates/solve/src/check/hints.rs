//! Recognises the usual mistakes in a wrong set of marks.

use qpuzzle_circuit::Mask;

use super::goal::Goal;
use super::judgement::Hint;

/// A way to mistake the order of the search qubits.
pub(super) struct Misreading {
    pub hint: Hint,
    /// For each qubit, the one that is taken for it.
    order: Vec<usize>,
}

impl Misreading {
    pub fn all(goal: &Goal) -> Vec<Self> {
        let qubits = 0..goal.qubits();
        let low_bits_first: Vec<usize> =
            goal.rules.code.qubits_of_variables().flat_map(Iterator::rev).collect();
        let mut all =
            vec![Self { hint: Hint::BitsReversed, order: qubits.clone().rev().collect() }];
        if !low_bits_first.iter().copied().eq(qubits) {
            all.push(Self { hint: Hint::DigitsReversed, order: low_bits_first });
        }
        all
    }

    /// The input that was meant. To misread twice is to read rightly.
    pub fn of(&self, input: usize) -> usize {
        let last = self.order.len().saturating_sub(1);
        self.order.iter().fold(0, |meant, qubit| meant << 1 | input >> (last - qubit) & 1)
    }
}

pub(super) fn of_marks(goal: &Goal, marked: &Mask) -> Option<Hint> {
    let bounds = goal.bounds();
    let has_fitting_size = (bounds.least.count()..=bounds.most.count()).contains(&marked.count());
    let explains = |misreading: &Misreading| {
        let stays_valid = || marked.ones().all(|input| bounds.most.has(misreading.of(input)));
        let meant = || Mask::of(marked.length(), |input| marked.has(misreading.of(input)));
        has_fitting_size && stays_valid() && goal.accepts(&meant())
    };
    let misreading = Misreading::all(goal).into_iter().find(explains);
    misreading.map(|it| it.hint).or_else(|| goal.forgotten_rules(marked).map(Hint::Forgotten))
}
