//! Tells quickly whether some touching pieces cut a board into regions that cannot be filled.

use super::Cell;
use super::bits::Bits;

/// A board as bits. Its lines run along the short side, with a spare bit between them to stop a fill.
pub(super) struct Frame<const WORDS: usize> {
    board: Bits<WORDS>,
    /// Its first row and column.
    corner: Cell,
    /// The axis along which a line runs, and the bits from one line to the next.
    line_axis: usize,
    stride: usize,
    /// The cells that touch an edge or a hole, if only at a corner.
    shore: Bits<WORDS>,
    holes: isize,
}

impl<const WORDS: usize> Frame<WORDS> {
    /// There is none if the cells do not fit, or if there are none.
    pub fn of(cells: &[Cell]) -> Option<Self> {
        let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
        let corner = [along(0).min()?, along(1).min()?];
        let sides = [along(0).max()? - corner[0], along(1).max()? - corner[1]];
        let sides = sides.map(|side| usize::from(side) + 1);
        let line_axis = usize::from(sides[0] > sides[1]);
        let stride = sides[line_axis] + 1;
        if sides[1 - line_axis] * stride > 64 * WORDS {
            return None;
        }
        let mut frame =
            Self { board: Bits::EMPTY, corner, line_axis, stride, shore: Bits::EMPTY, holes: 0 };
        let board = frame.bits_of(cells.iter());
        frame.board = board;
        let blocks_of_three =
            |bits: Bits<WORDS>, step| bits & bits.lowered(step) & bits.lowered(step).lowered(step);
        let corners = blocks_of_three(blocks_of_three(board, 1), stride);
        let inland = corners.raised(1).raised(stride);
        frame.shore = board & !inland;
        frame.holes = frame.regions(board).count() as isize - frame.euler_number(board);
        Some(frame)
    }

    /// The cells must be the board's.
    pub fn bits_of<'a>(&self, cells: impl Iterator<Item = &'a Cell>) -> Bits<WORDS> {
        let offset = |cell: &Cell, axis: usize| usize::from(cell[axis] - self.corner[axis]);
        let position =
            |cell| offset(cell, 1 - self.line_axis) * self.stride + offset(cell, self.line_axis);
        Bits::of(cells.map(position))
    }

    /// Those of the regions that some cells leave.
    pub fn areas_beside(&self, laid: Bits<WORDS>) -> impl Iterator<Item = usize> {
        self.regions(self.board & !laid)
    }

    /// Some cells and all that touch them, if only at a corner.
    #[inline(always)]
    pub fn halo(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells.spread(1).spread(self.stride)
    }

    /// The cells of `laid` must hang together, if only by corners. `fillable` is indexed by area.
    #[inline(always)]
    pub fn is_sealed_by(&self, laid: Bits<WORDS>, fillable: &[bool]) -> bool {
        let rest = self.board & !laid;
        // Cells that hang together make a new hole only if they touch no old one, nor the edge.
        let most_holes = self.holes + isize::from((laid & self.shore).is_empty());
        if self.euler_number(rest) + most_holes <= 1 {
            return !fillable[rest.count()];
        }
        // Most pockets are tiny, and show without filling the large region beside them.
        let along = rest & rest.lowered(1);
        let across = rest & rest.lowered(self.stride);
        let lonely = rest & !(along | along.raised(1) | across | across.raised(self.stride));
        (!lonely.is_empty() && !fillable[1]) || self.regions(rest).any(|area| !fillable[area])
    }

    /// The regions less the holes: cells, less pairs of neighbours, plus blocks of two by two.
    #[inline(always)]
    fn euler_number(&self, cells: Bits<WORDS>) -> isize {
        let along = cells & cells.lowered(1);
        let run_ends = cells & !along;
        let across = cells & cells.lowered(self.stride);
        let join_ends = across & !across.lowered(1);
        run_ends.count() as isize - join_ends.count() as isize
    }

    /// The area of each.
    #[inline(always)]
    fn regions(&self, mut rest: Bits<WORDS>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let mut region = rest.lowest()?;
            loop {
                let grown = (region.spread(1) & rest).spread(self.stride) & rest;
                if (grown & !region).is_empty() {
                    break;
                }
                region = grown;
            }
            rest = rest & !region;
            Some(region.count())
        })
    }
}
