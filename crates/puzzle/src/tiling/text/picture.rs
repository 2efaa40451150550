//! Takes a picture of several shapes apart, and finds the board among them.

use super::drawing::{Row, squeezed};
use crate::TextError;
use crate::tiling::{Board, Cell};

/// Squares that are drawn alike and joined edge to edge.
#[derive(Clone)]
pub(super) struct Patch {
    pub line: usize,
    /// As `[row, column]`, in reading order.
    pub squares: Vec<[usize; 2]>,
}

/// The board of a picture, and the shapes round it.
pub(super) struct Parts {
    pub board: Board,
    pub pieces: Vec<Patch>,
    pub notice: String,
}

/// The patches in reading order. Any line between two rows parts them.
pub(super) fn patches(rows: &[Row]) -> Vec<Patch> {
    let mut all = Vec::new();
    for block in squeezed(rows).chunk_by(|above, below| above.line + 1 >= below.line) {
        let mut marks: Vec<Vec<char>> = block.iter().map(|row| row.marks.clone()).collect();
        for (at, row) in block.iter().enumerate() {
            for (column, mark) in row.cells() {
                let mut squares = take_joined(&mut marks, [at, column], mark);
                tiny_sort::stable::sort(&mut squares);
                all.extend((!squares.is_empty()).then_some(Patch { line: row.line, squares }));
            }
        }
    }
    all
}

/// Rubs out the squares with this mark that are joined to `start`, and gives them.
fn take_joined(marks: &mut [Vec<char>], start: [usize; 2], mark: char) -> Vec<[usize; 2]> {
    let mut taken = Vec::new();
    let mut waiting = vec![start];
    while let Some([row, column]) = waiting.pop() {
        let square = marks.get_mut(row).and_then(|marks| marks.get_mut(column));
        if let Some(square) = square.filter(|square| **square == mark) {
            *square = ' ';
            taken.push([row, column]);
            waiting.extend([[row + 1, column], [row, column + 1]]);
            waiting.extend([[row.wrapping_sub(1), column], [row, column.wrapping_sub(1)]]);
        }
    }
    taken
}

/// The largest shape is the board, provided that the others have just enough squares to cover it.
pub(super) fn parts(mut pieces: Vec<Patch>) -> Result<Parts, TextError> {
    let size = |patch: &Patch| patch.squares.len();
    let count = pieces.len();
    let total: usize = pieces.iter().map(size).sum();
    let place = (0..count).rev().max_by_key(|&place| size(&pieces[place])).unwrap_or(0);
    let mut board = pieces.remove(place);
    let others = total - size(&board);
    let largest_piece = pieces.iter().map(size).max().unwrap_or(0);
    let mut notice = format!(
        "The largest shape, from line {}, was read as the board and the others as its pieces.",
        board.line
    );
    // Two equal shapes are likelier to be a board in two parts.
    if size(&board) != others || count == 2 {
        let is_at_an_end = place == 0 || place + 1 == count;
        let spare = size(&board).saturating_sub(others) / 2;
        let may_cut =
            spare > 0 && is_at_an_end && total.is_multiple_of(2) && spare <= largest_piece;
        let cut = may_cut.then(|| board.cut_off(spare, place == 0)).flatten();
        let piece = cut.ok_or_else(|| no_board(count, size(&board), others))?;
        notice += &format!(
            " The piece from line {} touches the board, and was told from it by their areas.",
            piece.line
        );
        pieces.insert(place, piece);
    }
    Ok(Parts { board: board.board()?, pieces, notice })
}

fn no_board(shapes: usize, largest: usize, others: usize) -> TextError {
    TextError::whole(if 2 * largest > others {
        format!(
            "The largest shape has {largest} squares and the others have {others}, so they are not \
             a board and its pieces. Put “board:” above the board, and “pieces:” above the pieces."
        )
    } else {
        format!(
            "These {shapes} shapes have {} squares, but there is no board for them. Add a line such \
             as “board: 5x8”, or draw the board above them with an empty line below it.",
            largest + others
        )
    })
}

impl Patch {
    /// Removes the last or the first rows, if they have just so many squares. Where a file with a
    /// board and one with pieces were joined, no empty line parts the board from the next piece.
    fn cut_off(&mut self, count: usize, is_below: bool) -> Option<Self> {
        let place = if is_below { self.squares.len() - count } else { count };
        let (upper, lower) = self.squares.split_at(place);
        let lower_row = lower.first()?[0];
        if upper.last()?[0] == lower_row {
            return None;
        }
        let lower = Self { line: self.line + lower_row - upper[0][0], squares: lower.to_vec() };
        let upper = Self { line: self.line, squares: upper.to_vec() };
        let [board, piece] = if is_below { [upper, lower] } else { [lower, upper] };
        *self = board;
        Some(piece)
    }

    fn board(&self) -> Result<Board, TextError> {
        let along = |axis: usize| self.squares.iter().map(move |square| square[axis]);
        let [top, left] = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let [bottom, right] = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
        let is_open = |[row, column]: Cell| {
            let square = [top + usize::from(row), left + usize::from(column)];
            self.squares.binary_search(&square).is_ok()
        };
        Board::new(bottom - top + 1, right - left + 1, is_open)
            .map_err(|error| TextError::at(self.line, error.cause))
    }
}
