//! A reversible circuit that flips the sign of the states which keep every rule.

use qpuzzle_circuit::{Control, Gate, Op, diffuser};
use qpuzzle_puzzle::tiling::Placement;
use qpuzzle_puzzle::{Sudoku, Tiling};
use serde::{Deserialize, Serialize};

use crate::Answer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    pub name: String,
    /// The squares of the puzzle that it is about, in reading order.
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub name: String,
    pub cells: Vec<usize>,
    /// The gates that work the rule out into scratch qubits.
    pub gates: Vec<Gate>,
    /// What those qubits hold if it is kept.
    pub kept_when: Vec<Control>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Works out the rule with this number.
    Check(usize),
    Kickback,
    Undo(usize),
    Diffuser,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub role: Role,
    pub gates: Vec<Gate>,
}

/// The qubits that hold one blank, most significant first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Register {
    pub cell: usize,
    pub qubits: std::ops::Range<usize>,
    /// The digit for each code; codes past the end are spare.
    pub digits: Vec<u8>,
}

/// How the search qubits stand for a filling of the puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Code {
    Digits(Sudoku, Vec<Register>),
    /// One qubit for each placement.
    Placements(Tiling, Vec<Placement>),
}

/// One iteration as a circuit: search qubits, then scratch qubits, then the phase qubit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Oracle {
    pub(super) code: Code,
    pub search_qubits: usize,
    pub wires: Vec<Wire>,
    pub rules: Vec<Rule>,
    /// The oracle's blocks in order, and last the diffuser.
    pub blocks: Vec<Block>,
}

impl Oracle {
    /// Starts an oracle from its search wires. The compilers add rules, then call `assembled`.
    pub(super) fn over(code: Code, wires: Vec<Wire>) -> Self {
        Self { code, search_qubits: wires.len(), wires, rules: Vec::new(), blocks: Vec::new() }
    }

    pub(super) fn add_scratch(&mut self, name: &str, cells: &[usize]) -> usize {
        self.wires.push(Wire { name: name.into(), cells: cells.to_vec() });
        self.wires.len() - 1
    }

    /// Checks, phase kickback, uncomputation and diffuser, leaving out the rule `skipped`.
    pub(super) fn assembled(mut self, skipped: Option<usize>) -> Self {
        let phase = self.add_scratch("phase", &[]);
        let used = || self.rules.iter().enumerate().filter(|(number, _)| Some(*number) != skipped);
        let checks = used()
            .map(|(number, rule)| Block { role: Role::Check(number), gates: rule.gates.clone() });
        let all_kept = used().flat_map(|(_, rule)| rule.kept_when.iter().copied());
        let kickback = Block { role: Role::Kickback, gates: vec![Op::X.on(phase).when(all_kept)] };
        let undos = used().rev().map(|(number, rule)| Block {
            role: Role::Undo(number),
            gates: rule.gates.iter().rev().cloned().collect(),
        });
        let diffuser = Block { role: Role::Diffuser, gates: diffuser(self.search_qubits) };
        self.blocks = checks.chain([kickback]).chain(undos).chain([diffuser]).collect();
        self
    }

    /// The uniform superposition, and the phase qubit in |−⟩.
    pub fn setup(&self) -> Vec<Gate> {
        let phase = self.wires.len() - 1;
        let superposition = (0..self.search_qubits).map(|qubit| Op::H.on(qubit));
        [Op::X.on(phase), Op::H.on(phase)].into_iter().chain(superposition).collect()
    }

    /// The gates of the oracle proper, and of the diffuser.
    pub fn halves(&self) -> [Vec<Gate>; 2] {
        [false, true].map(|diffuser| {
            let blocks =
                self.blocks.iter().filter(|block| (block.role == Role::Diffuser) == diffuser);
            blocks.flat_map(|block| block.gates.iter().cloned()).collect()
        })
    }

    fn bit(&self, state: u64, qubit: usize) -> bool {
        qubit < self.search_qubits && state >> (self.search_qubits - 1 - qubit) & 1 == 1
    }

