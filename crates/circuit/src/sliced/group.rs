//! Qubits that are in superposition together, with the state that each input gives them.

use super::Crowded;
use super::phases::Phases;
use super::sparse::{Factors, Key, Pattern, Sparse};
use crate::moves::angle_of;
use crate::{Control, Mask, Move};

/// With more cases, their masks are mostly zeros, and narrower slices are quicker.
const MAX_CASES: usize = 64;
/// The amplitudes of all cases together; and those of a single case, where no narrower slice helps.
const MAX_TERMS: usize = 1 << 14;
const MAX_TERMS_OF_ONE_CASE: usize = 1 << 18;
/// Equal states have fingerprints that are closer than this.
const FINGERPRINT_ERROR: f64 = 1e-6;

pub(super) struct Group {
    /// In the order of a key's bits.
    pub qubits: Vec<usize>,
    /// Every input is in exactly one.
    cases: Vec<Case>,
}

struct Case {
    inputs: Mask,
    state: Sparse,
}

impl Group {
    pub fn of_bit(qubit: usize, bits: &Mask) -> Self {
        let case = |bit: bool| {
            let inputs = if bit { bits.clone() } else { bits.inverted() };
            (!inputs.is_none()).then(|| Case { inputs, state: Sparse::of_bit(bit) })
        };
        Self { qubits: vec![qubit], cases: [false, true].into_iter().filter_map(case).collect() }
    }

    /// The inputs on which it is 1, if it is one qubit with a plain bit. Its phases are handed over.
    pub fn as_bit(&self, phases: &mut Phases) -> Option<Mask> {
        if self.qubits.len() > 1 || self.cases.iter().any(|case| case.state.0.len() > 1) {
            return None;
        }
        self.add_phases_to(phases);
        let mut bits = Mask::filled(phases.inputs(), false);
        let set = self.cases.iter().filter(|case| case.state.0.iter().any(|term| term.key == 1));
        set.for_each(|case| bits.add(&case.inputs));
        Some(bits)
    }

    fn terms(&self) -> usize {
        self.cases.iter().map(|case| case.state.0.len()).sum()
    }

    fn words(&self) -> usize {
        self.cases[0].inputs.words.len()
    }

    /// About the nanoseconds that a gate takes on it.
    pub fn work(&self) -> u64 {
        (self.cases.len() * (200 + self.words()) + 40 * self.terms()) as u64
    }

    pub fn work_to_join(&self, other: &Self) -> u64 {
        (self.cases.len() * other.cases.len() * (30 + self.words() / 2)) as u64
    }

    pub fn joined(&self, other: &Self) -> Result<Self, Crowded> {
        let qubits = [&self.qubits[..], &other.qubits].concat();
        if qubits.len() > Key::BITS as usize {
            return Err(Crowded);
        }
        let mut cases = Vec::new();
        let mut terms: usize = 0;
        for own in &self.cases {
            for other in &other.cases {
                let inputs = own.inputs.and(&other.inputs);
                if !inputs.is_none() {
                    terms =
                        terms.saturating_add(own.state.0.len().saturating_mul(other.state.0.len()));
                    check_room(cases.len() + 1, terms)?;
                    cases.push(Case {
                        inputs,
                        state: own.state.joined(self.qubits.len(), &other.state),
                    });
                }
            }
        }
        Ok(Self { qubits, cases })
    }

    fn bit_of(&self, qubit: usize) -> usize {
        self.qubits.iter().position(|&own| own == qubit).expect("the qubit is in the group")
    }

    fn pattern(&self, controls: &[Control]) -> Pattern {
        let add = |pattern: Pattern, it: &Control| pattern.and(self.bit_of(it.qubit), it.value);
        controls.iter().fold(Pattern::default(), add)
    }

    /// `acts` is where the step's other controls hold, and `controls` are those in this group.
    pub fn apply(&mut self, step: &Move, acts: &Mask, controls: &[Control]) -> Result<(), Crowded> {
        let target = self.bit_of(step.target);
        let pattern = self.pattern(controls);
        let after = |state: &Sparse| state.after(&step.matrix, target, pattern);
        if step.controls.len() == controls.len() {
            self.cases.iter_mut().for_each(|case| case.state = after(&case.state));
        } else {
            let mut changed = Vec::new();
            for case in &mut self.cases {
                let inputs = case.inputs.and(acts);
                if !inputs.is_none() {
                    case.inputs.keep(acts, false);
                    changed.push(Case { inputs, state: after(&case.state) });
                }
            }
            self.cases.retain(|case| !case.inputs.is_none());
            self.cases.append(&mut changed);
        }
        check_room(self.cases.len(), self.terms())
    }

    /// Takes a qubit out, if no input leaves it entangled with the others.
    pub fn split_off(&mut self, qubit: usize) -> Option<Self> {
        if self.qubits.len() == 1 {
            return None;
        }
        let bit = self.bit_of(qubit);
        let factors: Option<Vec<_>> =
            self.cases.iter().map(|case| case.state.factors(bit)).collect();
        let mut cases = Vec::new();
        for (case, Factors { single, rest }) in self.cases.iter_mut().zip(factors?) {
            case.state = rest;
            cases.push(Case { inputs: case.inputs.clone(), state: single });
        }
        self.qubits.remove(bit);
        Some(Self { qubits: vec![qubit], cases })
    }

    /// Makes one case of those that differ only by a phase, which is handed over.
    pub fn merge_cases(&mut self, phases: &mut Phases) {
        struct Printed {
            print: f64,
            case: Case,
        }
        let printed = |case: Case| Printed { print: case.state.fingerprint(), case };
        let mut all: Vec<Printed> = self.cases.drain(..).map(printed).collect();
        all.sort_by(|a, b| a.print.total_cmp(&b.print));
        let mut kept: Vec<Printed> = Vec::with_capacity(all.len());
        for next in all {
            let near =
                kept.iter_mut().rev().take_while(|it| next.print - it.print < FINGERPRINT_ERROR);
            let twin = near
                .map(|it| &mut it.case)
                .find_map(|twin| Some((next.case.state.as_multiple_of(&twin.state)?, twin)));
            match twin {
                Some((factor, twin)) => {
                    phases.turn(&next.case.inputs, angle_of(factor));
                    twin.inputs.add(&next.case.inputs);
                }
                None => kept.push(next),
            }
        }
        self.cases.extend(kept.into_iter().map(|it| it.case));
    }

    /// The chance that a qubit is read with a value, for the inputs of each case.
    pub fn chances(&self, reading: Control) -> impl Iterator<Item = (&Mask, f64)> {
        let pattern = self.pattern(&[reading]);
        self.cases.iter().map(move |case| (&case.inputs, case.state.chance(pattern)))
    }

    pub fn add_phases_to(&self, phases: &mut Phases) {
        // Another slice may have joined the same qubits in another order, or not at all.
        let mut bits: Vec<usize> = (0..self.qubits.len()).collect();
        bits.sort_unstable_by_key(|&bit| self.qubits[bit]);
        let rank = |key: Key| bits.iter().fold(0, |rank, &bit| rank << 1 | key >> bit & 1);
        self.cases.iter().for_each(|case| phases.turn(&case.inputs, case.state.phase(rank)));
    }
}

fn check_room(cases: usize, terms: usize) -> Result<(), Crowded> {
    let max_terms = if cases == 1 { MAX_TERMS_OF_ONE_CASE } else { MAX_TERMS };
    if cases > MAX_CASES || terms > max_terms { Err(Crowded) } else { Ok(()) }
}
