//! The gaps that some pieces leave on a board, and what could go into them.

use super::{Board, Piece, Pockets, Tiling};
use crate::{Neighbourhood, Variable};

/// Past this many, tabu search takes seconds or longer on a whole board…
const MOST_WHOLE_PLACEMENTS: usize = 2500;
/// …unless no piece has more squares than this, since then gaps wander freely until they meet.
const LARGEST_EASY_PIECE: usize = 3;

/// What is left of the board and of the pieces.
struct Opening {
    board: Board,
    copies: Vec<u32>,
}

impl Opening {
    fn new(tiling: &Tiling, variables: &[Variable], kept: &[u32]) -> Self {
        let mut opening = Self { board: tiling.free_board(), copies: tiling.copies_left() };
        kept.iter().for_each(|&position| opening.lay(&variables[position as usize]));
        opening
    }

    fn fits(&self, placement: &Variable) -> bool {
        self.copies[placement.tag] > 0 && placement.cells.iter().all(|&cell| self.board.open[cell])
    }

    fn lay(&mut self, placement: &Variable) {
        self.copies[placement.tag] -= 1;
        placement.cells.iter().for_each(|&cell| self.board.open[cell] = false);
    }
}

impl Neighbourhood for Tiling {
    fn is_better_split(&self) -> bool {
        const MOST_ORIENTATIONS: usize = 8;
        let is_awkward = |piece: &Piece| piece.shape.cells().len() > LARGEST_EASY_PIECE;
        // The bound spares a small board the count.
        let bound = MOST_ORIENTATIONS * self.pieces.len() * self.board.open.len();
        bound > MOST_WHOLE_PLACEMENTS
            && self.pieces.iter().any(is_awkward)
            && self.placement_count() > MOST_WHOLE_PLACEMENTS
    }

    fn without_conflicts(&self, variables: &[Variable], wanted: &[u32]) -> Vec<u32> {
        let mut opening = Opening::new(self, variables, &[]);
        let mut laid = Vec::new();
        for &position in wanted {
            let placement = &variables[position as usize];
            if opening.fits(placement) {
                opening.lay(placement);
                laid.push(position);
            }
        }
        laid
    }

    /// The placements that fit the freed cells without sealing off a pocket of the wrong size.
    fn candidates(&self, variables: &[Variable], kept: &[u32]) -> Vec<u32> {
        let opening = Opening::new(self, variables, kept);
        let fitting = (0..).zip(variables).filter(|(_, placement)| opening.fits(placement));
        let pockets = Pockets::new(self, opening.board.clone(), &opening.copies);
        // If the cells cannot be tiled anyway, any placement may help to move the gaps.
        let is_hopeless = pockets.sealed_by(&[]);
        let is_useful = |variable: &Variable| {
            is_hopeless || !pockets.sealed_by(&[&self.placement_of(variable)])
        };
        fitting.filter(|(_, variable)| is_useful(variable)).map(|(position, _)| position).collect()
    }

    fn contacts(&self, variables: &[Variable], kept: &[u32]) -> Vec<usize> {
        let freed = Opening::new(self, variables, kept).board;
        let contacts = |&position: &u32| {
            let cells = variables[position as usize].cells.iter();
            cells.flat_map(|&square| freed.neighbours(freed.cell_at(square))).count()
        };
        kept.iter().map(contacts).collect()
    }
}
