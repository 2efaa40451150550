//! Reads just the text that presets hold: a board, then one line of named pieces.

use super::shape::SETS;
use super::{Board, Piece, Tiling};

pub(super) fn read(text: &str) -> Option<Tiling> {
    let (board, list) = text.split_once("\npieces: ")?;
    let mut pieces = Vec::new();
    for entry in list.split(", ") {
        let (name, copies) = entry.split_once(" x").unwrap_or((entry, "1"));
        let copies = copies.parse().ok()?;
        match SETS.into_iter().find(|(set, _)| *set == name) {
            Some((_, positions)) => {
                pieces.extend(positions.filter_map(|at| Piece::listed(at, copies)))
            }
            None => pieces.push(Piece::named(name, copies)?),
        }
    }
    let tiling =
        Tiling { board: board_of(board)?, pieces, flips: true, rotations: true, pins: Vec::new() };
    tiling.check().is_ok().then_some(tiling)
}

fn board_of(text: &str) -> Option<Board> {
    if let Some(size) = text.strip_prefix("board: ") {
        let (rows, columns) = size.split_once('x')?;
        return Board::new(rows.parse().ok()?, columns.parse().ok()?, |_| true).ok();
    }
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let is_cell =
        |[row, column]: [u8; 2]| rows[usize::from(row)].get(usize::from(column)) == Some(&b'#');
    Board::new(rows.len(), rows.first()?.len(), is_cell).ok()
}
