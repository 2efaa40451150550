//! How search qubits stand for a filling. Qubit 0 is the highest bit of a state.

use std::ops::Range;

use qpuzzle_circuit::Control;
use qpuzzle_puzzle::{Choice, Domain, Literal, Rules, Variable};
use serde::{Deserialize, Serialize};

use crate::alternatives;
use crate::parameter::{Declaration, Parameter};
use crate::report::Likelihood;
use crate::task::Task;
use crate::usage::Usage;

alternatives! {
    Encoding {
        Plain = 0, "plain", "Plain: every value";
        Pruned = 1, "pruned", "Pruned: only values still allowed";
    }
}

pub static ENCODING: Parameter<Option<Encoding>> = Parameter::new(Declaration {
    id: 4,
    key: "encoding",
    label: "Encoding",
    help: "How blanks become qubits [default: pruned on 9x9, else plain]",
    form: Encoding::form(None),
    is_compared: true,
    ..Declaration::USUAL
});

pub(crate) const ENCODING_USAGE: Usage = Usage::of(&ENCODING)
    .when(|task| task.rules().has_digits())
    .or_else(|task| ENCODING.to(Some(habitual(task))));

impl Encoding {
    /// The task's own, or else the one that its kind is used to.
    pub fn of(task: &Task) -> Self {
        task.get(&ENCODING).unwrap_or_else(|| habitual(task))
    }
}

fn habitual(task: &Task) -> Encoding {
    if task.problem.habits().is_pruned { Encoding::Pruned } else { Encoding::Plain }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub variables: Vec<Variable>,
    /// One for each variable.
    pub(super) registers: Vec<Register>,
}

/// The qubits that hold one variable, most significant first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Register {
    pub qubits: Range<usize>,
    /// The value for each number that the qubits can hold. Numbers past the end are spare.
    pub values: Vec<u8>,
}

impl Code {
    pub fn new(rules: &Rules, encoding: Encoding) -> Self {
        let mut registers = Vec::new();
        let mut next = 0;
        for (variable, allowed) in rules.variables.iter().zip(rules.allowed_values()) {
            let is_pruned = encoding == Encoding::Pruned && variable.domain != Domain::Bit;
            let values = if is_pruned { allowed } else { variable.domain.values().collect() };
            let width = values.len().next_power_of_two().ilog2() as usize;
            registers.push(Register { qubits: next..next + width, values });
            next += width;
        }
        Self { variables: rules.variables.clone(), registers }
    }

    pub fn of(task: &Task) -> Self {
        Self::new(task.rules(), Encoding::of(task))
    }

    pub fn qubits(&self) -> usize {
        self.registers.last().map_or(0, |register| register.qubits.end)
    }

    pub(crate) fn qubits_of_variables(&self) -> impl Iterator<Item = Range<usize>> {
        self.registers.iter().map(|register| register.qubits.clone())
    }

    /// Whether some variable has lost a value.
    pub fn is_pruned(&self) -> bool {
        let mut pairs = self.variables.iter().zip(&self.registers);
        pairs.any(|(variable, register)| register.values.len() < variable.domain.values().len())
    }

    pub(super) fn bit(&self, state: u64, qubit: usize) -> bool {
        qubit < self.qubits() && state >> (self.qubits() - 1 - qubit) & 1 == 1
    }

    /// The value of each variable, given each qubit in turn. A spare number gives none.
    pub fn values(&self, mut qubit_is_set: impl FnMut(usize) -> bool) -> Vec<Option<u8>> {
        let value = |register: &Register| {
            let bits = register.qubits.clone().map(&mut qubit_is_set);
            let number = bits.fold(0, |number, bit| 2 * number + usize::from(bit));
            register.values.get(number).copied()
        };
        self.registers.iter().map(value).collect()
    }

    pub fn filling(&self, state: u64) -> Vec<Choice> {
        let values = self.values(|qubit| self.bit(state, qubit)).into_iter().enumerate();
        let literals = values.filter_map(|(variable, value)| Some(Literal::new(variable, value?)));
        Choice::filling(&self.variables, literals)
    }

    /// The state that stands for a solution.
    pub fn state_of(&self, solution: &[Literal]) -> u64 {
        let share = |literal: &Literal| {
            let register = &self.registers[literal.position()];
            let number = register.number_of(literal.value).unwrap_or(0) as u64;
            number << (self.qubits() - register.qubits.end)
        };
        solution.iter().map(share).sum()
    }

