//! Recognises the usual mistakes in a wrong set of marks.

use std::ops::Range;

use qpuzzle_circuit::Mask;
use qpuzzle_circuit::qasm::Circuit;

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

/// The qubits that a circuit most likely searches if it declares its scratch first: a later
/// register of the right size, or else its last qubits.
pub(super) fn other_search_qubits(circuit: &Circuit, needed: usize) -> Option<Range<usize>> {
    let mut start = 0;
    for register in circuit.qubits.chunk_by(|a, b| register_of(a) == register_of(b)) {
        if start > 0 && register.len() == needed {
            return Some(start..start + needed);
        }
        start += register.len();
    }
    (start > needed).then(|| start - needed..start)
}

/// `q` for `q[3]`.
pub(super) fn register_of(qubit: &str) -> &str {
    qubit.split('[').next().unwrap_or(qubit)
}
