//! Compiles a Sudoku's rules into comparators. It sees the clues and never a solution.

use qpuzzle_circuit::{Control, Gate, Op};
use qpuzzle_puzzle::Sudoku;

use super::oracle::{Code, Oracle, Register, Rule, Wire, holding};
use crate::Encoding;

pub(super) fn registers(grid: &Sudoku, encoding: Encoding) -> Vec<Register> {
    let mut next = 0;
    let register = |cell| {
        let digits = match encoding {
            Encoding::Plain => (1..=grid.side() as u8).collect(),
            Encoding::Pruned => grid.candidates(cell),
        };
        let first = next;
        next += digits.len().next_power_of_two().ilog2() as usize;
        Register { cell, qubits: first..next, digits }
    };
    grid.blanks().into_iter().map(register).collect()
}

/// The search wires alone.
pub(super) fn without_rules(grid: &Sudoku, registers: &[Register]) -> Oracle {
    let wires = registers.iter().flat_map(|register| {
        let (name, width) = (grid.cell_name(register.cell), register.qubits.len());
        (0..width).rev().map(move |bit| Wire {
            name: if width == 1 { name.clone() } else { format!("{name} bit {bit}") },
            cells: vec![register.cell],
        })
    });
    Oracle::over(Code::Digits(grid.clone(), registers.to_vec()), wires.collect())
}

/// Each rule gets one scratch qubit, which turns to 1 if the rule is broken.
pub(super) fn compile(grid: &Sudoku, encoding: Encoding) -> Oracle {
    let registers = registers(grid, encoding);
    let mut oracle = without_rules(grid, &registers);
    let mut add_rule = |name: String, cells: Vec<usize>, compare: &dyn Fn(usize) -> Vec<Gate>| {
        let gates = compare(oracle.wires.len());
        if !gates.is_empty() {
            let flag = oracle.add_scratch(&name, &cells);
            oracle.rules.push(Rule { name, cells, gates, kept_when: vec![Control::off(flag)] });
        }
    };
    for register in &registers {
        let allowed = grid.candidates(register.cell);
        let name = format!("{} fits the clues", grid.cell_name(register.cell));
        add_rule(name, vec![register.cell], &|flag| forbidden_codes(register, &allowed, flag));
    }
    for (position, a) in registers.iter().enumerate() {
        for b in
            registers[position + 1..].iter().filter(|b| grid.shared_unit(a.cell, b.cell).is_some())
        {
            let name = format!("{} ≠ {}", grid.cell_name(a.cell), grid.cell_name(b.cell));
            add_rule(name, vec![a.cell, b.cell], &|flag| equal_digits(a, b, flag));
        }
    }
    oracle
}

/// A register holds one code at a time, so at most one of these gates fires.
fn forbidden_codes(register: &Register, allowed: &[u8], flag: usize) -> Vec<Gate> {
    let is_forbidden =
        |&code: &usize| register.digits.get(code).is_none_or(|digit| !allowed.contains(digit));
    let codes = (0..1 << register.qubits.len()).filter(is_forbidden);
    codes.map(|code| Op::X.on(flag).when(holding(register.qubits.clone(), code))).collect()
}

fn equal_digits(a: &Register, b: &Register, flag: usize) -> Vec<Gate> {
    if a.digits == b.digits {
        // XOR a into b, flag an all-zero result, and put b back.
        let xor = a
            .qubits
            .clone()
            .zip(b.qubits.clone())
            .map(|(from, to)| Op::X.on(to).when([Control::on(from)]));
        let is_zero = Op::X.on(flag).when(holding(b.qubits.clone(), 0));
        return xor.clone().chain([is_zero]).chain(xor).collect();
    }
    let both_hold = |(code_a, digit): (usize, &u8)| {
        let code_b = b.digits.iter().position(|other| other == digit)?;
        Some(
            Op::X
                .on(flag)
                .when(holding(a.qubits.clone(), code_a))
                .when(holding(b.qubits.clone(), code_b)),
        )
    };
    a.digits.iter().enumerate().filter_map(both_hold).collect()
}
