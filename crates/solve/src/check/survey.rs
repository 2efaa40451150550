//! Notes what comes out of a circuit on every input.

use std::f64::consts::{PI, TAU};
use std::ops::{ControlFlow, Range};

use qpuzzle_circuit::sliced::{PHASE_TOLERANCE, Phases, Slice};
use qpuzzle_circuit::{Control, Mask};

use super::judgement::Fault;
use super::subject::Subject;
use crate::unchecked::Unchecked;

/// The inputs on which a qubit is surely 0, and surely 1.
#[derive(Clone)]
pub(super) struct Reading {
    pub zeros: Mask,
    pub ones: Mask,
}

impl Reading {
    fn of(slice: &Slice, qubit: usize) -> Self {
        Self {
            zeros: slice.holding(&[Control::off(qubit)]),
            ones: slice.holding(&[Control::on(qubit)]),
        }
    }

    pub fn is_mixed(&self, place: usize) -> bool {
        !self.zeros.has(place) && !self.ones.has(place)
    }
}

/// A fault, and the input on which it was seen.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub input: usize,
    pub fault: Fault,
}

/// The phase that the others are compared with.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub input: usize,
    pub angle: f64,
}

/// A scratch qubit that some input leaves other than 0.
pub(super) struct Leftover {
    pub qubit: usize,
    pub first: Sighting,
    pub misfits: Misfits,
}

/// The number of inputs on which a qubit would be wrong if it were meant as a flag.
pub(super) struct Misfits {
    pub of_solutions: usize,
    pub of_complement: usize,
}

/// What a flag must mark and may mark. They differ only under an objective.
#[derive(Clone, Copy)]
pub(super) struct Bounds<'a> {
    pub least: &'a Mask,
    pub most: &'a Mask,
}

pub(super) struct Survey {
    /// The survey ends at the first input that is changed, and the rest of it is then unfinished.
    pub change: Option<Sighting>,
    pub reference: Reference,
    /// The inputs with the reference's phase, and those with the opposite sign.
    pub same: Mask,
    pub opposite: Mask,
    /// The first input that is in neither.
    pub stray: Option<Sighting>,
    /// In order of qubit.
    pub leftovers: Vec<Leftover>,
    /// One scratch qubit is read on every input, since it may be the flag.
    pub watched: Option<usize>,
    pub reading: Reading,
    /// The inputs that leave some other scratch qubit dirty.
    pub dirty: Mask,
}

impl Survey {
    /// Without a reference, the commonest phase of the first inputs becomes that.
    pub fn of(
        subject: Subject,
        bounds: Bounds,
        watched: Option<usize>,
        reference: Option<Reference>,
    ) -> Result<Self, Unchecked> {
        let count = bounds.least.length();
        let none = Mask::filled(count, false);
        let mut survey = Self {
            change: None,
            reference: reference.unwrap_or(Reference { input: 0, angle: 0.0 }),
            same: none.clone(),
            opposite: none.clone(),
            stray: None,
            leftovers: Vec::new(),
            watched,
            reading: Reading { zeros: none.clone(), ones: none.clone() },
            dirty: none,
        };
        let mut take = |inputs: Range<usize>, slice: &Slice| {
            survey.change = first_change(subject.search_qubits, &inputs, slice);
            if survey.change.is_some() {
                return ControlFlow::Break(());
            }
            let phases = slice.phases();
            if inputs.start == 0 && reference.is_none() {
                survey.reference = commonest(&phases, inputs.len());
            }
            survey.note_phases(inputs.start, &phases);
            survey.note_scratch(subject, bounds, inputs, slice);
            ControlFlow::Continue(())
        };
        if let Err(limit) = subject.each_slice(count, &mut take) {
            // One input may still show that the circuit is no oracle, as a whole search does.
            subject.each_slice(1, &mut take)?;
            survey.change.ok_or(limit)?;
        }
        Ok(survey)
    }

    fn note_phases(&mut self, first: usize, phases: &Phases) {
        let same = phases.near(self.reference.angle);
        let opposite = phases.near(self.reference.angle + PI);
        let stray = same.unlike(&opposite).inverted().first().map(|place| {
            let angle = phases.of(place) - self.reference.angle;
            let fault = Fault::StrayPhase { reference: self.reference.input, angle };
            Sighting { input: first + place, fault }
        });
        self.stray = self.stray.or(stray);
        self.same.add_part(first, &same);
        self.opposite.add_part(first, &opposite);
    }

    fn note_scratch(
        &mut self,
        subject: Subject,
        bounds: Bounds,
        inputs: Range<usize>,
        slice: &Slice,
    ) {
        let least = bounds.least.part(inputs.clone());
        let most = bounds.most.part(inputs.clone());
        let misfit = |flags: &Mask| least.without(flags).count() + flags.without(&most).count();
        for qubit in subject.search_qubits..subject.wires {
            let reading = Reading::of(slice, qubit);
            let dirty = reading.zeros.inverted();
            if self.watched == Some(qubit) {
                self.reading.zeros.add_part(inputs.start, &reading.zeros);
                self.reading.ones.add_part(inputs.start, &reading.ones);
            } else {
                self.dirty.add_part(inputs.start, &dirty);
            }
            let place = match self.leftovers.binary_search_by_key(&qubit, |it| it.qubit) {
                Ok(place) => place,
                Err(place) => {
                    let Some(input) = dirty.first() else { continue };
                    let fault = Fault::Dirty { qubit, is_mixed: reading.is_mixed(input) };
                    let first = Sighting { input: inputs.start + input, fault };
                    // It was 0 on all the inputs before this slice.
                    let before = |mask: &Mask| mask.part(0..inputs.start).count();
                    let misfits = Misfits {
                        of_solutions: before(bounds.least),
                        of_complement: inputs.start - before(bounds.most),
                    };
                    self.leftovers.insert(place, Leftover { qubit, first, misfits });
                    place
                }
            };
            let misfits = &mut self.leftovers[place].misfits;
            misfits.of_solutions += misfit(&reading.ones);
            misfits.of_complement += misfit(&reading.zeros);
        }
    }
}

/// The first of some inputs that does not come back as it was.
fn first_change(search_qubits: usize, inputs: &Range<usize>, slice: &Slice) -> Option<Sighting> {
    let start = Slice::new(search_qubits, search_qubits, inputs.start as u64..inputs.end as u64);
    (0..search_qubits).find_map(|qubit| {
        let before = Reading::of(&start, qubit);
        let after = Reading::of(slice, qubit);
        let mut kept = before.ones.and(&after.ones);
        kept.add(&before.zeros.and(&after.zeros));
        let place = kept.inverted().first()?;
        let fault = Fault::Changes { qubit, is_mixed: after.is_mixed(place) };
        Some(Sighting { input: inputs.start + place, fault })
    })
}

/// The first input whose phase, sign aside, is the commonest among the first few.
fn commonest(phases: &Phases, inputs: usize) -> Reference {
    let angles: Vec<f64> = (0..inputs.min(64)).map(|input| phases.of(input)).collect();
    let support = |input: &usize| {
        angles.iter().filter(|it| is_near(2.0 * (*it - angles[*input]), 0.0)).count()
    };
    let input = (0..angles.len()).rev().max_by_key(support).unwrap_or(0);
    Reference { input, angle: angles[input] }
}

pub(super) fn is_near(angle: f64, other: f64) -> bool {
    (angle - other + PHASE_TOLERANCE).rem_euclid(TAU) < 2.0 * PHASE_TOLERANCE
}
