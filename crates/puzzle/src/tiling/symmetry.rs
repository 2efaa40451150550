//! The turns and mirrorings that map a puzzle onto itself.

use std::collections::BTreeMap;

use super::{Cell, Placement, Shape, Tiling};

/// The symmetries of a board that keep its allowed pieces and its pins.
#[derive(Clone, Debug)]
pub struct Symmetries {
    all: Vec<Symmetry>,
}

/// The image of each square, piece and placement, all by their positions.
#[derive(Clone, Debug)]
pub(super) struct Symmetry {
    pub squares: Vec<usize>,
    pub pieces: Vec<usize>,
    pub placements: Vec<usize>,
}

impl Symmetries {
    pub fn new(tiling: &Tiling, placements: &[Placement]) -> Self {
        let mut positions = BTreeMap::<&Placement, usize>::new();
        positions.extend(placements.iter().zip(0..));
        let board = &tiling.board;
        let all = (0..8).filter_map(|symmetry| {
            let map_cell = board_map(tiling, symmetry)?;
            let map_piece = piece_map(tiling, symmetry)?;
            let image = |placement: &Placement| {
                let mut cells: Vec<Cell> = placement.cells.iter().map(|&c| map_cell(c)).collect();
                tiny_sort::stable::sort(&mut cells);
                Placement { piece: map_piece[placement.piece], cells }
            };
            tiling.pins.iter().all(|pin| tiling.pins.contains(&image(pin))).then_some(())?;
            let position = |placement| positions.get(&image(placement)).copied();
            let placements = placements.iter().map(position).collect::<Option<_>>()?;
            // A hole's image may lie off the board, and is never asked for.
            let map_square =
                |square| if board.contains(square) { map_cell(square) } else { square };
            let squares = board.squares().map(|square| board.index(map_square(square))).collect();
            Some(Symmetry { squares, pieces: map_piece, placements })
        });
        Self { all: all.collect() }
    }

    /// The first is the one that moves nothing.
    pub(super) fn all(&self) -> &[Symmetry] {
        &self.all
    }

    /// Whether `tiling` comes first among its images, which holds for one tiling in each class.
    pub fn is_first_of_its_class(&self, tiling: &[usize]) -> bool {
        let sorted = |mut placements: Vec<usize>| {
            tiny_sort::stable::sort(&mut placements);
            placements
        };
        let own = sorted(tiling.to_vec());
        let image = |symmetry: &Symmetry| tiling.iter().map(|&p| symmetry.placements[p]).collect();
        self.all.iter().all(|symmetry| own <= sorted(image(symmetry)))
    }
}

/// The three bits of `symmetry` mirror the rows, mirror the columns, and swap the two.
fn transform([row, column]: Cell, symmetry: u8) -> Cell {
    let mirror = |value: u8, bit: u8| if symmetry & bit == 0 { value } else { u8::MAX - value };
    let [row, column] = [mirror(row, 1), mirror(column, 2)];
    if symmetry & 4 == 0 { [row, column] } else { [column, row] }
}

fn transform_shape(shape: &Shape, symmetry: u8) -> Shape {
    Shape::new(shape.cells().iter().map(|&cell| transform(cell, symmetry)))
}

fn board_map(tiling: &Tiling, symmetry: u8) -> Option<impl Fn(Cell) -> Cell> {
    let cells: Vec<Cell> = tiling.board.cells().collect();
    let moved: Vec<Cell> = cells.iter().map(|&cell| transform(cell, symmetry)).collect();
    let first = *cells.iter().min()?;
    let first_moved = *moved.iter().min()?;
    let map = move |cell: Cell| {
        let cell = transform(cell, symmetry);
        [0, 1].map(|axis| cell[axis].wrapping_sub(first_moved[axis]).wrapping_add(first[axis]))
    };
    cells.iter().all(|&cell| tiling.board.contains(map(cell))).then_some(map)
}

/// The piece that each piece turns into: without flips, a mirror swaps L4 and J4.
fn piece_map(tiling: &Tiling, symmetry: u8) -> Option<Vec<usize>> {
    let ways = |piece: usize, symmetry: u8| -> (u32, Vec<Shape>) {
        let shapes = tiling.orientations(piece).into_iter().map(|s| transform_shape(&s, symmetry));
        let mut shapes: Vec<Shape> = shapes.collect();
        tiny_sort::stable::sort(&mut shapes);
        (tiling.pieces[piece].copies, shapes)
    };
    let mut unmatched: Vec<_> = (0..tiling.pieces.len()).map(|p| (p, ways(p, 0))).collect();
    (0..tiling.pieces.len())
        .map(|piece| {
            let image = ways(piece, symmetry);
            let position = unmatched.iter().position(|(_, ways)| *ways == image)?;
            Some(unmatched.remove(position).0)
        })
        .collect()
}
