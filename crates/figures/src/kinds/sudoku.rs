//! A Sudoku's grid.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::Sudoku;
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::wording::numbers::count;

use super::drawing::{Drawing, Vocabulary};
use super::pencil::{FULL_SIZE, Mark};
use crate::node::{Node, Px};

const KEY: &str = "Shaded cells were blank, and orange ones clash.";

const VOCABULARY: Vocabulary = Vocabulary {
    state: "The digits in the blanks",
    prefers_pictures: false,
    likely: "In each blank, a digit is drawn as large as it is likely.",
    filled: KEY,
    priced: KEY,
};

impl Drawing for Sudoku {
    fn shape(&self) -> [f64; 2] {
        [self.side() as f64; 2]
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        filled(self, if let Some(Answer::Grid(grid)) = answer { grid } else { self }, unit)
    }

    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        let mark = |Likelihood { choice, probability }: &Likelihood| {
            let mark = Mark {
                symbol: char::from(b'0' + choice.value),
                place: usize::from(choice.value) - 1,
                of: self.side(),
                probability: *probability,
            };
            mark.draw(corner(*choice.variable.cells.first()?, self.side(), unit), unit)
        };
        Node::group("", [self.draw(None, unit)].into_iter().chain(choices.iter().filter_map(mark)))
    }

    fn task(&self) -> String {
        let units = if self.box_side().is_some() { "row, column or box" } else { "row or column" };
        let blanks = count(self.blanks().len(), "blank");
        format!("This Sudoku has {blanks} to fill so that no {units} repeats a digit.")
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &VOCABULARY
    }
}

fn corner(cell: usize, side: usize, unit: f64) -> [f64; 2] {
    [(cell % side) as f64 * unit, (cell / side) as f64 * unit]
}

fn filled(clues: &Sudoku, grid: &Sudoku, unit: f64) -> Node {
    let side = clues.side();
    let full = side as f64 * unit;
    let corner = |cell: usize| corner(cell, side, unit);
    let mut nodes = vec![Node::rect("square", [0.0; 2], [full; 2])];
    nodes.extend(
        clues.blanks().into_iter().map(|cell| Node::rect("blank", corner(cell), [unit; 2])),
    );
    let mut clashing: Vec<usize> = grid.clashes().iter().flat_map(|&(a, b, _)| [a, b]).collect();
    clashing.retain(|&cell| clues.cells()[cell] == 0);
    clashing.extend(clues.clashes().iter().flat_map(|&(a, b, _)| [a, b]));
    nodes.extend(clashing.iter().map(|&cell| Node::rect("clash", corner(cell), [unit; 2])));
    let lines = |class: &str, every: usize| {
        let places = (0..=side).step_by(every).map(|place| place as f64 * unit);
        Node::strokes(
            class,
            places.flat_map(|at| [[[at, 0.0], [at, full]], [[0.0, at], [full, at]]]),
        )
    };
    let boxes = lines("wall", clues.box_side().unwrap_or(side));
    nodes.extend([lines("lattice", 1), boxes.with("stroke-width", Px((full / 110.0).max(0.8)))]);
    for (class, was_blank) in [("sized", false), ("sized filled", true)] {
        let cells = (0..side * side)
            .filter(|&cell| grid.cells()[cell] != 0 && (clues.cells()[cell] == 0) == was_blank);
        let digits: Vec<_> = cells
            .map(|cell| {
                (corner(cell).map(|at| at + unit / 2.0), char::from(b'0' + grid.cells()[cell]))
            })
            .collect();
        nodes.push(Node::characters(
            class,
            unit * if unit < 20.0 { 0.85 } else { FULL_SIZE },
            &digits,
        ));
    }
    Node::group("", nodes)
}
