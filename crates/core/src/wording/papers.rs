//! The two papers that qpuzzle follows. Whatever mentions one shows its introduction first.

pub const SUDOKU: &str = "The paper “Sudoku Solving Using Quantum Computer” prints a circuit for \
                          the empty 2x2.";

pub const TILING: &str = "The paper “Solving tiling puzzles with quantum annealing” tiled a 5x8 \
                          board 100 times with D-Wave’s chip and 100 times without.";
