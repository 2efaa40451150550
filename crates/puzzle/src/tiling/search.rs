//! Exhaustive search for tilings that can pause between steps.

use super::{Board, Cell, Placement, Tiling};
use crate::Search;

/// A placement, filed under the first cell that it covers.
#[derive(Clone, Debug)]
struct Move {
    placement: usize,
    piece: usize,
    /// The next move of another piece, to skip a piece that is used up.
    next_piece: usize,
    /// The covered cells among the 64 from the first on.
    near: u64,
    cells: Vec<usize>,
}

/// Covers the first free cell in every possible way. Copies of a piece are not told apart.
#[derive(Clone, Debug)]
pub struct ExactSearch {
    moves: Vec<Vec<Move>>,
    filled: Vec<u64>,
    left: Vec<u32>,
    /// For each piece laid, its first cell and its move.
    trail: Vec<(usize, usize)>,
    /// Where to go on; `None` takes a piece back first.
    resume: Option<(usize, usize)>,
    steps: u64,
}

/// The cells in lines across the short side, which meets dead ends sooner and keeps frontiers short.
pub(super) fn covering_order(board: &Board) -> Vec<Cell> {
    let mut order: Vec<Cell> = board.cells().collect();
    if board.columns() > board.rows() {
        tiny_sort::stable::sort_by_key(&mut order, |&[row, column]| [column, row]);
    }
    order
}

impl ExactSearch {
    pub fn new(tiling: &Tiling, placements: &[Placement]) -> Self {
        let free = tiling.free_board();
        let order = covering_order(&free);
        let mut rank = vec![0; free.rows() * free.columns()];
        order.iter().enumerate().for_each(|(i, &cell)| rank[free.index(cell)] = i);

        let mut moves = vec![Vec::new(); order.len()];
        for (placement, Placement { piece, cells }) in placements.iter().enumerate() {
            let mut cells: Vec<usize> = cells.iter().map(|&cell| rank[free.index(cell)]).collect();
            tiny_sort::stable::sort(&mut cells);
            let first = cells[0];
            let near = cells.iter().filter(|&&c| c - first < 64).map(|c| 1 << (c - first)).sum();
            moves[first].push(Move { placement, piece: *piece, next_piece: 0, near, cells });
        }
        for list in &mut moves {
            let mut end = 0;
            for run in list.chunk_by_mut(|a: &Move, b| a.piece == b.piece) {
                end += run.len();
                run.iter_mut().for_each(|each| each.next_piece = end);
            }
        }
        let (filled, left) = (vec![0; order.len() / 64 + 2], tiling.copies_left());
        Self { moves, filled, left, trail: Vec::new(), resume: Some((0, 0)), steps: 0 }
    }

    /// How many times a piece has been laid so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Goes on to the next tiling, as positions in the placements, pausing once `steps` is `limit`.
    pub fn next_before(&mut self, limit: u64) -> Search<Vec<usize>> {
        while self.steps < limit {
            let Some((cell, from)) = self.resume.take() else {
                let Some((cell, taken)) = self.trail.pop() else { return Search::Exhausted };
                self.toggle(cell, taken, 1);
                self.resume = Some((cell, taken + 1));
                continue;
            };
            if cell >= self.moves.len() {
                if self.left.iter().all(|&copies| copies == 0) {
                    let laid = self.trail.iter().map(|&(cell, i)| self.moves[cell][i].placement);
                    return Search::Found(laid.collect());
                }
            } else if let Some(fitting) = self.first_fitting(cell, from) {
                self.toggle(cell, fitting, -1);
                self.trail.push((cell, fitting));
                self.steps += 1;
                self.resume = Some((self.first_free(cell), 0));
            }
        }
        Search::Paused
    }

    fn window(&self, cell: usize) -> u64 {
        let [low, high] = [0, 1].map(|word| u128::from(self.filled[cell / 64 + word]));
        ((high << 64 | low) >> (cell % 64)) as u64
    }

    fn first_free(&self, mut cell: usize) -> usize {
        while self.window(cell) == u64::MAX {
            cell += 64;
        }
        cell + self.window(cell).trailing_ones() as usize
    }

    fn first_fitting(&self, cell: usize, mut from: usize) -> Option<usize> {
        let window = self.window(cell);
        let is_free = |&c: &usize| self.filled[c / 64] >> (c % 64) & 1 == 0;
        loop {
            let candidate = self.moves[cell].get(from)?;
            if self.left[candidate.piece] == 0 {
                from = candidate.next_piece;
            } else if candidate.near & window == 0 && candidate.cells.iter().all(is_free) {
                return Some(from);
            } else {
                from += 1;
            }
        }
    }

    fn toggle(&mut self, cell: usize, index: usize, copies: i32) {
        let Move { piece, cells, .. } = &self.moves[cell][index];
        cells.iter().for_each(|&c| self.filled[c / 64] ^= 1 << (c % 64));
        self.left[*piece] = self.left[*piece].wrapping_add_signed(copies);
    }
}
