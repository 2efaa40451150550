//! Small pictures in rows, each of one placement on the patch of board that a sub-problem is about.

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::Choice;

use crate::edges::edges;
use crate::kinds::drawing_of;
use crate::node::Node;
use crate::picture;

/// Between a tile's frame and its neighbour's, and between the frame and its picture.
pub(crate) const MARGIN: f64 = 1.5;
const PADDING: f64 = 2.5;

/// Equal tiles in rows, as large as fits.
pub(crate) struct Grid {
    across: usize,
    pub tile: [f64; 2],
    origin: [f64; 2],
}

impl Grid {
    pub fn new(tiles: usize, largest: [f64; 2], room: [f64; 2]) -> Self {
        let counts = |across: usize| [across, tiles.div_ceil(across)].map(|count| count as f64);
        let scale = |across: usize| {
            let [columns, rows] = counts(across);
            (room[0] / columns / largest[0]).min(room[1] / rows / largest[1]).min(1.0)
        };
        let across = (1..=tiles).max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
        let tile = largest.map(|side| side * scale(across));
        let origin = [0, 1].map(|axis| (room[axis] - counts(across)[axis] * tile[axis]) / 2.0);
        Self { across, tile, origin }
    }

    pub fn corner(&self, number: usize) -> [f64; 2] {
        let place = [number % self.across, number / self.across];
        [0, 1].map(|axis| self.origin[axis] + place[axis] as f64 * self.tile[axis])
    }
}

/// The squares of the board that some placements can cover.
pub(crate) struct Patch<'a> {
    puzzle: &'a Puzzle,
    board_columns: usize,
    /// Its first row and column on the board.
    first: [usize; 2],
    /// Its columns and rows.
    pub size: [f64; 2],
    squares: Vec<usize>,
}

impl<'a> Patch<'a> {
    /// There is none unless the choices are placements.
    pub fn of(puzzle: &'a Puzzle, choices: &[Choice]) -> Option<Self> {
        drawing_of(puzzle)?.tint_of(choices.first()?)?;
        let mut squares: Vec<usize> =
            choices.iter().flat_map(|choice| &choice.variable.cells).copied().collect();
        tiny_sort::stable::sort(&mut squares);
        squares.dedup();
        let board_columns = picture::shape(puzzle)[0] as usize;
        let columns = || squares.iter().map(|square| square % board_columns);
        let first = [squares.first()? / board_columns, columns().min()?];
        let last = [squares.last()? / board_columns, columns().max()?];
        let size = [1, 0].map(|axis| (last[axis] - first[axis] + 1) as f64);
        Some(Self { puzzle, board_columns, first, size, squares })
    }

    fn cells(&self, squares: &[usize]) -> Vec<[usize; 2]> {
        let [top, left] = self.first;
        let cell = |square| [square / self.board_columns - top, square % self.board_columns - left];
        squares.iter().map(cell).collect()
    }

    pub fn draw(&self, choice: Option<&Choice>, room: [f64; 2], is_laid: bool) -> Node {
        let fit = |axis: usize| (room[axis] - 2.0 * PADDING).max(0.0) / self.size[axis];
        let unit = fit(0).min(fit(1));
        let filled = |class: &str, cells: &[[usize; 2]]| {
            let corner = |&[row, column]: &[usize; 2]| [column as f64 * unit, row as f64 * unit];
            Node::squares(class, cells.iter().map(corner), unit)
        };
        let mut nodes = vec![filled("patch", &self.cells(&self.squares))];
        let tint = choice.and_then(|choice| drawing_of(self.puzzle)?.tint_of(choice));
        if let Some((choice, tint)) = choice.zip(tint) {
            let cells = self.cells(&choice.variable.cells);
            let piece = [filled(&tint, &cells), Node::strokes("edge", edges(&cells, unit, 0.0))];
            nodes.push(Node::group(if is_laid { "" } else { "unlaid" }, piece));
        }
        Node::group("", nodes).at([0, 1].map(|axis| (room[axis] - self.size[axis] * unit) / 2.0))
    }
}
