//! A board with pieces on it.

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::tiling::{Bill, Cell, Piece, Placement, Seal};
use qpuzzle_core::puzzles::{Choice, Tariff, Tiling};
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::wording::numbers::{count, energy, significant};

use super::drawing::{Drawing, LEGIBLE, Part, Price, Vocabulary};
use crate::edges::edges;
use crate::node::{Node, Px};

const COLOURS: usize = 12;
/// Steps of this size spread any number of values evenly between 0 and 1.
const GOLDEN_STEP: f64 = 0.618_034;
/// How far inside its cells a doubtful placement is drawn, at least and at most, as shares of a square.
const INSETS: [f64; 2] = [0.04, 0.22];

/// A lifted piece is drawn smaller by so much, which leaves room to raise it over its shadow.
const LIFTED_INSET: f64 = 0.14;

const VOCABULARY: Vocabulary = Vocabulary {
    state: "The placements laid",
    prefers_pictures: true,
    likely: "Every way to lay a piece is drawn as solid as it is likely.",
    filled: "A cross marks an overlap, and a ring marks a gap.",
    priced: "Each gap and each red overlap shows what it adds to the energy.",
};

impl Drawing for Tiling {
    fn shape(&self) -> [f64; 2] {
        [self.board.columns() as f64, self.board.rows() as f64]
    }

    fn task(&self) -> String {
        let pieces: u32 = self.pieces.iter().map(|piece| piece.copies).sum();
        format!("{} must cover this board with no gap and no overlap.", count(pieces, "piece"))
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &VOCABULARY
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        let Some(answer) = answer else { return laid(self, &self.pins, unit) };
        let placed = placed(self, answer);
        let cover = self.board.cover(placed);
        let gaps = self.board.cells().filter(|&cell| cover[self.board.index(cell)] == 0);
        let rings = gaps.map(|cell| Node::circle("gap", centre(cell, unit), 0.2 * unit));
        let crosses = overlaps(self, &cover).into_iter().flat_map(|cell| {
            [squares("overlap", [cell], unit), cross(centre(cell, unit), 0.2 * unit)]
        });
        Node::group("", [laid(self, placed, unit)].into_iter().chain(crosses).chain(rings))
    }

    /// Two placements each get a colour, even if they are of one piece, and split the cells that they share.
    fn draw_part(&self, Part { answer, .. }: &Part, unit: f64) -> Node {
        let placed = placed(self, answer);
        let chosen: Vec<&Placement> = placed.iter().filter(|it| !self.pins.contains(it)).collect();
        let [first, second] = chosen[..] else { return laid(self, placed, unit) };
        let is_alike = tint(first.piece) == tint(second.piece);
        let second_tint = tint(second.piece + usize::from(is_alike));
        let mut nodes = vec![
            laid(self, &self.pins, unit),
            piece(&self.pieces, first, unit),
            tinted(&self.pieces, second, &second_tint, unit),
        ];
        for cell in overlaps(self, &self.board.cover(placed)) {
            let [left, top] = corner(cell, unit);
            let half = [[left, top], [left + unit, top], [left, top + unit]];
            nodes.extend([
                Node::strokes(&tint(first.piece), [half]),
                Node::circle("overlap", centre(cell, unit), 0.24 * unit),
                cross(centre(cell, unit), 0.1 * unit),
            ]);
        }
        nodes.extend([first, second].map(|placement| edge(&placement.cells, unit)));
        Node::group("", nodes)
    }

    fn draw_lifting(&self, kept: &Answer, lifted: &Answer, unit: f64) -> Node {
        let lifted = placed(self, lifted).iter().filter(|it| !self.pins.contains(it));
        let in_the_air = |placement: &Placement| {
            let inset = LIFTED_INSET * unit;
            let shadow = inset_body("shadow", placement, inset, unit).at([0.6 * inset; 2]);
            let body =
                inset_body(&format!("piece {}", tint(placement.piece)), placement, inset, unit);
            let rim = Node::strokes("edge", edges(&as_indices(&placement.cells), unit, inset));
            Node::group("lifted", [shadow, Node::group("", [body, rim]).at([-0.6 * inset; 2])])
        };
        let board = laid(self, placed(self, kept), unit);
        Node::group("", [board].into_iter().chain(lifted.map(in_the_air)))
    }

