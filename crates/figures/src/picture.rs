//! Puzzles and their fillings as pictures, at any size.

use qpuzzle_core::puzzles::tiling::{Cell, Piece, Placement};
use qpuzzle_core::puzzles::{Sudoku, Tiling};
use qpuzzle_core::qubo::Variables;
use qpuzzle_core::{Answer, Puzzle};

use crate::node::Px;
use crate::plot::{Axis, Plot, extent};
use crate::table::row;
use crate::{Figure, Node, Pick, Sheet, Table};

const COLOURS: usize = 12;
/// Squares smaller than this hold no text.
const LEGIBLE: f64 = 9.0;

/// Columns and rows.
fn shape(puzzle: &Puzzle) -> [f64; 2] {
    match puzzle {
        Puzzle::Sudoku(grid) => [grid.side() as f64; 2],
        Puzzle::Tiling(tiling) => [tiling.board.columns() as f64, tiling.board.rows() as f64],
        _ => [1.0; 2],
    }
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
    match (puzzle, answer) {
        (Puzzle::Sudoku(clues), Some(Answer::Grid(grid))) => sudoku(clues, grid, unit),
        (Puzzle::Sudoku(clues), _) => sudoku(clues, clues, unit),
        (Puzzle::Tiling(tiling), Some(Answer::Pieces(placed))) => board(tiling, placed, unit, true),
        (Puzzle::Tiling(tiling), _) => board(tiling, &tiling.pins, unit, false),
        _ => Node::group("", []),
    }
}

