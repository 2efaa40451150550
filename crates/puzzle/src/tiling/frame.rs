//! Tells quickly whether some touching pieces cut a board into regions that cannot be filled.

use super::bits::Bits;

/// A board whose lines are `stride` bits apart, with a spare bit between them.
pub(super) struct Frame<const WORDS: usize> {
    board: Bits<WORDS>,
    stride: usize,
    /// The cells that touch an edge or a hole, if only at a corner.
    shore: Bits<WORDS>,
    holes: isize,
}

impl<const WORDS: usize> Frame<WORDS> {
    pub fn new(board: Bits<WORDS>, stride: usize) -> Self {
        let mut frame = Self { board, stride, shore: board, holes: 0 };
        let blocks_of_three =
            |bits: Bits<WORDS>, step| bits & bits.lowered(step) & bits.lowered(step).lowered(step);
        let corners = blocks_of_three(blocks_of_three(board, 1), stride);
        let inland = corners.raised(1).raised(stride);
        frame.shore = board & !inland;
        frame.holes = frame.regions(board).count() as isize - frame.euler_number(board);
        frame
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
