//! A board with pieces on it.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::puzzles::tiling::{Cell, Piece, Placement};

use super::drawing::{Drawing, LEGIBLE, Shade};
use crate::node::{Node, Px};

const COLOURS: usize = 12;

impl Drawing for Tiling {
    fn shape(&self) -> [f64; 2] {
        [self.board.columns() as f64, self.board.rows() as f64]
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        match answer {
            Some(Answer::Pieces(placed)) => board(self, placed, unit, true),
            _ => board(self, &self.pins, unit, false),
        }
    }

    fn key(&self) -> &'static str {
        "A cross marks an overlap, and a ring marks a gap."
    }

    fn draw_part(&self, answer: &Answer, unit: f64) -> Node {
        let placed = if let Answer::Pieces(placed) = answer { placed } else { &self.pins };
        board(self, placed, unit, false)
    }

    fn draw_shaded(&self, choices: &[Shade], unit: f64) -> Option<Node> {
        let shaded = |Shade { choice, likelihood }: &Shade| {
            piece(&self.pieces, &self.placement_of(&choice.variable), unit)
                .with("opacity", format!("{likelihood:.3}"))
        };
        let layers = [self.draw(None, unit)].into_iter().chain(choices.iter().map(shaded));
        Some(Node::group("unlettered", layers))
    }

    fn outline(&self, cells: &[usize], unit: f64) -> Option<Node> {
        let cells: Vec<Cell> = cells.iter().map(|&square| self.board.cell_at(square)).collect();
        Some(Node::group("", ["halo", "window"].map(|class| outline(class, &cells, unit))))
    }
}

fn corner([row, column]: Cell, unit: f64) -> [f64; 2] {
    [f64::from(column) * unit, f64::from(row) * unit]
}

/// One filled path for some squares.
fn squares(class: &str, cells: impl IntoIterator<Item = Cell>, unit: f64) -> Node {
    Node::squares(class, cells.into_iter().map(|cell| corner(cell, unit)), unit)
}

/// The edges of `cells` that no other of them shares.
fn outline(class: &str, cells: &[Cell], unit: f64) -> Node {
    let edges = cells.iter().flat_map(|&[row, column]| {
        let [x, y] = corner([row, column], unit);
        let right = x + unit;
        let bottom = y + unit;
        [
            ([row.wrapping_sub(1), column], [[x, y], [right, y]]),
            ([row + 1, column], [[x, bottom], [right, bottom]]),
            ([row, column.wrapping_sub(1)], [[x, y], [x, bottom]]),
            ([row, column + 1], [[right, y], [right, bottom]]),
        ]
    });
    Node::strokes(class, edges.filter(|(beyond, _)| !cells.contains(beyond)).map(|(_, edge)| edge))
}

/// A piece in its colour, with its outline and its letter.
fn piece(pieces: &[Piece], placement: &Placement, unit: f64) -> Node {
    let Placement { piece, cells } = placement;
    let edge = outline("edge", cells, unit).with("stroke-width", Px((unit / 16.0).clamp(0.7, 2.5)));
    let mut nodes =
        vec![squares(&format!("piece p{}", piece % COLOURS), cells.iter().copied(), unit), edge];
    let spread = |a: &&Cell| {
        cells
            .iter()
            .map(|b| u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1])))
            .sum::<u32>()
    };
    if let Some(&middle) = cells.iter().min_by_key(spread).filter(|_| unit >= LEGIBLE) {
        let letter: String = pieces[*piece].name.chars().take(1).collect();
        let centre = corner(middle, unit).map(|at| at + unit / 2.0);
        nodes.push(
            Node::text("sized letter", centre, letter).with("font-size", Px((unit * 0.5).max(8.0))),
        );
    }
    Node::group("", nodes)
}

/// The board with pieces on it. Overlaps are crossed, and gaps ringed if `marks_gaps`.
fn board(tiling: &Tiling, placed: &[Placement], unit: f64, marks_gaps: bool) -> Node {
    let board = &tiling.board;
    let mut nodes = vec![squares("square", board.cells(), unit)];
    nodes.extend(placed.iter().map(|placement| piece(&tiling.pieces, placement, unit)));
    let centre = |cell: Cell| corner(cell, unit).map(|at| at + unit / 2.0);
    for &cell in tiling.pins.iter().filter_map(|pin| pin.cells.first()) {
        nodes.push(Node::circle("pin", corner(cell, unit).map(|at| at + unit * 0.22), unit * 0.1));
    }
    let cover = board.cover(placed);
    for cell in board.cells() {
        let [x, y] = centre(cell);
        let arm = unit * 0.2;
        match cover[board.index(cell)] {
            0 if marks_gaps => nodes.push(Node::circle("gap", [x, y], arm)),
            0 | 1 => {}
            _ => nodes.extend([
                squares("overlap", [cell], unit),
                Node::strokes(
                    "cross",
                    [-arm, arm].map(|arm_x| [[x - arm_x, y - arm], [x + arm_x, y + arm]]),
                ),
            ]),
        }
    }
    Node::group("", nodes)
}

/// The side of a square in [`playing`] and [`swatch`].
pub const PLAY_UNIT: f64 = 40.0;

/// A board to play on, with a line round the `outlined` cells.
pub fn playing(tiling: &Tiling, placed: &[Placement], outlined: &[Cell]) -> Vec<Node> {
    vec![
        board(tiling, placed, PLAY_UNIT, false),
        outline("halo", outlined, PLAY_UNIT),
        outline("window", outlined, PLAY_UNIT),
    ]
}

/// One piece on its own.
pub fn swatch(pieces: &[Piece], placement: &Placement) -> Node {
    piece(pieces, placement, PLAY_UNIT)
}
