//! Puzzles and their fillings as pictures, at any size and of any kind.

use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::{Answer, Puzzle};

use crate::edges::edges;
use crate::figure::{Figure, Sheet};
use crate::kinds::{Part, drawing_of};
use crate::node::Node;
use crate::table::{Table, row};

/// Columns and rows.
pub fn shape(puzzle: &Puzzle) -> [f64; 2] {
    drawing_of(puzzle).map_or([1.0; 2], |drawing| drawing.shape())
}

/// The side of a square when the puzzle fills this much room.
pub(crate) fn unit_within(puzzle: &Puzzle, [width, height]: [f64; 2]) -> f64 {
    let [columns, rows] = shape(puzzle);
    (width / columns).min(height / rows)
}

pub(crate) fn size(puzzle: &Puzzle, unit: f64) -> [f64; 2] {
    shape(puzzle).map(|count| count * unit)
}

pub(crate) fn draw(puzzle: &Puzzle, answer: Option<&Answer>, unit: f64) -> Node {
    drawing_of(puzzle).map_or_else(|| Node::group("", []), |drawing| drawing.draw(answer, unit))
}

/// A filling in words, on one line.
pub(crate) fn spelled(puzzle: &Puzzle, answer: &Answer) -> String {
    puzzle.lines(answer).join(" / ")
}

/// A line round some squares, given in reading order.
pub fn outline(squares: &[usize], columns: usize, unit: f64) -> Node {
    let cells: Vec<[usize; 2]> = squares.iter().map(|it| [it / columns, it % columns]).collect();
    Node::group("", ["halo", "window"].map(|class| Node::strokes(class, edges(&cells, unit, 0.0))))
}

/// Lays out a picture that `paint` draws at the unit that it is given.
pub(crate) fn framed(
    sheet: Sheet,
    title: &str,
    puzzle: &Puzzle,
    paint: impl FnOnce(f64) -> Node,
    table: impl FnOnce() -> Table,
) -> Figure {
    let unit = unit_within(puzzle, [sheet.width - 8.0, sheet.height - 8.0]).min(72.0);
    let nodes = vec![Node::group("", [paint(unit)]).at([4.0; 2])];
    sheet.figure(title, size(puzzle, unit).map(|side| side + 8.0), nodes, table)
}

/// Pictures of one puzzle in rows, each over a caption, as large as fits a sheet.
pub(crate) struct Gallery {
    pub unit: f64,
    across: usize,
    slot: [f64; 2],
    picture: [f64; 2],
}

impl Gallery {
    const GAP: f64 = 10.0;
    const CAPTION: f64 = 24.0;

    pub fn new(sheet: Sheet, puzzle: &Puzzle, pictures: usize) -> Self {
        let with_columns = |across: usize| {
            let slot =
                [sheet.width / across as f64, sheet.height / pictures.div_ceil(across) as f64];
            let unit = unit_within(puzzle, [slot[0] - Self::GAP, slot[1] - Self::CAPTION])
                .clamp(1.0, 48.0);
            Self { unit, across, slot, picture: size(puzzle, unit) }
        };
        let larger = |a: Self, b: Self| if b.unit > a.unit { b } else { a };
        (2..=pictures).map(with_columns).fold(with_columns(1), larger)
    }

    pub fn hang(&self, place: usize, picture: Node, caption: &str) -> Node {
        let [width, height] = self.picture;
        let spare = [self.slot[0] - width, self.slot[1] - height - Self::CAPTION];
        let corner = [
            self.slot[0] * (place % self.across) as f64 + spare[0] / 2.0,
            self.slot[1] * (place / self.across) as f64 + spare[1] / 2.0 + 2.0,
        ];
        Node::group("", [picture, Node::text("value", [width / 2.0, height + 11.0], caption)])
            .at(corner)
    }
}

fn small(puzzle: &Puzzle, answer: Option<&Answer>, title: String, room: f64) -> Figure {
    let unit = unit_within(puzzle, [room; 2]).min(32.0);
    let nodes = vec![draw(puzzle, answer, unit).at([1.0; 2])];
    Figure {
        title,
        size: size(puzzle, unit).map(|side| side + 2.0),
        nodes,
        table: Table::default(),
    }
}

/// A filling within a square of side `room`, titled with its description.
pub fn thumbnail(puzzle: &Puzzle, answer: &Answer, room: f64) -> Figure {
    small(puzzle, Some(answer), puzzle.lines(answer).join(", "), room)
}

pub fn unsolved(puzzle: &Puzzle, room: f64) -> Figure {
    small(puzzle, None, puzzle.to_text(), room)
}

/// A few bits of a model on the puzzle, with the rest left empty.
pub(crate) fn bits(
    sheet: Sheet,
    title: &str,
    puzzle: &Puzzle,
    legend: &Legend,
    chosen: &[u32],
) -> Figure {
    let part = Part::of(puzzle, legend.filling(chosen));
    let paint = |unit| Node::group("", drawing_of(puzzle).map(|it| it.draw_part(&part, unit)));
    let line =
        |&bit: &u32| row![format!("q{bit}"), legend.describe(puzzle.problem(), bit as usize)];
    framed(sheet, title, puzzle, paint, || {
        Table::new(&["variable", "stands for"], chosen.iter().map(line))
    })
}