    /// A state's bits, q0 first, with a space between variables if some have several.
    pub fn bits(&self, state: u64) -> String {
        let spell = |register: &Register| -> String {
            let symbol = |qubit| if self.bit(state, qubit) { '1' } else { '0' };
            register.qubits.clone().map(symbol).collect()
        };
        let is_spaced = self.registers.iter().any(|register| register.qubits.len() > 1);
        let held = self.registers.iter().filter(|register| !register.qubits.is_empty());
        held.map(spell).collect::<Vec<_>>().join(if is_spaced { " " } else { "" })
    }

    /// A state in a few characters: each variable's value, or `?` for a spare number.
    pub fn label(&self, state: u64) -> String {
        let symbol = |value: Option<u8>| value.map_or("?".into(), |value| value.to_string());
        let symbols: Vec<String> =
            self.values(|qubit| self.bit(state, qubit)).into_iter().map(symbol).collect();
        symbols.join(if self.has_long_values() { " " } else { "" })
    }

    /// Whether a value can take two digits, so that values need spaces between them.
    fn has_long_values(&self) -> bool {
        self.variables.iter().any(|variable| *variable.domain.values().end() > 9)
    }

    /// The state with this [`Self::label`].
    pub fn state_labelled(&self, label: &str) -> Option<u64> {
        let values: Option<Vec<u8>> = if self.has_long_values() {
            label.split_whitespace().map(|value| value.parse().ok()).collect()
        } else {
            let digits = label.chars().filter(|symbol| !symbol.is_whitespace());
            digits.map(|digit| Some(digit.to_digit(10)? as u8)).collect()
        };
        let values = values?;
        let append = |state: u64, (register, &value): (&Register, &u8)| {
            Some(state << register.qubits.len() | register.number_of(value)? as u64)
        };
        let state = self.registers.iter().zip(&values).try_fold(0, append);
        state.filter(|_| values.len() == self.registers.len())
    }

    /// How likely each choice is, if every state has the probability `base` and some have more.
    pub fn likelihoods(
        &self,
        base: f64,
        surplus: &mut dyn Iterator<Item = (u64, f64)>,
    ) -> Vec<Likelihood> {
        let mut total = base * libm::exp2(self.qubits() as f64);
        let evenly = |register: &Register| {
            let numbers = 1_usize << register.qubits.len();
            vec![total / numbers as f64; numbers]
        };
        let mut weights: Vec<Vec<f64>> = self.registers.iter().map(evenly).collect();
        for (state, more) in surplus {
            total += more;
            for (register, weights) in self.registers.iter().zip(&mut weights) {
                let number = state >> (self.qubits() - register.qubits.end);
                let numbers = weights.len() as u64;
                weights[(number % numbers) as usize] += more;
            }
        }
        let mut all = Vec::new();
        for ((variable, register), weights) in
            self.variables.iter().zip(&self.registers).zip(weights)
        {
            let chosen = register.values.iter().zip(weights).filter(|(value, _)| **value != 0);
            all.extend(chosen.map(|(&value, weight)| Likelihood {
                choice: Choice { variable: variable.clone(), value },
                // A branch of duality's state has less than all the probability, or none.
                probability: if total > 0.0 { (weight / total).clamp(0.0, 1.0) } else { 0.0 },
            }));
        }
        all
    }

    /// Controls that fire where a literal holds. There are none for a value that was pruned.
    pub(super) fn controls(&self, literal: Literal) -> Option<Vec<Control>> {
        let register = &self.registers[literal.position()];
        Some(register.holding(register.number_of(literal.value)?).collect())
    }

    /// The control that fires where a variable that is a bit has a value.
    pub(crate) fn control(&self, bit: usize, value: bool) -> Control {
        Control { qubit: self.registers[bit].qubits.start, value }
    }
}

impl Register {
    pub fn number_of(&self, value: u8) -> Option<usize> {
        self.values.iter().position(|&known| known == value)
    }

    pub fn holding(&self, number: usize) -> impl Iterator<Item = Control> + use<> {
        holding(self.qubits.clone(), number as u64)
    }
}

/// Controls that fire when `qubits`, most significant first, hold `number`.
pub(super) fn holding(qubits: Range<usize>, number: u64) -> impl Iterator<Item = Control> {
    let end = qubits.end;
    qubits.map(move |qubit| Control { qubit, value: number >> (end - 1 - qubit) & 1 == 1 })
}
