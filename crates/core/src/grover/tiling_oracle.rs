//! Compiles a tiling's rules into counters. It sees the placements and never a solution.
//!
//! The pieces' area is the board's. So if every count is right and every cell is covered an odd
//! number of times, each is covered once, and one parity qubit a cell is enough.

use qpuzzle_circuit::{Control, Op};
use qpuzzle_puzzle::Tiling;
use qpuzzle_puzzle::tiling::{Placement, cell_name};

use super::oracle::{Code, Oracle, Rule, Wire, holding};

pub(super) fn compile(tiling: &Tiling, placements: &[Placement]) -> Oracle {
    let board = tiling.free_board();
    let wire = |placement: &Placement| Wire {
        name: tiling.describe(placement),
        cells: placement.cells.iter().map(|&cell| board.index(cell)).collect(),
    };
    let code = Code::Placements(tiling.clone(), placements.to_vec());
    let mut oracle = Oracle::over(code, placements.iter().map(wire).collect());
    let those = |wanted: &dyn Fn(&Placement) -> bool| -> Vec<usize> {
        (0..placements.len()).filter(|&qubit| wanted(&placements[qubit])).collect()
    };

    // Cells that the same placements cover share one rule.
    let mut covers: Vec<(Vec<usize>, Vec<_>)> = Vec::new();
    for cell in board.cells() {
        let qubits = those(&|placement| placement.cells.contains(&cell));
        match covers.iter_mut().find(|(known, _)| *known == qubits) {
            Some((_, cells)) => cells.push(cell),
            None => covers.push((qubits, vec![cell])),
        }
    }
    for (qubits, cells) in covers {
        let name = format!("{} has an odd cover", cell_name(cells[0]));
        let cells: Vec<usize> = cells.into_iter().map(|cell| board.index(cell)).collect();
        let parity = oracle.add_scratch(&name, &cells);
        let gates =
            qubits.into_iter().map(|qubit| Op::X.on(parity).when([Control::on(qubit)])).collect();
        oracle.rules.push(Rule { name, cells, gates, kept_when: vec![Control::on(parity)] });
    }

    for (piece, copies) in
        tiling.copies_left().into_iter().enumerate().filter(|(_, copies)| *copies > 0)
    {
        let (qubits, piece) =
            (those(&|placement| placement.piece == piece), &tiling.pieces[piece].name);
        let first = oracle.wires.len();
        for bit in (0..=qubits.len().max(copies as usize).ilog2()).rev() {
            oracle.add_scratch(&format!("{piece} count bit {bit}"), &[]);
        }
        let counter = first..oracle.wires.len();
        // Adding 1 flips each bit whose lower bits are all 1, from the top down.
        let add = |qubit: usize| {
            let carry = move |bit: usize| (bit + 1..counter.end).chain([qubit]).map(Control::on);
            counter.clone().map(move |bit| Op::X.on(bit).when(carry(bit)))
        };
        let gates = qubits.into_iter().flat_map(add).collect();
        let kept_when = holding(counter, copies as usize).collect();
        oracle.rules.push(Rule {
            name: format!("{copies} of {piece}"),
            cells: Vec::new(),
            gates,
            kept_when,
        });
    }
    oracle
}
