//! Finds placements that seal off a region of a size which no set of pieces has.

use super::bits::Bits;
use super::frame::Frame;
use super::{Board, Cell, Placement, Shape, Tiling};

/// Testing all pairs among more placements than this would take seconds.
const MAX_PAIRED_PLACEMENTS: usize = 6000;
/// Nor are they tested on a board with more squares, counting one more across its short side.
const MAX_PAIRED_SIZE: usize = 320;

/// The size test for the regions of one board.
pub struct Pockets {
    board: Board,
    /// Its cells, since a freed patch may be a small part of a large board.
    cells: Vec<Cell>,
    /// The same as bits, if two words hold them.
    small: Option<Frame<2>>,
    /// For each area, whether some of the pieces add up to it.
    fillable: Vec<bool>,
}

impl Pockets {
    /// The test for `board`, to be filled with `copies` of each of the puzzle's pieces.
    pub fn new(tiling: &Tiling, board: Board, copies: &[u32]) -> Self {
        let cells: Vec<Cell> = board.cells().collect();
        let area = cells.len();
        let mut fillable = vec![false; area + 1];
        fillable[0] = true;
        for (piece, &copies) in tiling.pieces.iter().zip(copies) {
            let size = piece.shape.cells().len();
            for _ in 0..(copies as usize).min(area / size) {
                (size..=area).rev().for_each(|sum| fillable[sum] |= fillable[sum - size]);
            }
        }
        Self { board, small: Frame::of(&cells), cells, fillable }
    }

    /// Whether laying all of `placed` leaves a region that cannot be filled.
    pub fn sealed_by(&self, placed: &[&Placement]) -> bool {
        let Some(frame) = &self.small else { return self.sealed_cell_by_cell(placed) };
        let cells = placed.iter().flat_map(|placement| &placement.cells);
        let laid = frame.bits_of(cells.filter(|&&cell| self.board.contains(cell)));
        frame.areas_beside(laid).any(|area| !self.fillable[area])
    }

    fn sealed_cell_by_cell(&self, placed: &[&Placement]) -> bool {
        let mut rest = self.board.without(placed.iter().copied());
        let mut frontier = Vec::new();
        self.cells.iter().any(|&seed| {
            if !rest.open[self.board.index(seed)] {
                return false;
            }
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
        let [rows, columns] = Shape::new(self.cells.iter().copied()).extent();
        let size = rows.max(columns) * (rows.min(columns) + 1);
        if placements.len() > MAX_PAIRED_PLACEMENTS || size > MAX_PAIRED_SIZE {
            return Vec::new();
        }
        let pairs = (Frame::<1>::of(&self.cells).map(|frame| self.pairs_in(&frame, placements)))
            .or_else(|| Some(self.pairs_in(self.small.as_ref()?, placements)))
            .or_else(|| Some(self.pairs_in(&Frame::<5>::of(&self.cells)?, placements)));
        pairs.unwrap_or_default()
    }

    fn pairs_in<const WORDS: usize>(
        &self,
        frame: &Frame<WORDS>,
        placements: &[Placement],
    ) -> Vec<(u32, u32)> {
        let masks: Vec<Bits<WORDS>> =
            placements.iter().map(|placement| frame.bits_of(placement.cells.iter())).collect();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_and_cells_agree_on_every_pair() {
        let boards = [
            "board: 5x6\npieces: L4 x3, T4 x2, P5 x2",
            "######\n##.###\n####.#\n######\n.#####\npieces: L3 x9",
            "###.###\n###.###\n###.###\npieces: L3 x5, I2, O1",
            "board: 3x24\npieces: L4 x18",
            "board: 2x64\npieces: L4 x32",
            "board: 44x3\npieces: T4 x33",
            "board: 1x9\npieces: I3 x3",
        ];
        for text in boards {
            let tiling: Tiling = text.parse().unwrap();
            let pockets = Pockets::new(&tiling, tiling.free_board(), &tiling.copies_left());
            let all = tiling.placements();
            let touch = |a: &Placement, b: &Placement| {
                let distance = |x: &Cell, y: &Cell| x[0].abs_diff(y[0]).max(x[1].abs_diff(y[1]));
                a.cells.iter().flat_map(|x| b.cells.iter().map(|y| distance(x, y))).min() == Some(1)
            };
            let mut expected = Vec::new();
            for (i, a) in (0..).zip(&all) {
                assert_eq!(pockets.sealed_by(&[a]), pockets.sealed_cell_by_cell(&[a]), "{text}");
                for (j, b) in (0..).zip(&all).filter(|(j, b)| *j > i && touch(a, b)) {
                    expected.extend(pockets.sealed_cell_by_cell(&[a, b]).then_some((i, j)));
                }
            }
            assert!(pockets.sealing_pairs(&all) == expected, "{text}");
        }
    }
}
