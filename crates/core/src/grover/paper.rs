//! The 13-qubit circuit of "Sudoku Solving Using Quantum Computer" for the empty 2x2, gate for gate.
//!
//! It undoes its comparators by running them again. Each ends in a CNOT between its own two
//! scratch qubits, so it is not its own inverse, and the scratch stays entangled.

use qpuzzle_circuit::{Control, Gate, Op};
use qpuzzle_puzzle::Sudoku;

use super::oracle::{Block, Oracle, Role, Rule};
use super::sudoku_oracle::{registers, without_rules};
use crate::Encoding;

pub(super) fn circuit(grid: &Sudoku, repaired: bool) -> Oracle {
    let mut oracle = without_rules(grid, &registers(grid, Encoding::Plain));
    let name = |[a, b]: [usize; 2]| format!("{} ≠ {}", grid.cell_name(a), grid.cell_name(b));
    // The listing declares its scratch pairs in one order and uses them in another.
    let [top, bottom, left, right] = [[0, 1], [2, 3], [0, 2], [1, 3]].map(|cells| {
        let half = oracle.add_scratch(&format!("{} half", name(cells)), &cells);
        (cells, half, oracle.add_scratch(&name(cells), &cells))
    });
    for (cells @ [a, b], half, flag) in [top, left, bottom, right] {
        let both = |target| Op::X.on(target).when(cells.map(Control::on));
        let [first, second] = if cells == right.0 { [b, a] } else { [a, b] };
        let not = |qubit| Op::X.on(qubit);
        let merge = not(flag).when([Control::on(half)]);
        let gates =
            vec![not(second), both(half), not(first), not(second), both(flag), not(first), merge];
        oracle.rules.push(Rule {
            name: name(cells),
            cells: cells.into(),
            gates,
            kept_when: vec![Control::on(flag)],
        });
    }

    let mut oracle = oracle.assembled(None);
    let undos = oracle.rules.len() + 1..oracle.blocks.len() - 1;
    if !repaired {
        let again = oracle
            .rules
            .iter()
            .enumerate()
            .map(|(i, rule)| Block { role: Role::Undo(i), gates: rule.gates.clone() });
        oracle.blocks.splice(undos.clone(), again);
    }
    oracle.blocks[undos.end].gates = diffuser();
    oracle
}

fn diffuser() -> Vec<Gate> {
    let layer = |op: Op| (0..4).map(move |qubit| op.on(qubit));
    let flip = [Op::H.on(0), Op::X.on(0).when((1..4).map(Control::on)), Op::H.on(0)];
    layer(Op::H).chain(layer(Op::X)).chain(flip).chain(layer(Op::X)).chain(layer(Op::H)).collect()
}
