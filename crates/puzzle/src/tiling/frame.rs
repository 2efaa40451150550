//! Tells quickly whether some touching pieces cut a board into regions that cannot be filled.

use super::Cell;
use super::bits::Bits;

/// A board as bits. Its lines run along the short side.
pub(super) struct Frame<const WORDS: usize> {
    board: Bits<WORDS>,
    /// Its first row and column.
    corner: Cell,
    /// The axis along which a line runs, and the bits from one line to the next.
    line_axis: usize,
    stride: usize,
    /// The places that have a next one in their line.
    not_last: Bits<WORDS>,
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
        let stride = sides[line_axis];
        if sides[1 - line_axis] * stride > 64 * WORDS {
            return None;
        }
        let places = 0..sides[1 - line_axis] * stride;
        let not_last = Bits::of(places.filter(|place| place % stride != stride - 1));
        let empty = Bits::EMPTY;
        let mut frame =
            Self { board: empty, corner, line_axis, stride, not_last, shore: empty, holes: 0 };
        let board = frame.bits_of(cells.iter());
        frame.board = board;
        let threes = frame.pairs_along(frame.pairs_along(board));
        let corners = frame.pairs_across(frame.pairs_across(threes));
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
        self.spread_along(cells).spread(self.stride)
    }

    #[inline(always)]
    fn spread_along(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells | (cells & self.not_last).raised(1) | (cells.lowered(1) & self.not_last)
    }

    /// The first of each two neighbours in a line.
    #[inline(always)]
    fn pairs_along(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells & cells.lowered(1) & self.not_last
    }

    #[inline(always)]
    fn pairs_across(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells & cells.lowered(self.stride)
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
        let along = self.pairs_along(rest);
        let across = self.pairs_across(rest);
        let lonely = rest & !(along | along.raised(1) | across | across.raised(self.stride));
        (!lonely.is_empty() && !fillable[1]) || self.regions(rest).any(|area| !fillable[area])
    }

    /// The regions less the holes: cells, less pairs of neighbours, plus blocks of two by two.
    #[inline(always)]
    fn euler_number(&self, cells: Bits<WORDS>) -> isize {
        let run_ends = cells & !self.pairs_along(cells);
        let joins = self.pairs_across(cells);
        let join_ends = joins & !self.pairs_along(joins);
        run_ends.count() as isize - join_ends.count() as isize
    }

    /// The area of each.
    #[inline(always)]
    fn regions(&self, mut rest: Bits<WORDS>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let mut region = rest.lowest()?;
            loop {
                let grown = (self.spread_along(region) & rest).spread(self.stride) & rest;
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