fn sudoku(clues: &Sudoku, grid: &Sudoku, unit: f64) -> Node {
    let side = clues.side();
    let (full, corner) = (side as f64 * unit, |cell: usize| {
        [(cell % side) as f64 * unit, (cell / side) as f64 * unit]
    });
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

fn corner([row, column]: Cell, unit: f64) -> [f64; 2] {
    [f64::from(column) * unit, f64::from(row) * unit]
}

/// One filled path for some squares.
fn squares(class: &str, cells: impl IntoIterator<Item = Cell>, unit: f64) -> Node {
    let square = |cell: Cell| {
        let [x, y] = corner(cell, unit);
        [[x, y], [x + unit, y], [x + unit, y + unit], [x, y + unit], [x, y]]
    };
    Node::strokes(class, cells.into_iter().map(square))
}

/// The edges of `cells` that no other of them shares.
pub(crate) fn outline(class: &str, cells: &[Cell], unit: f64) -> Node {
    let edges = cells.iter().flat_map(|&[row, column]| {
        let [x, y] = corner([row, column], unit);
        let (right, bottom) = (x + unit, y + unit);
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
pub(crate) fn piece(pieces: &[Piece], placement: &Placement, unit: f64) -> Node {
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
pub(crate) fn board(tiling: &Tiling, placed: &[Placement], unit: f64, marks_gaps: bool) -> Node {
    let board = &tiling.board;
    let mut nodes = vec![squares("square", board.cells(), unit)];
    nodes.extend(placed.iter().map(|placement| piece(&tiling.pieces, placement, unit)));
    let centre = |cell: Cell| corner(cell, unit).map(|at| at + unit / 2.0);
    for &cell in tiling.pins.iter().filter_map(|pin| pin.cells.first()) {
        nodes.push(Node::circle("pin", corner(cell, unit).map(|at| at + unit * 0.22), unit * 0.1));
    }
    let cover = board.cover(placed);
    for cell in board.cells() {
        let ([x, y], arm) = (centre(cell), unit * 0.2);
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

/// A filling in words, row by row or piece by piece.
pub fn describe(puzzle: &Puzzle, answer: &Answer) -> Vec<String> {
    match (puzzle, answer) {
        (Puzzle::Tiling(tiling), Answer::Pieces(placed)) => {
            placed.iter().map(|p| tiling.describe(p)).collect()
        }
        (_, Answer::Grid(grid)) => grid.rows(),
        (_, Answer::Ones(ones)) => ones.iter().map(|one| format!("variable {one} is 1")).collect(),
        _ => Vec::new(),
    }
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

/// A puzzle with a filling, and a line round the `outlined` cells of a board.
pub fn figure(
    sheet: Sheet,
    title: &str,
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    outlined: &[Cell],
) -> Figure {
    let paint = |unit| {
        vec![
            draw(puzzle, answer, unit),
            outline("halo", outlined, unit),
            outline("window", outlined, unit),
        ]
    };
    let lines = || answer.map(|answer| describe(puzzle, answer)).unwrap_or_default();
    framed(sheet, title, puzzle, paint, || {
        Table::new(&["Contents"], lines().into_iter().map(|line| row![line]))
    })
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
    small(puzzle, Some(answer), describe(puzzle, answer).join(", "), room)
}

pub fn unsolved(puzzle: &Puzzle, room: f64) -> Figure {
    small(puzzle, None, puzzle.to_text(), room)
}

/// A few variables of a model on the puzzle, with the rest left empty.
pub fn choices(
    sheet: Sheet,
    title: &str,
    puzzle: &Puzzle,
    variables: &Variables,
    chosen: &[u32],
) -> Figure {
    let paint = |unit| match (puzzle, variables.answer(chosen)) {
        (Puzzle::Tiling(tiling), Answer::Pieces(placed)) => {
            vec![board(tiling, &placed, unit, false)]
        }
        (_, answer) => vec![draw(puzzle, Some(&answer), unit)],
    };
    let rows = || {
        chosen
            .iter()
            .map(|&variable| row![format!("q{variable}"), variables.describe(variable as usize)])
    };
    framed(sheet, title, puzzle, paint, || Table::new(&["variable", "stands for"], rows()))
}

/// One piece on its own.
pub fn swatch(pieces: &[Piece], placement: &Placement) -> Node {
    piece(pieces, placement, PLAY_UNIT)
}

/// A bar that is labelled with its filling of the puzzle.
pub(crate) struct Exhibit {
    pub state: u64,
    pub answer: Answer,
    pub value: f64,
    pub caption: String,
    pub is_solution: bool,
}

/// As many of the first `exhibits` as fit, each a bar over its picture.
pub(crate) fn exhibit(
    sheet: Sheet,
    puzzle: &Puzzle,
    y: impl Fn(f64) -> Axis,
    x_label: &str,
    exhibits: impl Iterator<Item = Exhibit>,
) -> Plot {
    let least_width = (shape(puzzle)[0] * 11.0).clamp(44.0, 110.0) + 12.0;
    let slots = ((sheet.width - 70.0) / least_width).clamp(1.0, 8.0).floor();
    let exhibits: Vec<Exhibit> = exhibits.take(slots as usize).collect();
    let tallest = extent(exhibits.iter().map(|each| each.value))[1];
    let legend = [("bar accent", "solution"), ("bar plain", "not a solution")];
    let mut plot =
        Plot::new(sheet, 120.0, Axis::bare(x_label, [0.0, slots]), y(tallest * 1.18), &legend);
    let slot = plot.x(1.0) - plot.x(0.0);
    let unit = unit_within(puzzle, [slot - 10.0, 100.0]).min(20.0);
    let [width, height] = size(puzzle, unit);
    plot.deepen_foot(height + 12.0);
    for (place, each) in (0..).map(f64::from).zip(exhibits) {
        let (span, middle) = ([place, place + 1.0], plot.x(place + 0.5));
        plot.add(plot.bar(
            if each.is_solution { "bar accent" } else { "bar plain" },
            span,
            each.value,
            slot * 0.55,
        ));
        plot.add(Node::text("value", [middle, plot.y(each.value) - 9.0], each.caption));
        plot.add(
            draw(puzzle, Some(&each.answer), unit).at([middle - width / 2.0, plot.area[3] + 7.0]),
        );
        plot.add(plot.column("target", span).picks(Pick::State(each.state)));
    }
    plot
}

/// The histogram of some shots, from counts that come commonest first.
pub(crate) fn shots(
    sheet: Sheet,
    puzzle: &Puzzle,
    title: &str,
    counts: &[(u64, u32)],
    read: impl Fn(u64) -> (Answer, String, bool),
) -> Figure {
    let exhibits = counts.iter().map(|&(state, count)| {
        let (answer, _, is_solution) = read(state);
        Exhibit {
            state,
            answer,
            value: count.into(),
            caption: qpuzzle_core::words::grouped(count),
            is_solution,
        }
    });
    let label = format!("Commonest of {}", qpuzzle_core::words::count(counts.len(), "outcome"));
    exhibit(sheet, puzzle, |top| Axis::whole("Shots", [0.0, top]), &label, exhibits).finish(
        title,
        || {
            let line = |&(state, count): &(u64, u32)| {
                let (answer, bits, is_solution) = read(state);
                row![format!("|{bits}>"), describe(puzzle, &answer).join(" / "), count, is_solution]
            };
            Table::new(
                &["bits (q0 first)", "filling", "shots", "solution"],
                counts.iter().map(line),
            )
        },
    )
}
