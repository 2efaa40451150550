//! Makes puzzles from a seed, so that each student can have a different one.

use qpuzzle_anneal::Rng;
use qpuzzle_puzzle::sudoku::Backtracking;
use qpuzzle_puzzle::tiling::{Board, Piece, Placement};
use qpuzzle_puzzle::{Search, Sudoku, Tiling};

use crate::error::Error;
use crate::puzzle::Puzzle;

pub const MAX_PIECES: usize = 16;
// With more blanks, a 2x2 or 4x4 has several solutions, and a 9x9 with just one is slow to find.
pub const MAX_BLANKS_2X2: usize = 3;
pub const MAX_BLANKS_4X4: usize = 12;
pub const MAX_BLANKS_9X9: usize = 54;

/// A Sudoku with exactly one solution.
pub fn sudoku(side: usize, blanks: usize, seed: u64) -> Result<Puzzle, Error> {
    let most = match side {
        2 => MAX_BLANKS_2X2,
        4 => MAX_BLANKS_4X4,
        9 => MAX_BLANKS_9X9,
        _ => return Err(Error::new("A Sudoku’s side must be 2, 4 or 9.")),
    };
    if blanks > most {
        return Err(Error::new(format!(
            "The limit for a {side}x{side} with one solution is {most} blanks."
        )));
    }
    let mut rng = Rng::new(seed);
    let empty = Sudoku::new(vec![0; side * side])?;
    loop {
        let mut grid = random_solution(&empty, &mut rng);
        let mut cells: Vec<usize> = (0..side * side).collect();
        rng.shuffle(&mut cells);
        for cell in cells {
            let fewer = grid.with([(cell, 0)]);
            if fewer.blanks().len() <= blanks && has_one_solution(&fewer) {
                grid = fewer;
            }
        }
        if grid.blanks().len() == blanks {
            return Ok(Puzzle::Sudoku(grid));
        }
    }
}

/// Scatters a few digits and lets backtracking finish the grid.
fn random_solution(empty: &Sudoku, rng: &mut Rng) -> Sudoku {
    let side = empty.side();
    loop {
        let scattered =
            empty.with((0..side).map(|_| (rng.below(side * side), 1 + rng.below(side) as u8)));
        if let Search::Found(grid) = Backtracking::new(&scattered).next_grid(1000) {
            return grid;
        }
    }
}

fn has_one_solution(grid: &Sudoku) -> bool {
    let mut search = Backtracking::new(grid);
    matches!(search.next_grid(5000), Search::Found(_))
        && search.next_grid(5000) == Search::Exhausted
}

/// A board made by packing random tetrominoes together, so it has a tiling.
pub fn tiling(pieces: usize, seed: u64) -> Result<Puzzle, Error> {
    if !(1..=MAX_PIECES).contains(&pieces) {
        return Err(Error::new(format!("A generated tiling has 1 to {MAX_PIECES} pieces.")));
    }
    let mut rng = Rng::new(seed);
    let rows = (3 * pieces).isqrt().max(2);
    let kinds: Vec<Piece> = (0..5).filter_map(|position| Piece::listed(position, 1)).collect();
    let board = Board::new(rows, 4 * pieces + 4, |_| true)?;
    let strip =
        Tiling { board, pieces: kinds.clone(), flips: true, rotations: true, pins: Vec::new() };
    let mut open = strip.placements();
    let mut laid = Vec::<Placement>::new();
    while laid.len() < pieces {
        // Fill the leftmost cell that can still be filled, preferring pieces that keep to the left.
        let first = |p: &Placement| p.cells.iter().map(|&[row, column]| [column, row]).min();
        let reach = |p: &Placement| p.cells.iter().map(|cell| u32::from(cell[1])).sum::<u32>();
        let leftmost = open.iter().filter_map(first).min();
        let options: Vec<&Placement> = open.iter().filter(|p| first(p) == leftmost).collect();
        let picks = (0..2).filter_map(|_| options.get(rng.below(options.len())));
        let Some(&next) = picks.min_by_key(|p| reach(p)) else { break };
        laid.push(next.clone());
        open.retain(|p| !laid[laid.len() - 1].cells.iter().any(|cell| p.cells.contains(cell)));
    }
    let cells: Vec<_> = laid.iter().flat_map(|p| p.cells.iter().copied()).collect();
    let columns = cells.iter().map(|cell| usize::from(cell[1]) + 1).max().unwrap_or(1);
    let counted = kinds.into_iter().enumerate().map(|(kind, piece)| Piece {
        copies: laid.iter().filter(|p| p.piece == kind).count() as u32,
        ..piece
    });
    let board = Board::new(rows, columns, |cell| cells.contains(&cell))?;
    Ok(Puzzle::Tiling(Tiling {
        board,
        pieces: counted.filter(|piece| piece.copies > 0).collect(),
        ..strip
    }))
}
