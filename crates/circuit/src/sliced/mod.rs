//! Runs any gates on many basis inputs at once, exactly and with their phases.
//!
//! A wire that holds a plain bit on every input is a mask, with a bit for each input. A wire in
//! superposition belongs to a *group*, which lists the few states that it takes and the inputs that
//! give each. Wires are grouped together only while they are entangled. So the H and T gates of a
//! transpiled Toffoli cost a few masks each, however many inputs and scratch qubits there are.

mod group;
mod phases;
mod sparse;

use std::collections::BTreeMap;
use std::ops::Range;

pub use phases::{PHASE_TOLERANCE, Phases};

use crate::moves::Plain;
use crate::{Control, Mask, Move};
use group::Group;

/// A wire holds a bit if the amplitude of the other bit is below this.
const AMPLITUDE_TOLERANCE: f64 = 1e-5;

/// A state has grown past what is held. With fewer inputs at a time, it may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowded;

enum Wire {
    Bit(Mask),
    /// The group's number.
    Grouped(usize),
}

pub struct Slice {
    all: Mask,
    wires: Vec<Wire>,
    groups: BTreeMap<usize, Group>,
    next_group: usize,
    phases: Phases,
    work: u64,
}

impl Slice {
    /// The first `input_wires` wires spell each of `inputs`, and the others are 0. The first input
    /// is a multiple of 64, or alone.
    pub fn new(wires: usize, input_wires: usize, inputs: Range<u64>) -> Self {
        let length = (inputs.end - inputs.start) as usize;
        let start = |wire: usize| match input_wires.checked_sub(wire + 1) {
            Some(digit) => Mask::of_digit(inputs.clone(), digit),
            None => Mask::filled(length, false),
        };
        Self {
            all: Mask::filled(length, true),
            wires: (0..wires).map(start).map(Wire::Bit).collect(),
            groups: BTreeMap::new(),
            next_group: 0,
            phases: Phases::new(length),
            work: (wires * (length / 64 + 50)) as u64,
        }
    }

    /// A rough count of the nanoseconds so far, which is the same on every device.
    pub fn work(&self) -> u64 {
        self.work + self.phases.work
    }

    pub fn apply(&mut self, step: &Move) -> Result<(), Crowded> {
        self.work += 30 + (self.all.words.len() * (2 + step.controls.len()) / 4) as u64;
        let mut acts = self.all.clone();
        let mut grouped_controls = Vec::new();
        for &control in &step.controls {
            match &self.wires[control.qubit] {
                Wire::Bit(bits) => acts.keep(bits, control.value),
                Wire::Grouped(_) => grouped_controls.push(control),
            }
        }
        match (&mut self.wires[step.target], step.plain) {
            (Wire::Bit(bits), Some(plain)) if grouped_controls.is_empty() => {
                apply_plainly(plain, bits, &acts, &mut self.phases);
                Ok(())
            }
            _ if acts.is_none() => Ok(()),
            _ => self.apply_in_group(step, &acts, &grouped_controls),
        }
    }

    fn apply_in_group(
        &mut self,
        step: &Move,
        acts: &Mask,
        controls: &[Control],
    ) -> Result<(), Crowded> {
        let mut group = self.take_group(step.target);
        for control in controls {
            if !group.qubits.contains(&control.qubit) {
                let other = self.take_group(control.qubit);
                self.work += group.work_to_join(&other);
                group = group.joined(&other)?;
            }
        }
        group.apply(step, acts, controls)?;
        self.work += group.work() * (1 + controls.len() as u64);
        // No gate changes how the qubits that it does not touch are entangled.
        if !controls.is_empty() {
            for qubit in controls.iter().map(|control| control.qubit).chain([step.target]) {
                if let Some(mut single) = group.split_off(qubit) {
                    single.merge_cases(&mut self.phases);
                    self.put_back(single);
                }
            }
        }
        if !step.controls.is_empty() {
            group.merge_cases(&mut self.phases);
        }
        self.put_back(group);
        Ok(())
    }

    fn take_group(&mut self, qubit: usize) -> Group {
        match &self.wires[qubit] {
            Wire::Bit(bits) => Group::of_bit(qubit, bits),
            Wire::Grouped(number) => self.groups.remove(number).expect("a wire’s group is kept"),
        }
    }

    fn put_back(&mut self, group: Group) {
        if let Some(bits) = group.as_bit(&mut self.phases) {
            self.wires[group.qubits[0]] = Wire::Bit(bits);
            return;
        }
        self.next_group += 1;
        for &qubit in &group.qubits {
            self.wires[qubit] = Wire::Grouped(self.next_group);
        }
        self.groups.insert(self.next_group, group);
    }

    /// The inputs on which each of these wires is sure to be read with its value.
    pub fn holding(&self, controls: &[Control]) -> Mask {
        let mut holding = self.all.clone();
        for control in controls {
            match &self.wires[control.qubit] {
                Wire::Bit(bits) => holding.keep(bits, control.value),
                Wire::Grouped(number) => {
                    let other = Control { value: !control.value, ..*control };
                    for (inputs, chance) in self.groups[number].chances(other) {
                        if chance > AMPLITUDE_TOLERANCE * AMPLITUDE_TOLERANCE {
                            holding.keep(inputs, false);
                        }
                    }
                }
            }
        }
        holding
    }

    /// Each input's phase. That of a superposition is the phase of its first amplitude.
    pub fn phases(&self) -> Phases {
        let mut phases = self.phases.clone();
        self.groups.values().for_each(|group| group.add_phases_to(&mut phases));
        phases
    }
}

fn apply_plainly(Plain { flips, turns }: Plain, bits: &mut Mask, acts: &Mask, phases: &mut Phases) {
    phases.turn(acts, turns[0]);
    if turns[1] != turns[0] {
        phases.turn(&acts.and(bits), turns[1] - turns[0]);
    }
    if flips {
        bits.flip(acts);
    }
}
