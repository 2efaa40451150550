//! Finds placements that seal off a region of a size which no set of pieces has.

use super::bits::Bits;
use super::frame::Frame;
use super::{Board, Cell, Placement, Shape, Tiling};

/// Testing all pairs among more placements than this would take seconds.
const MAX_PAIRED_PLACEMENTS: usize = 6000;

/// The size test for the regions of one board.
pub struct Pockets {
    board: Board,
    /// For each area, whether some of the pieces add up to it.
    fillable: Vec<bool>,
}

impl Pockets {
    /// The test for `board`, to be filled with `copies` of each of the puzzle's pieces.
    pub fn new(tiling: &Tiling, board: Board, copies: &[u32]) -> Self {
        let area = board.cells().count();
        let mut fillable = vec![false; area + 1];
        fillable[0] = true;
        for (piece, &copies) in tiling.pieces.iter().zip(copies) {
            let size = piece.shape.cells().len();
            for _ in 0..(copies as usize).min(area / size) {
                (size..=area).rev().for_each(|sum| fillable[sum] |= fillable[sum - size]);
            }
        }
        Self { board, fillable }
    }

    /// Whether laying all of `placed` leaves a region that cannot be filled.
    pub fn sealed_by(&self, placed: &[&Placement]) -> bool {
        let mut rest = self.board.without(placed.iter().copied());
        let mut frontier = Vec::new();
        self.board.cells().any(|seed| {
            let mut area = 0;
            frontier.push(seed);
            while let Some(cell) = frontier.pop() {
                if std::mem::take(&mut rest.open[self.board.index(cell)]) {
                    area += 1;
                    frontier.extend(rest.neighbours(cell));
                }
            }
            !self.fillable[area]
        })
    }

    /// Whether the strong model of a puzzle with these placements looks for sealing pairs.
    pub fn pairs_are_tested_among(&self, all: &[Placement]) -> bool {
        let kept = || all.iter().filter(|placement| !self.sealed_by(&[placement])).count();
        all.len() <= MAX_PAIRED_PLACEMENTS || kept() <= MAX_PAIRED_PLACEMENTS
    }

    /// The pairs of touching, non-overlapping placements that seal off such a region together.
    /// On a very large board none is looked for, which loses no tiling.
    pub fn sealing_pairs(&self, placements: &[Placement]) -> Vec<(u32, u32)> {
        let [rows, columns] = Shape::new(self.board.cells()).extent();
        match rows.max(columns) * (rows.min(columns) + 1) {
            _ if placements.len() > MAX_PAIRED_PLACEMENTS => Vec::new(),
            ..=128 => self.pairs_in::<2>(placements, rows, columns),
            129..=320 => self.pairs_in::<5>(placements, rows, columns),
            _ => Vec::new(),
        }
    }

    fn pairs_in<const WORDS: usize>(
        &self,
        placements: &[Placement],
        rows: usize,
        columns: usize,
    ) -> Vec<(u32, u32)> {
        // Lines run along the short side, with a spare bit between them to stop a fill.
        let stride = rows.min(columns) + 1;
        let corner = [0, 1].map(|axis| self.board.cells().map(|c| c[axis]).min().unwrap_or(0));
        let position = |cell: Cell| {
            let [row, column] = [0, 1].map(|axis| usize::from(cell[axis] - corner[axis]));
            if rows <= columns { column * stride + row } else { row * stride + column }
        };
        let board = Bits::<WORDS>::of(self.board.cells().map(position));
        let masks: Vec<Bits<WORDS>> =
            placements.iter().map(|p| Bits::of(p.cells.iter().map(|&c| position(c)))).collect();
        let frame = Frame::new(board, stride);
        let mut pairs = Vec::new();
        let mut partners = vec![0; masks.len()];
        for (i, &first) in masks.iter().enumerate() {
            let halo = frame.halo(first);
            // Whether two touch is hard to foresee, so those that do are listed without a branch.
            let mut touching = 0;
            for (j, &second) in masks.iter().enumerate().skip(i + 1) {
                partners[touching] = j;
                touching += usize::from(!(halo & second).is_empty() & (first & second).is_empty());
            }
            for &j in &partners[..touching] {
                if frame.is_sealed_by(first | masks[j], &self.fillable) {
                    pairs.push((i as u32, j as u32));
                }
            }
        }
        pairs
    }
}
