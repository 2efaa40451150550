//! Boards, pieces, and the rule that the pieces cover each cell once.

mod bill;
mod bits;
pub mod counting;
mod face;
mod frame;
mod lowering;
mod neighbourhood;
mod obstacles;
mod packed;
mod pockets;
mod search;
mod searcher;
mod shape;
mod symmetry;
mod text;
mod tidy;
mod variables;

use serde::{Deserialize, Serialize};

use crate::TextError;
use crate::text::quote;
pub use bill::{Bill, Seal};
pub use obstacles::obstacle;
use obstacles::way_out;
pub use pockets::Pockets;
pub use search::ExactSearch;
use searcher::TilingSearcher;
pub use shape::{CATALOGUE, Cell, Shape};
pub use symmetry::Symmetries;

pub const MAX_SIDE: usize = 64;
pub const MAX_PLACEMENTS: usize = 30_000;
const MAX_KINDS: usize = 64;
const MAX_COPIES: u32 = 4096;
const MAX_PIECE_CELLS: usize = 32;
const MAX_NAME_CHARS: usize = 40;

/// A rectangle of cells and holes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    rows: usize,
    columns: usize,
    open: Vec<bool>,
}

impl Board {
    pub fn new(
        rows: usize,
        columns: usize,
        is_open: impl Fn(Cell) -> bool,
    ) -> Result<Self, TextError> {
        if !(1..=MAX_SIDE).contains(&rows) || !(1..=MAX_SIDE).contains(&columns) {
            return Err(TextError::whole(format!(
                "The board is {rows}x{columns}; the limit is 1 to {MAX_SIDE} cells a side."
            )));
        }
        Ok(Self { rows, columns, open: squares(rows, columns).map(is_open).collect() })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn contains(&self, cell: Cell) -> bool {
        usize::from(cell[0]) < self.rows
            && usize::from(cell[1]) < self.columns
            && self.open[self.index(cell)]
    }

    /// The cell's place in reading order, holes included.
    pub fn index(&self, [row, column]: Cell) -> usize {
        usize::from(row) * self.columns + usize::from(column)
    }

    /// The square at a place in reading order.
    pub fn cell_at(&self, index: usize) -> Cell {
        [(index / self.columns) as u8, (index % self.columns) as u8]
    }

    /// Cells and holes alike, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Cell> + use<> {
        squares(self.rows, self.columns)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.squares().filter(|&cell| self.contains(cell))
    }

    /// The cells that share an edge with `cell`.
    pub fn neighbours(&self, [row, column]: Cell) -> impl Iterator<Item = Cell> {
        let up = row.wrapping_sub(1);
        let left = column.wrapping_sub(1);
        let around = [[up, column], [row, left], [row, column + 1], [row + 1, column]];
        around.into_iter().filter(|&cell| self.contains(cell))
    }

    /// What is left uncovered by `placed`.
    pub fn without<'a>(&self, placed: impl IntoIterator<Item = &'a Placement>) -> Self {
        let mut rest = self.clone();
        for &cell in placed.into_iter().flat_map(|placement| &placement.cells) {
            if self.contains(cell) {
                rest.open[self.index(cell)] = false;
            }
        }
        rest
    }

    /// How many of `placed` cover each square, in reading order.
    pub fn cover<'a>(&self, placed: impl IntoIterator<Item = &'a Placement>) -> Vec<u32> {
        let mut cover = vec![0; self.open.len()];
        let cells = placed.into_iter().flat_map(|placement| &placement.cells);
        cells.filter(|&&cell| self.contains(cell)).for_each(|&cell| cover[self.index(cell)] += 1);
        cover
    }
}

fn squares(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows as u8).flat_map(move |row| (0..columns as u8).map(move |column| [row, column]))
}

/// `r2c3` for `[1, 2]`.
pub fn cell_name([row, column]: Cell) -> String {
    format!("r{}c{}", u16::from(row) + 1, u16::from(column) + 1)
}

/// One kind of piece, and how many of it must be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub name: String,
    pub shape: Shape,
    pub copies: u32,
}

impl Piece {
    /// The piece at this position of [`CATALOGUE`].
    pub fn listed(position: usize, copies: u32) -> Option<Self> {
        let (name, drawing) = CATALOGUE.get(position)?;
        Some(Self { name: (*name).into(), shape: Shape::from_drawing(drawing), copies })
    }

    fn named(name: &str, copies: u32) -> Option<Self> {
        Self::listed(CATALOGUE.iter().position(|(known, _)| *known == name)?, copies)
    }

