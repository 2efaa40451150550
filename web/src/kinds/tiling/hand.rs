//! The pieces that a user has laid by hand, and the moves that change them.

use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::puzzles::tiling::{Placement, Shape};

/// The test for a pocket floods the board, so only this many places are given it.
const MAX_TRIED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hand {
    /// The last one is selected.
    pub laid: Vec<Placement>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Add(usize),
    /// Selects the top piece on a cell.
    Select([u8; 2]),
    SelectNext,
    /// Puts the selected piece's corner as near as it can lie to this row and column.
    To([i32; 2]),
    By([i32; 2]),
    Turn,
    Flip,
    Remove,
    Clear,
}

pub fn corner(placement: &Placement) -> [i32; 2] {
    [0, 1].map(|axis| placement.cells.iter().map(|cell| i32::from(cell[axis])).min().unwrap_or(0))
}

/// Every place on the free cells where a piece can lie in this shape.
fn places(tiling: &Tiling, piece: usize, shape: &Shape) -> Vec<Placement> {
    let free = tiling.free_board();
    let at = |[top, left]: [u8; 2]| Placement {
        piece,
        cells: shape.cells().iter().map(|&[row, column]| [row + top, column + left]).collect(),
    };
    free.squares()
        .map(at)
        .filter(|placement| placement.cells.iter().all(|&cell| free.contains(cell)))
        .collect()
}

impl Hand {
    /// How many copies are neither pinned nor laid. Laying too many is allowed, and costs H1.
    pub fn left(&self, tiling: &Tiling, piece: usize) -> i64 {
        i64::from(tiling.copies_left()[piece])
            - self.laid.iter().filter(|laid| laid.piece == piece).count() as i64
    }

    /// A move that is not possible changes nothing.
    pub fn after(&self, tiling: &Tiling, step: Move) -> Self {
        let mut laid = self.laid.clone();
        match step {
            Move::Add(piece) => laid.extend(first_place(tiling, &laid, piece)),
            Move::Select(cell) => laid
                .iter()
                .rposition(|p| p.cells.contains(&cell))
                .into_iter()
                .for_each(|place| laid[place..].rotate_left(1)),
            Move::SelectNext if !laid.is_empty() => laid.rotate_left(1),
            Move::Remove => drop(laid.pop()),
            Move::Clear => laid.clear(),
            _ => laid.last_mut().into_iter().for_each(|selected| {
                *selected = moved(tiling, selected, step).unwrap_or(selected.clone())
            }),
        }
        Self { laid }
    }
}

/// Where a new piece lands: on as few others as it can, and if possible where it seals off no pocket.
fn first_place(tiling: &Tiling, laid: &[Placement], piece: usize) -> Option<Placement> {
    let cover = tiling.board.cover(laid);
    let overlap = |place: &Placement| {
        place.cells.iter().map(|&cell| cover[tiling.board.index(cell)]).sum::<u32>()
    };
    let shapes = tiling.orientations(piece);
    let mut all: Vec<Placement> =
        shapes.iter().flat_map(|shape| places(tiling, piece, shape)).collect();
    let least = all.iter().map(overlap).min()?;
    all.retain(|place| overlap(place) == least);
    let seals = tiling.sealing_test();
    all.iter().take(MAX_TRIED).find(|place| !seals(place)).or(all.first()).cloned()
}

fn moved(tiling: &Tiling, placement: &Placement, step: Move) -> Option<Placement> {
    let shape = Shape::new(placement.cells.clone());
    let from = corner(placement);
    let turns = std::iter::successors(Some(shape.turned()), |shape| Some(shape.turned())).take(3);
    let (shapes, goal) = match step {
        Move::Turn => (turns.collect(), from),
        Move::Flip if tiling.flips => (vec![shape.flipped()], from),
        Move::To(goal) => (vec![shape], goal),
        Move::By([down, right]) => (vec![shape], [from[0] + down, from[1] + right]),
        _ => return None,
    };
    let distance = |place: &Placement| {
        corner(place).iter().zip(goal).map(|(at, goal)| (at - goal).pow(2)).sum::<i32>()
    };
    // An arrow key jumps over holes rather than stopping at them.
    let is_onward = |place: &Placement| match step {
        Move::By([down, right]) => {
            (corner(place)[0] - from[0]) * down + (corner(place)[1] - from[1]) * right > 0
        }
        _ => true,
    };
    let allowed = tiling.orientations(placement.piece);
    let nearest = |shape: &Shape| {
        places(tiling, placement.piece, shape).into_iter().filter(is_onward).min_by_key(distance)
    };
    shapes.iter().filter(|shape| allowed.contains(shape)).find_map(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(text: &str, moves: &[Move]) -> Vec<String> {
        let tiling: Tiling = text.parse().unwrap();
        let hand = moves.iter().fold(Hand::default(), |hand, &step| hand.after(&tiling, step));
        hand.laid.iter().map(|placement| tiling.describe(placement)).collect()
    }

    #[test]
    fn a_piece_jumps_a_hole_and_stops_at_the_edge() {
        assert_eq!(
            play("##.##\npieces: I2 x2", &[Move::Add(0), Move::By([0, 1]), Move::By([0, 1])]),
            ["I2 on r1c4 r1c5"]
        );
    }

    #[test]
    fn a_new_piece_does_not_seal_off_a_corner() {
        // Against the top and either side, the cross would cut off one cell.
        assert_eq!(
            play("board: 6x10\npieces: pentominoes", &[Move::Add(9)]),
            ["X5 on r1c3 r2c2 r2c3 r2c4 r3c3"]
        );
    }

    #[test]
    fn turning_obeys_the_puzzles_switch() {
        assert_eq!(
            play("board: 2x2\npieces: I2 x2", &[Move::Add(0), Move::Turn]),
            ["I2 on r1c1 r2c1"]
        );
        assert_eq!(
            play("board: 2x2\npieces: I2 x2\nrotations: no", &[Move::Add(0), Move::Turn]),
            ["I2 on r1c1 r1c2"]
        );
    }
}