    fn tint_of(&self, choice: &Choice) -> Option<String> {
        Some(tint(self.placement_of(&choice.variable).piece))
    }

    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        let ghost = |(number, likely): (usize, &Likelihood)| {
            let placement = self.placement_of(&likely.choice.variable);
            match likely.probability {
                1.0 => piece(&self.pieces, &placement, unit),
                probability => ghost(&placement, probability, number, unit),
            }
        };
        let ghosts = choices.iter().enumerate().map(ghost);
        Node::group("", [self.draw(None, unit)].into_iter().chain(ghosts))
    }

    fn draw_priced(&self, answer: &Answer, tariff: Tariff, unit: f64) -> Node {
        let placed = placed(self, answer);
        let bill = self.bill(placed, tariff);
        let mut nodes = vec![laid(self, placed, unit)];
        for cell in self.board.cells() {
            let square = self.board.index(cell);
            if bill.gaps[square] > 0.0 {
                nodes.push(charge("of-gap", bill.gaps[square], centre(cell, unit), unit));
            } else if bill.overlaps[square] > 0.0 {
                nodes.push(squares("overlap", [cell], unit));
                nodes.push(charge("of-overlap", bill.overlaps[square], centre(cell, unit), unit));
            }
        }
        nodes.extend(bill.dropped.iter().map(|piece| outline("dropped", &piece.cells, unit)));
        nodes.extend(bill.seals.iter().flat_map(|seal| seal_mark(seal, unit)));
        Node::group("", nodes)
    }

    fn price(&self, answer: &Answer, tariff: Tariff) -> Option<Price> {
        let bill = self.bill(placed(self, answer), tariff);
        Some(Price { energy: bill.energy(), items: itemised(&bill) })
    }
}

fn placed<'a>(tiling: &'a Tiling, answer: &'a Answer) -> &'a [Placement] {
    if let Answer::Pieces(placed) = answer { placed } else { &tiling.pins }
}

fn itemised(bill: &Bill) -> String {
    if !bill.dropped.is_empty() {
        return "a piece seals off a pocket that cannot be filled, so this model leaves it out"
            .into();
    }
    let items = [
        (bill.gaps.iter().sum::<f64>(), "gaps"),
        (bill.overlaps.iter().sum(), "overlaps"),
        (bill.pieces.iter().sum(), "piece counts"),
        (bill.seals.iter().map(|seal| seal.charge).sum(), "sealed pockets"),
    ];
    let charged = items.iter().filter(|(sum, _)| *sum > 0.0);
    let terms: Vec<String> =
        charged.map(|(sum, name)| format!("{} for {name}", energy(*sum))).collect();
    if terms.is_empty() { "a tiling".into() } else { terms.join(" + ") }
}

fn corner([row, column]: Cell, unit: f64) -> [f64; 2] {
    [f64::from(column) * unit, f64::from(row) * unit]
}

fn centre(cell: Cell, unit: f64) -> [f64; 2] {
    corner(cell, unit).map(|at| at + unit / 2.0)
}

/// One filled path for some squares.
fn squares(class: &str, cells: impl IntoIterator<Item = Cell>, unit: f64) -> Node {
    Node::squares(class, cells.into_iter().map(|cell| corner(cell, unit)), unit)
}

fn outline(class: &str, cells: &[Cell], unit: f64) -> Node {
    Node::strokes(class, edges(&as_indices(cells), unit, 0.0))
}

fn as_indices(cells: &[Cell]) -> Vec<[usize; 2]> {
    cells.iter().map(|cell| cell.map(usize::from)).collect()
}

fn edge(cells: &[Cell], unit: f64) -> Node {
    outline("edge", cells, unit).with("stroke-width", Px((unit / 20.0).clamp(0.7, 2.5)))
}

fn overlaps(tiling: &Tiling, cover: &[u32]) -> Vec<Cell> {
    tiling.board.cells().filter(|&cell| cover[tiling.board.index(cell)] > 1).collect()
}

fn cross([x, y]: [f64; 2], arm: f64) -> Node {
    Node::strokes("cross", [-arm, arm].map(|across| [[x - across, y - arm], [x + across, y + arm]]))
}

/// The class that colours a piece.
fn tint(piece: usize) -> String {
    format!("p{}", piece % COLOURS)
}

