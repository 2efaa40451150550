//! Puzzles and their fillings as pictures, at any size and of any kind.

use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::{Answer, Puzzle};

use crate::figure::{Figure, Sheet};
use crate::kinds::drawing_of;
use crate::node::Node;
use crate::table::{Table, row};

/// Columns and rows.
pub(crate) fn shape(puzzle: &Puzzle) -> [f64; 2] {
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

/// Lays out a picture that `paint` draws at the unit that it is given.
fn framed(
    sheet: Sheet,
    title: &str,
    puzzle: &Puzzle,
    paint: impl FnOnce(f64) -> Vec<Node>,
    table: impl FnOnce() -> Table,
) -> Figure {
    let unit = unit_within(puzzle, [sheet.width - 4.0, 340.0]).min(64.0);
    let [width, height] = size(puzzle, unit);
    let nodes = vec![Node::group("", paint(unit)).at([(sheet.width - width) / 2.0, 2.0])];
    sheet.figure(title, [sheet.width, height + 4.0], nodes, table)
}

/// A puzzle with a filling, and a line round the `outlined` squares.
pub(crate) fn figure(
    sheet: Sheet,
    title: &str,
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    outlined: &[usize],
) -> Figure {
    let paint = |unit| {
        let outline = drawing_of(puzzle).and_then(|drawing| drawing.outline(outlined, unit));
        [draw(puzzle, answer, unit)].into_iter().chain(outline).collect()
    };
    let lines = || answer.map(|answer| puzzle.lines(answer)).unwrap_or_default();
    framed(sheet, title, puzzle, paint, || {
        Table::new(&["Contents"], lines().into_iter().map(|line| row![line]))
    })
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
    let answer = puzzle.answer(&legend.filling(chosen));
    let paint = |unit| drawing_of(puzzle).iter().map(|it| it.draw_part(&answer, unit)).collect();
    let line =
        |&bit: &u32| row![format!("q{bit}"), legend.describe(puzzle.problem(), bit as usize)];
    framed(sheet, title, puzzle, paint, || {
        Table::new(&["variable", "stands for"], chosen.iter().map(line))
    })
}
