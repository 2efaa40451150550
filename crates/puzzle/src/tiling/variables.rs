//! Placements as variables, and back.

use super::{Cell, Placement, Tiling, shifted};
use crate::{Choice, Domain, Variable};

impl Tiling {
    /// A bit for each of [`Self::placements`], in the same order.
    pub(super) fn variables(&self) -> Vec<Variable> {
        let mut all = Vec::new();
        self.each_placement(|piece, shape, corner| {
            all.push(self.variable_of(piece, shifted(shape, corner)));
        });
        all
    }

    pub(super) fn variable_of(&self, piece: usize, cells: impl Iterator<Item = Cell>) -> Variable {
        let cells = cells.map(|cell| self.board.index(cell)).collect();
        Variable { domain: Domain::Bit, cells, tag: piece }
    }

    pub fn placement_of(&self, variable: &Variable) -> Placement {
        let cells = variable.cells.iter().map(|&square| self.board.cell_at(square)).collect();
        Placement { piece: variable.tag, cells }
    }

    /// The pieces of a filling and the pins, sorted.
    pub(super) fn laid(&self, filling: &[Choice]) -> Vec<Placement> {
        let chosen = filling.iter().map(|choice| self.placement_of(&choice.variable));
        let mut placed: Vec<Placement> = chosen.chain(self.pins.iter().cloned()).collect();
        tiny_sort::stable::sort(&mut placed);
        placed
    }
}
