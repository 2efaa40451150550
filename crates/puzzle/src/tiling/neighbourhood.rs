//! The gaps that some pieces leave on a board, and what could go into them.

use super::{Board, Pockets, Tiling};
use crate::{Neighbourhood, Variable};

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
