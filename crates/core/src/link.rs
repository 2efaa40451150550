//! Share links. The format is described in docs/formats.md.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use qpuzzle_puzzle::tiling::{Board, Cell, Piece, Placement, Shape};
use qpuzzle_puzzle::{Sudoku, Tiling};
use serde::{Deserialize, Serialize};

use crate::{Error, Puzzle, Run, Setting, Settings};

const PREFIX: &str = "q1";
/// Raise this when a run with the same settings and seed may give other samples.
const ENGINE: u32 = 1;
const CHECKSUM_CHARS: usize = 8;
const MAX_LINK_CHARS: usize = 16_384;
const MAX_PAYLOAD_BYTES: usize = 65_536;

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opened {
    pub run: Run,
    /// Something that the user should be told about this link.
    pub notice: Option<String>,
}

// These types are the stored format, kept apart so that the puzzle types are free to change.
#[derive(Serialize, Deserialize)]
struct Payload {
    engine: u32,
    puzzle: StoredPuzzle,
    settings: Vec<Setting>,
}

#[derive(Serialize, Deserialize)]
enum StoredPuzzle {
    Sudoku(Vec<u8>),
    Tiling {
        size: [u8; 2],
        /// A bit for each square, set at a hole; trailing zero bytes are left out.
        holes: Vec<u8>,
        /// Each with its copies.
        pieces: Vec<(StoredShape, u32)>,
        flips: bool,
        rotations: bool,
        pins: Vec<(u8, Vec<Cell>)>,
    },
}

#[derive(Serialize, Deserialize)]
enum StoredShape {
    /// A stretch of the catalogue, so that a whole set is one entry.
    Listed(Range<u8>),
    Drawn(String, Vec<Cell>),
}

impl Run {
    /// The fragment of an address that reopens this run. It ends in a letter or digit.
    pub fn to_link(&self) -> Result<String, Error> {
        let unchanged = Settings::default().list();
        let settings =
            self.resolved().list().into_iter().filter(|s| !unchanged.contains(s)).collect();
        let payload = Payload { engine: ENGINE, puzzle: store(&self.puzzle)?, settings };
        let plain = postcard::to_allocvec(&payload).map_err(Error::new)?;
        let packed = miniz_oxide::deflate::compress_to_vec(&plain, 9);
        let (form, bytes) = if packed.len() < plain.len() { ('z', &packed) } else { ('p', &plain) };
        let body = format!("{PREFIX}{form}{}", URL_SAFE_NO_PAD.encode(bytes));
        if plain.len() > MAX_PAYLOAD_BYTES || body.len() + CHECKSUM_CHARS > MAX_LINK_CHARS {
            return Err(too_long());
        }
        Ok(format!("{body}{}", checksum(&body)))
    }

    /// Opens an address or its fragment, also after a chat app has wrapped it or added to it.
    pub fn from_link(link: &str) -> Result<Opened, Error> {
        if link.len() > 4 * MAX_LINK_CHARS {
            return Err(too_long());
        }
        let fragment = fragment(link);
        if fragment.len() > MAX_LINK_CHARS {
            return Err(too_long());
        }
        let body = checked_body(&fragment).ok_or_else(damaged)?;
        let (form, encoded) =
            match body.strip_prefix(PREFIX).and_then(|rest| rest.split_at_checked(1)) {
                Some((form @ ("p" | "z"), encoded)) => (form, encoded),
                _ => return Err(too_new()),
            };
        let mut bytes = URL_SAFE_NO_PAD.decode(encoded).map_err(|_| damaged())?;
        if form == "z" {
            bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&bytes, MAX_PAYLOAD_BYTES)
                .map_err(|_| too_long())?;
        }
        let payload: Payload = postcard::from_bytes(&bytes).map_err(|_| too_new())?;
        let mut run = Self::new(restore(payload.puzzle)?);
        for setting in payload.settings {
            setting.check()?;
            run.settings.put(setting);
        }
        let notice = "This link was made by another release. Its puzzle and settings are intact, \
                      but its random samples may differ.";
        Ok(Opened { run, notice: (payload.engine != ENGINE).then(|| notice.into()) })
    }

    /// Whether a text is meant as a link.
    pub fn is_link(text: &str) -> bool {
        let text =
            text.trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}<(\"'".contains(c));
        let bare = text.trim_start_matches('#').strip_prefix(PREFIX);
        text.starts_with("http://")
            || text.starts_with("https://")
            || bare.is_some_and(|rest| rest.starts_with(['p', 'z']) && rest.len() > CHECKSUM_CHARS)
            || text.split_whitespace().next().is_some_and(|word| word.contains("#q1"))
    }
}

fn damaged() -> Error {
    Error::new("This link is damaged: part of it is missing or changed. Ask for it again.")
}

fn too_new() -> Error {
    Error::new("This link was made by a newer qpuzzle. Reload the page, or update the program.")
}

