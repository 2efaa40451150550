//! Polyominoes, their orientations, and the ones with a usual name.

use serde::{Deserialize, Serialize};

/// A square of a board or piece, as `[row, column]` from 0.
pub type Cell = [u8; 2];

/// Sorted cells, pushed against the top and left edges.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shape(Vec<Cell>);

/// The named pieces and their drawings.
pub const CATALOGUE: [(&str, &str); 23] = [
    ("I4", "####"),
    ("O4", "##/##"),
    ("L4", "#./#./##"),
    ("T4", "###/.#."),
    ("S4", ".##/##."),
    ("F5", ".##/##./.#."),
    ("I5", "#####"),
    ("L5", "#./#./#./##"),
    ("N5", ".#/.#/##/#."),
    ("P5", "##/##/#."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", ".#/##/.#/.#"),
    ("Z5", "##./.#./.##"),
    ("J4", ".#/.#/##"),
    ("Z4", "##./.##"),
    ("I3", "###"),
    ("L3", "#./##"),
    ("I2", "##"),
    ("O1", "#"),
];

/// The named sets, as ranges of [`CATALOGUE`].
pub(super) const SETS: [(&str, std::ops::Range<usize>); 2] =
    [("tetrominoes", 0..5), ("pentominoes", 5..17)];

impl Shape {
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let corner = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        cells.iter_mut().for_each(|cell| *cell = [cell[0] - corner[0], cell[1] - corner[1]]);
        tiny_sort::stable::sort(&mut cells);
        cells.dedup();
        Self(cells)
    }

    /// Reads rows of `#` and `.` joined by `/`.
    pub(super) fn from_drawing(drawing: &str) -> Self {
        Self::new((0..=u8::MAX).zip(drawing.split('/')).flat_map(|(row, text)| {
            let squares = (0..=u8::MAX).zip(text.chars()).filter(|&(_, c)| c == '#');
            squares.map(move |(column, _)| [row, column])
        }))
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// Rows and columns of the bounding box.
    pub fn extent(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.0.iter().map(|cell| usize::from(cell[axis]) + 1).max().unwrap_or(0))
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        Self::new(self.0.iter().map(|&[row, column]| [column, u8::MAX - row]))
    }

    /// The left-right mirror image.
    pub fn flipped(&self) -> Self {
        Self::new(self.0.iter().map(|&[row, column]| [row, u8::MAX - column]))
    }

    /// The different ways in which the shape may lie, starting with the way it is drawn.
    pub(super) fn orientations(&self, flips: bool, rotations: bool) -> Vec<Self> {
        let mut all = Vec::new();
        for mut shape in [Some(self.clone()), flips.then(|| self.flipped())].into_iter().flatten() {
            for _ in 0..if rotations { 4 } else { 1 } {
                if !all.contains(&shape) {
                    all.push(shape.clone());
                }
                shape = shape.turned();
            }
        }
        all
    }

    pub(super) fn is_connected(&self) -> bool {
        let mut reached: Vec<Cell> = self.0.iter().take(1).copied().collect();
        let touch = |a: &Cell, b: &Cell| {
            u16::from(a[0].abs_diff(b[0])) + u16::from(a[1].abs_diff(b[1])) == 1
        };
        while let Some(&next) = self
            .0
            .iter()
            .find(|cell| !reached.contains(cell) && reached.iter().any(|seen| touch(seen, cell)))
        {
            reached.push(next);
        }
        reached.len() == self.0.len()
    }

    pub(super) fn drawing(&self) -> String {
        let [rows, columns] = self.extent();
        draw(rows, columns, |cell| self.0.contains(&cell)).join("/")
    }
}

pub(super) fn draw(rows: usize, columns: usize, is_on: impl Fn(Cell) -> bool) -> Vec<String> {
    let symbol =
        |row: usize, column: usize| if is_on([row as u8, column as u8]) { '#' } else { '.' };
    (0..rows).map(|row| (0..columns).map(|column| symbol(row, column)).collect()).collect()
}