    /// The piece's position in [`CATALOGUE`], unless it was drawn by hand.
    pub fn listing(&self) -> Option<usize> {
        CATALOGUE.iter().position(|(name, drawing)| {
            self.name == *name && self.shape == Shape::from_drawing(drawing)
        })
    }

    fn check(&self) -> Result<(), String> {
        let name = quote(&self.name);
        let size = self.shape.cells().len();
        let is_odd = |c: char| c.is_control() || c == ':';
        if !(1..=MAX_NAME_CHARS).contains(&self.name.chars().count()) || self.name.contains(is_odd)
        {
            Err(format!("A piece's name needs 1 to {MAX_NAME_CHARS} characters and no colon."))
        } else if !(1..=MAX_PIECE_CELLS).contains(&size) {
            Err(format!("Piece {name} has {size} squares; the limit is 1 to {MAX_PIECE_CELLS}."))
        } else if self.shape != Shape::new(self.shape.cells().iter().copied()) {
            Err(format!("Piece {name} must have its squares in order, from the top left corner."))
        } else if !self.shape.is_connected() {
            Err(format!("Piece {name} is in several parts. Join its squares edge to edge."))
        } else if !(1..=MAX_COPIES).contains(&self.copies) {
            Err(format!("Piece {name} has {} copies; the limit is 1 to {MAX_COPIES}.", self.copies))
        } else {
            Ok(())
        }
    }
}

/// A piece lying on certain cells, which are sorted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Placement {
    /// A position in [`Tiling::pieces`].
    pub piece: usize,
    pub cells: Vec<Cell>,
}

/// A tiling puzzle. One that was built by hand must pass [`Tiling::check`] before use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiling {
    pub board: Board,
    pub pieces: Vec<Piece>,
    pub flips: bool,
    pub rotations: bool,
    /// Pieces that are already laid and must stay.
    pub pins: Vec<Placement>,
}

impl Tiling {
    /// Refuses a puzzle that is malformed or past a limit.
    pub fn check(&self) -> Result<(), TextError> {
        self.check_parts().map_err(TextError::whole)
    }

    fn check_parts(&self) -> Result<(), String> {
        let Board { rows, columns, open } = &self.board;
        if Board::new(*rows, *columns, |_| true).map_err(|error| error.cause)?.open.len()
            != open.len()
        {
            return Err("The board’s size does not match its squares.".into());
        }
        if self.board.cells().next().is_none() {
            return Err("The board has no cells. Draw each cell as #.".into());
        }
        if !(1..=MAX_KINDS).contains(&self.pieces.len()) {
            let kinds = self.pieces.len();
            return Err(format!(
                "There are {kinds} kinds of piece; the limit is 1 to {MAX_KINDS}."
            ));
        }
        for (position, piece) in self.pieces.iter().enumerate() {
            piece.check()?;
            if self.pieces[..position].iter().any(|p| p.name.eq_ignore_ascii_case(&piece.name)) {
                return Err(format!("Two pieces are named {}. Rename one.", quote(&piece.name)));
            }
        }
        if !self.pins.iter().all(|pin| self.allows(pin)) {
            return Err("A pin does not match its piece, or lies off the board.".into());
        }
        if self.board.cover(&self.pins).iter().any(|&count| count > 1) {
            return Err("Two pinned pieces overlap. Move one of them.".into());
        }
        if (0..self.pieces.len()).any(|piece| self.pinned(piece) > self.pieces[piece].copies) {
            return Err("More copies of a piece are pinned than the puzzle has.".into());
        }
        let count = self.placement_count();
        if count > MAX_PLACEMENTS {
            return Err(format!(
                "This puzzle has {count} placements; the limit is {MAX_PLACEMENTS}. \
                 Use a smaller board or fewer kinds of piece."
            ));
        }
        Ok(())
    }

    pub fn orientations(&self, piece: usize) -> Vec<Shape> {
        self.pieces[piece].shape.orientations(self.flips, self.rotations)
    }

    /// Whether the placement lies on the board, in a way that its piece may lie.
    pub fn allows(&self, placement: &Placement) -> bool {
        placement.piece < self.pieces.len()
            && placement.cells.is_sorted_by(|a, b| a < b)
            && placement.cells.iter().all(|&cell| self.board.contains(cell))
            && self.orientations(placement.piece).contains(&Shape::new(placement.cells.clone()))
    }

    fn pinned(&self, piece: usize) -> u32 {
        self.pins.iter().filter(|pin| pin.piece == piece).count() as u32
    }

    /// For each piece, the copies that are not pinned.
    pub fn copies_left(&self) -> Vec<u32> {
        self.pieces.iter().enumerate().map(|(i, piece)| piece.copies - self.pinned(i)).collect()
    }

