//! A Sudoku's grid.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::Sudoku;

use super::drawing::Drawing;
use crate::node::Node;

impl Drawing for Sudoku {
    fn shape(&self) -> [f64; 2] {
        [self.side() as f64; 2]
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        filled(self, if let Some(Answer::Grid(grid)) = answer { grid } else { self }, unit)
    }

    fn key(&self) -> &'static str {
        "Shaded cells were blank; orange ones clash."
    }
}

fn filled(clues: &Sudoku, grid: &Sudoku, unit: f64) -> Node {
    let side = clues.side();
    let full = side as f64 * unit;
    let corner = |cell: usize| [(cell % side) as f64 * unit, (cell / side) as f64 * unit];
    let mut nodes = vec![Node::rect("square", [0.0; 2], [full; 2])];
    nodes.extend(
        clues.blanks().into_iter().map(|cell| Node::rect("blank", corner(cell), [unit; 2])),
    );
    let mut clashing: Vec<usize> = grid.clashes().iter().flat_map(|&(a, b, _)| [a, b]).collect();
    clashing.retain(|&cell| clues.cells()[cell] == 0);
    nodes.extend(clashing.iter().map(|&cell| Node::rect("clash", corner(cell), [unit; 2])));
    for (class, every) in [("grid", 1), ("axis", clues.box_side().unwrap_or(side))] {
        let lines = (0..=side).step_by(every).map(|i| i as f64 * unit);
        nodes.push(Node::strokes(
            class,
            lines.flat_map(|at| [[[at, 0.0], [at, full]], [[0.0, at], [full, at]]]),
        ));
    }
    for (class, was_blank) in [("sized", false), ("sized filled", true)] {
        let cells = (0..side * side)
            .filter(|&cell| grid.cells()[cell] != 0 && (clues.cells()[cell] == 0) == was_blank);
        let digits: Vec<_> = cells
            .map(|cell| {
                (corner(cell).map(|at| at + unit / 2.0), char::from(b'0' + grid.cells()[cell]))
            })
            .collect();
        nodes.push(Node::characters(class, unit * if unit < 20.0 { 0.85 } else { 0.6 }, &digits));
    }
    Node::group("", nodes)
}