fn too_long() -> Error {
    Error::new(format!(
        "A link has a limit of {MAX_LINK_CHARS} characters, and {MAX_PAYLOAD_BYTES} bytes unpacked. \
         Share the puzzle as text."
    ))
}

fn checksum(body: &str) -> String {
    const CRC32: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
    format!("{:08x}", CRC32.checksum(body.as_bytes()))
}

/// The fragment without percent-encoding, line wraps, or whatever was added after it.
fn fragment(link: &str) -> String {
    let mut decoded = String::new();
    let mut rest = link;
    while let Some((before, after)) = rest.split_once('%') {
        let byte = after.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        decoded += before;
        decoded.push(byte.map_or('%', char::from));
        rest = if byte.is_some() { &after[2..] } else { after };
    }
    decoded += rest;
    let start = decoded.find("#q").map_or(0, |hash| hash + 1);
    let unwrapped = decoded[start..]
        .chars()
        .filter(|c| !c.is_whitespace() && !"\u{200b}\u{feff}\u{ad}<>(\"'".contains(*c));
    unwrapped.take_while(|&c| c.is_ascii_alphanumeric() || c == '-' || c == '_').collect()
}

/// The longest start of `fragment` that is followed by its own checksum.
fn checked_body(fragment: &str) -> Option<&str> {
    let last = fragment.len().checked_sub(CHECKSUM_CHARS)?;
    let bodies =
        (last.saturating_sub(200).max(PREFIX.len())..=last).rev().map(|end| fragment.split_at(end));
    bodies.into_iter().find(|(body, rest)| rest.starts_with(&checksum(body))).map(|(body, _)| body)
}

fn store(puzzle: &Puzzle) -> Result<StoredPuzzle, Error> {
    let tiling = match puzzle {
        Puzzle::Sudoku(grid) => return Ok(StoredPuzzle::Sudoku(grid.cells().to_vec())),
        Puzzle::Tiling(tiling) => tiling,
        Puzzle::Model(_) => {
            return Err(Error::new("A QUBO file does not fit in a link. Share the file."));
        }
    };
    let board = &tiling.board;
    let mut holes = Vec::new();
    for index in board.squares().filter(|&cell| !board.contains(cell)).map(|cell| board.index(cell))
    {
        holes.resize(index / 8 + 1, 0);
        holes[index / 8] |= 1 << (index % 8);
    }
    Ok(StoredPuzzle::Tiling {
        size: [board.rows() as u8, board.columns() as u8],
        holes,
        pieces: store_pieces(&tiling.pieces),
        flips: tiling.flips,
        rotations: tiling.rotations,
        pins: tiling.pins.iter().map(|pin| (pin.piece as u8, pin.cells.clone())).collect(),
    })
}

fn store_pieces(pieces: &[Piece]) -> Vec<(StoredShape, u32)> {
    let follows = |a: &Piece, b: &Piece| {
        a.copies == b.copies
            && a.listing().is_some_and(|position| b.listing() == Some(position + 1))
    };
    let shape = |stretch: &[Piece]| match stretch[0].listing() {
        Some(first) => StoredShape::Listed(first as u8..(first + stretch.len()) as u8),
        None => StoredShape::Drawn(stretch[0].name.clone(), stretch[0].shape.cells().to_vec()),
    };
    pieces.chunk_by(follows).map(|stretch| (shape(stretch), stretch[0].copies)).collect()
}

fn restore_pieces(stored: Vec<(StoredShape, u32)>) -> Result<Vec<Piece>, Error> {
    let mut pieces = Vec::new();
    for (shape, copies) in stored {
        match shape {
            StoredShape::Drawn(name, cells) => {
                pieces.push(Piece { name, shape: Shape::new(cells), copies })
            }
            StoredShape::Listed(positions) => {
                for position in positions {
                    pieces.push(Piece::listed(position.into(), copies).ok_or_else(too_new)?);
                }
            }
        }
    }
    Ok(pieces)
}

fn restore(stored: StoredPuzzle) -> Result<Puzzle, Error> {
    match stored {
        StoredPuzzle::Sudoku(cells) => Ok(Puzzle::Sudoku(Sudoku::new(cells)?)),
        StoredPuzzle::Tiling { size, holes, pieces, flips, rotations, pins } => {
            let [rows, columns] = size.map(usize::from);
            let board = Board::new(rows, columns, |[row, column]| {
                let index = usize::from(row) * columns + usize::from(column);
                holes.get(index / 8).is_none_or(|byte| byte >> (index % 8) & 1 == 0)
            })?;
            let pieces = restore_pieces(pieces)?;
            let pins =
                pins.into_iter().map(|(piece, cells)| Placement { piece: piece.into(), cells });
            let tiling = Tiling { board, pieces, flips, rotations, pins: pins.collect() };
            tiling.check()?;
            Ok(Puzzle::Tiling(tiling))
        }
    }
}