    /// The cells that no pin covers.
    pub fn free_board(&self) -> Board {
        self.board.without(&self.pins)
    }

    fn each_placement(&self, mut visit: impl FnMut(usize, &Shape, Cell)) {
        let free = self.free_board();
        for (piece, _) in self.copies_left().iter().enumerate().filter(|(_, left)| **left > 0) {
            for shape in self.orientations(piece) {
                let fits = |corner: &Cell| shifted(&shape, *corner).all(|cell| free.contains(cell));
                free.squares().filter(fits).for_each(|corner| visit(piece, &shape, corner));
            }
        }
    }

    fn placement_count(&self) -> usize {
        let mut count = 0;
        self.each_placement(|_, _, _| count += 1);
        count
    }

    /// Every way to lay one more piece: by piece, then orientation, then reading order.
    pub fn placements(&self) -> Vec<Placement> {
        let mut all = Vec::new();
        self.each_placement(|piece, shape, corner| {
            all.push(Placement { piece, cells: shifted(shape, corner).collect() });
        });
        all
    }

    /// The checker: whether `placed`, which includes the pins, tiles the board.
    pub fn is_solved_by(&self, placed: &[Placement]) -> bool {
        self.penalties(placed) == [0, 0]
            && placed.iter().all(|placement| self.allows(placement))
            && self.pins.iter().all(|pin| placed.contains(pin))
    }

    /// The squared errors in the piece counts (H1) and in the cover of the cells (H2).
    pub fn penalties(&self, placed: &[Placement]) -> [u64; 2] {
        let squared = |want: u32, have: u32| u64::from(want.abs_diff(have)).pow(2);
        let used = |piece| placed.iter().filter(|p| p.piece == piece).count() as u32;
        let cover = self.board.cover(placed);
        [
            self.pieces.iter().enumerate().map(|(i, piece)| squared(piece.copies, used(i))).sum(),
            self.board.cells().map(|cell| squared(1, cover[self.board.index(cell)])).sum(),
        ]
    }

    /// The piece's name and its cells, such as `I2 on r1c1 r1c2`.
    pub fn describe(&self, placement: &Placement) -> String {
        format!("{} on {}", self.pieces[placement.piece].name, cell_names(&placement.cells))
    }

    /// Reads every tiling in a text; there is at least one. A board after pieces starts another.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, TextError> {
        Ok(text::read(text)?.puzzles)
    }

    /// Text that reads back as this puzzle.
    pub fn to_text(&self) -> String {
        let board = &self.board;
        let mut lines = if board.open.contains(&false) {
            shape::draw(board.rows, board.columns, |cell| board.contains(cell))
        } else {
            vec![format!("board: {}x{}", board.rows, board.columns)]
        };
        for run in self.pieces.chunk_by(|a, b| a.listing().is_some() && b.listing().is_some()) {
            lines.push(match run {
                [drawn] if drawn.listing().is_none() => {
                    format!("piece {} x{}: {}", drawn.name, drawn.copies, drawn.shape.drawing())
                }
                listed => format!("pieces: {}", piece_list(listed)),
            });
        }
        lines.extend((!self.flips).then(|| "flips: no".into()));
        lines.extend((!self.rotations).then(|| "rotations: no".into()));
        for pin in &self.pins {
            lines.push(format!("pin {}: {}", self.pieces[pin.piece].name, cell_names(&pin.cells)));
        }
        lines.join("\n")
    }
}

impl std::str::FromStr for Tiling {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        crate::text::only(Self::parse_all(text)?)
    }
}

fn shifted(shape: &Shape, [top, left]: Cell) -> impl Iterator<Item = Cell> {
    shape.cells().iter().map(move |&[row, column]| [row + top, column + left])
}

fn cell_names(cells: &[Cell]) -> String {
    cells.iter().map(|&cell| cell_name(cell)).collect::<Vec<_>>().join(" ")
}

fn piece_list(pieces: &[Piece]) -> String {
    let entry = |name: &str, copies: u32| match copies {
        1 => name.to_string(),
        _ => format!("{name} x{copies}"),
    };
    let copies = pieces[0].copies;
    let set = shape::SETS.into_iter().find(|(_, range)| {
        range.clone().filter_map(|i| Piece::listed(i, copies)).eq(pieces.iter().cloned())
    });
    match set {
        Some((name, _)) => entry(name, copies),
        None => pieces.iter().map(|p| entry(&p.name, p.copies)).collect::<Vec<_>>().join(", "),
    }
}