    /// A state's bits, q0 first, with a space between blanks that have several.
    pub fn bits(&self, state: u64) -> String {
        let run = |qubits: std::ops::Range<usize>| -> String {
            qubits.map(|qubit| if self.bit(state, qubit) { '1' } else { '0' }).collect()
        };
        match &self.code {
            Code::Digits(_, registers) if registers.iter().any(|r| r.qubits.len() > 1) => {
                let held = registers.iter().filter(|register| !register.qubits.is_empty());
                held.map(|register| run(register.qubits.clone())).collect::<Vec<_>>().join(" ")
            }
            _ => run(0..self.search_qubits),
        }
    }

    /// The puzzle as a state fills it. A spare code leaves its cell blank.
    pub fn answer(&self, state: u64) -> Answer {
        match &self.code {
            Code::Digits(grid, registers) => {
                Answer::Grid(grid.with(registers.iter().map(|register| {
                    let code = register
                        .qubits
                        .clone()
                        .fold(0, |code, q| 2 * code + usize::from(self.bit(state, q)));
                    (register.cell, register.digits.get(code).copied().unwrap_or(0))
                })))
            }
            Code::Placements(tiling, all) => Answer::pieces(
                tiling,
                (0..all.len()).filter(|&q| self.bit(state, q)).map(|q| all[q].clone()),
            ),
        }
    }

    /// A state in a few characters: the blanks' digits, or the bits.
    pub fn label(&self, state: u64) -> String {
        match (&self.code, self.answer(state)) {
            (Code::Digits(_, registers), Answer::Grid(grid)) => {
                let line = grid.to_line().replace('.', "?");
                registers.iter().map(|register| &line[register.cell..=register.cell]).collect()
            }
            _ => self.bits(state),
        }
    }

    /// The state that stands for a solution.
    pub(super) fn state_of(&self, answer: &Answer) -> u64 {
        match (&self.code, answer) {
            (Code::Digits(_, registers), Answer::Grid(grid)) => {
                registers.iter().fold(0, |state, register| {
                    let code = register
                        .digits
                        .iter()
                        .position(|&digit| digit == grid.cells()[register.cell]);
                    state << register.qubits.len() | code.unwrap_or(0) as u64
                })
            }
            (Code::Placements(_, all), Answer::Pieces(placed)) => all
                .iter()
                .fold(0, |state, placement| state << 1 | u64::from(placed.contains(placement))),
            _ => 0,
        }
    }

    /// The numbers of the rules that a state breaks, found by running their gates on it.
    pub fn broken_rules(&self, state: u64) -> Vec<usize> {
        let mut wires: Vec<bool> =
            (0..self.wires.len()).map(|qubit| self.bit(state, qubit)).collect();
        let hold = |wires: &[bool], controls: &[Control]| {
            controls.iter().all(|c| wires[c.qubit] == c.value)
        };
        for gate in self.rules.iter().flat_map(|rule| &rule.gates) {
            wires[gate.target] ^= hold(&wires, &gate.controls);
        }
        (0..self.rules.len()).filter(|&rule| !hold(&wires, &self.rules[rule].kept_when)).collect()
    }

    /// How bits map to the puzzle, in a sentence.
    pub fn bit_order(&self) -> &'static str {
        match &self.code {
            Code::Digits(grid, registers)
                if registers.iter().all(|r| r.digits.len() == grid.side()) =>
            {
                "Bits run left to right from q0: blanks in reading order, digit d as d - 1 in binary."
            }
            Code::Digits(..) => {
                "Bits run left to right from q0: blanks in reading order, each the rank, from 0, \
                 of its digit among those that the clues allow."
            }
            Code::Placements(..) => {
                "Bits run left to right from q0: one for each placement, 1 if it is laid."
            }
        }
    }
}

/// Controls that fire when `qubits`, most significant first, hold `value`.
pub(super) fn holding(
    qubits: std::ops::Range<usize>,
    value: usize,
) -> impl Iterator<Item = Control> {
    let end = qubits.end;
    qubits.map(move |qubit| Control { qubit, value: value >> (end - 1 - qubit) & 1 == 1 })
}