/// The cell that is nearest to all the others.
fn middle(cells: &[Cell]) -> Option<Cell> {
    let distance =
        |a: Cell, b: Cell| u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1]));
    cells.iter().copied().min_by_key(|&a| cells.iter().map(|&b| distance(a, b)).sum::<u32>())
}

/// A piece in its colour, with its outline and its letter.
pub fn piece(pieces: &[Piece], placement: &Placement, unit: f64) -> Node {
    tinted(pieces, placement, &tint(placement.piece), unit)
}

fn tinted(pieces: &[Piece], placement: &Placement, tint: &str, unit: f64) -> Node {
    let cells = &placement.cells;
    let body = squares(&format!("piece {tint}"), cells.iter().copied(), unit);
    let mut nodes = vec![body, edge(cells, unit)];
    if let Some(middle) = middle(cells).filter(|_| unit >= LEGIBLE) {
        let letter: String = pieces[placement.piece].name.chars().take(1).collect();
        let letter = Node::text("sized letter", centre(middle, unit), letter);
        nodes.push(letter.with("font-size", Px((unit * 0.44).max(8.0))));
    }
    Node::group("", nodes)
}

/// The board with pieces and pins on it, and no fault marked.
fn laid(tiling: &Tiling, placed: &[Placement], unit: f64) -> Node {
    let mut nodes = vec![squares("square", tiling.board.cells(), unit)];
    nodes.extend(placed.iter().map(|placement| piece(&tiling.pieces, placement, unit)));
    for &cell in tiling.pins.iter().filter_map(|pin| pin.cells.first()) {
        nodes.push(Node::circle("pin", corner(cell, unit).map(|at| at + unit * 0.22), unit * 0.1));
    }
    Node::group("", nodes)
}

/// A placement that may be laid. A doubtful one is faint, and set in by a distance of its own
/// so that rivals can be told apart; a certain one fills its cells.
fn ghost(placement: &Placement, probability: f64, number: usize, unit: f64) -> Node {
    let [least, most] = INSETS;
    let certainty = probability * probability;
    let own_inset = least + (most - least) * (GOLDEN_STEP * number as f64).fract();
    let inset = unit * own_inset * (1.0 - certainty * certainty);
    let body = inset_body(&format!("piece {}", tint(placement.piece)), placement, inset, unit);
    let rim = Node::strokes("rim", edges(&as_indices(&placement.cells), unit, inset));
    let layers = [
        body.with("fill-opacity", format!("{:.3}", probability.sqrt())),
        rim.with("stroke-width", Px((unit / 28.0).max(0.7))),
    ];
    Node::group("glides", layers).with("opacity", format!("{probability:.3}"))
}

fn inset_body(class: &str, placement: &Placement, inset: f64, unit: f64) -> Node {
    let rectangles = slabs(&placement.cells).map(|[first, last]| {
        let [left, top] = corner(first, unit).map(|at| at + inset);
        let [right, bottom] = corner(last, unit).map(|at| at + unit - inset);
        [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
    });
    Node::strokes(class, rectangles)
}

/// The rectangles of one, two or four cells that lie within a piece, by their corner cells.
fn slabs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().flat_map(move |&[row, column]| {
        let lasts = [[row, column], [row, column + 1], [row + 1, column], [row + 1, column + 1]];
        let is_within = move |last: &Cell| {
            [*last, [row, last[1]], [last[0], column]].iter().all(|cell| cells.contains(cell))
        };
        lasts.into_iter().filter(is_within).map(move |last| [[row, column], last])
    })
}

fn charge(class: &str, amount: f64, centre: [f64; 2], unit: f64) -> Node {
    let text = format!("+{}", significant(amount, 3));
    let size = unit * (1.4 / text.len() as f64).min(0.4);
    Node::text(class, centre, text).with("font-size", Px(size))
}

/// A tie between the two pieces, with its charge on it.
fn seal_mark(seal: &Seal, unit: f64) -> Vec<Node> {
    let ends =
        seal.pair.each_ref().map(|piece| centre(middle(&piece.cells).unwrap_or_default(), unit));
    let halfway = [0, 1].map(|axis| (ends[0][axis] + ends[1][axis]) / 2.0);
    vec![
        Node::line("dropped", ends),
        Node::circle("overlap", halfway, 0.32 * unit),
        charge("of-overlap", seal.charge, halfway, 0.85 * unit),
    ]
}
