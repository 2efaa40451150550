//! A tiling as a link holds it. These types are a stored format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Piece, Placement, Shape, Tiling};
use crate::TextError;

/// The id under which a link stores each named piece. An id is never changed or used again. A
/// piece that is missing here is stored as a drawing.
#[rustfmt::skip]
const PIECE_IDS: [(u8, &str); 23] = [
    (0, "I4"), (1, "O4"), (2, "L4"), (3, "T4"), (4, "S4"),
    (5, "F5"), (6, "I5"), (7, "L5"), (8, "N5"), (9, "P5"), (10, "T5"),
    (11, "U5"), (12, "V5"), (13, "W5"), (14, "X5"), (15, "Y5"), (16, "Z5"),
    (17, "J4"), (18, "Z4"), (19, "I3"), (20, "L3"), (21, "I2"), (22, "O1"),
];

#[derive(Serialize, Deserialize)]
pub struct Packed {
    rows: u8,
    columns: u8,
    /// A bit for each square, set at a hole; trailing zero bytes are left out.
    holes: Vec<u8>,
    pieces: Vec<PackedPieces>,
    flips: bool,
    rotations: bool,
    pins: Vec<PackedPin>,
}

#[derive(Serialize, Deserialize)]
struct PackedPieces {
    shapes: PackedShapes,
    copies: u32,
}

#[derive(Serialize, Deserialize)]
enum PackedShapes {
    /// A stretch of ids, so that a whole set is one entry.
    Named(Range<u8>),
    Drawn {
        name: String,
        cells: Vec<Cell>,
    },
}

#[derive(Serialize, Deserialize)]
struct PackedPin {
    piece: u8,
    cells: Vec<Cell>,
}

impl Packed {
    pub(super) fn of(tiling: &Tiling) -> Self {
        let board = &tiling.board;
        let mut holes = Vec::new();
        for square in (0..board.open.len()).filter(|&square| !board.open[square]) {
            holes.resize(square / 8 + 1, 0);
            holes[square / 8] |= 1 << (square % 8);
        }
        let pin = |pin: &Placement| PackedPin { piece: pin.piece as u8, cells: pin.cells.clone() };
        Self {
            rows: board.rows as u8,
            columns: board.columns as u8,
            holes,
            pieces: tiling.pieces.chunk_by(follows).map(PackedPieces::of).collect(),
            flips: tiling.flips,
            rotations: tiling.rotations,
            pins: tiling.pins.iter().map(pin).collect(),
        }
    }

    pub(super) fn unpack(self) -> Result<Tiling, TextError> {
        let columns = usize::from(self.columns);
        let board = Board::new(self.rows.into(), columns, |[row, column]| {
            let square = usize::from(row) * columns + usize::from(column);
            self.holes.get(square / 8).is_none_or(|byte| byte >> (square % 8) & 1 == 0)
        })?;
        let mut pieces = Vec::new();
        for PackedPieces { shapes, copies } in self.pieces {
            match shapes {
                PackedShapes::Drawn { name, cells } => {
                    pieces.push(Piece { name, shape: Shape::new(cells), copies });
                }
                PackedShapes::Named(ids) => {
                    for id in ids {
                        pieces.push(piece_with_id(id, copies)?);
                    }
                }
            }
        }
        let pin = |pin: PackedPin| Placement { piece: pin.piece.into(), cells: pin.cells };
        let pins = self.pins.into_iter().map(pin).collect();
        let tiling = Tiling { board, pieces, flips: self.flips, rotations: self.rotations, pins };
        tiling.check()?;
        Ok(tiling)
    }
}

impl PackedPieces {
    fn of(stretch: &[Piece]) -> Self {
        let first = &stretch[0];
        let shapes = match id_of(first) {
            Some(id) => PackedShapes::Named(id..id + stretch.len() as u8),
            None => PackedShapes::Drawn {
                name: first.name.clone(),
                cells: first.shape.cells().to_vec(),
            },
        };
        Self { shapes, copies: first.copies }
    }
}

fn follows(first: &Piece, second: &Piece) -> bool {
    first.copies == second.copies && id_of(first).is_some_and(|id| id_of(second) == Some(id + 1))
}

fn id_of(piece: &Piece) -> Option<u8> {
    piece.listing()?;
    PIECE_IDS.iter().find(|(_, name)| *name == piece.name).map(|&(id, _)| id)
}

fn piece_with_id(id: u8, copies: u32) -> Result<Piece, TextError> {
    let entry = PIECE_IDS.iter().find(|(known, _)| *known == id);
    entry.and_then(|(_, name)| Piece::named(name, copies)).ok_or_else(|| {
        TextError::whole(
            "This link has a piece from a newer qpuzzle. Reload the page, or update the program.",
        )
    })
}
