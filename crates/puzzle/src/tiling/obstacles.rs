//! Why no tiling exists, where that needs no search, and what would give one.

use std::collections::BTreeSet;

use super::{Cell, ExactSearch, Placement, Tiling, cell_name};
use crate::Search;

/// The search for a tiling once a restriction is lifted.
const WAY_OUT_STEPS: u64 = 200_000;

/// A reason why `tiling`, with these `placements` of its pieces, has no solution.
pub fn obstacle(tiling: &Tiling, placements: &[Placement]) -> Option<String> {
    let cells = tiling.board.cells().count();
    let squares: usize =
        tiling.pieces.iter().map(|p| p.shape.cells().len() * p.copies as usize).sum();
    if squares != cells {
        return Some(format!("the pieces have {squares} squares for {cells} cells"));
    }
    let left = tiling.copies_left();
    let homeless = |&piece: &usize| left[piece] > 0 && !placements.iter().any(|p| p.piece == piece);
    if let Some(piece) = (0..left.len()).find(homeless) {
        return Some(format!("{} fits nowhere on the board", tiling.pieces[piece].name));
    }
    let free = tiling.free_board();
    let cover = free.cover(placements);
    if let Some(cell) = free.cells().find(|&cell| cover[free.index(cell)] == 0) {
        return Some(format!("no piece can cover {}", cell_name(cell)));
    }
    colouring(tiling, placements)
}

fn dark_surplus(cells: impl Iterator<Item = Cell>) -> i32 {
    cells.map(|[row, column]| if (row + column) % 2 == 0 { 1 } else { -1 }).sum()
}

/// On a checkerboard, the pieces' surpluses of dark cells must add up to the board's.
fn colouring(tiling: &Tiling, placements: &[Placement]) -> Option<String> {
    let wanted = dark_surplus(tiling.free_board().cells());
    let mut reachable = BTreeSet::from([0]);
    let mut unbalanced = Vec::new();
    for (piece, &copies) in tiling.copies_left().iter().enumerate() {
        let own = placements.iter().filter(|placement| placement.piece == piece);
        let surpluses = own.map(|p| dark_surplus(p.cells.iter().copied()));
        // A shape's surplus is the same everywhere, up to its sign.
        let (Some(low), Some(high)) = (surpluses.clone().min(), surpluses.max()) else { continue };
        if [low, high] != [0, 0] {
            unbalanced.push(format!("{} x{copies}", tiling.pieces[piece].name));
            let copies = copies as i32;
            let totals = || (0..=copies).map(|lows| lows * low + (copies - lows) * high);
            let before = std::mem::take(&mut reachable);
            reachable.extend(before.iter().flat_map(|sum| totals().map(move |t| sum + t)));
        }
    }
    (!reachable.contains(&wanted)).then(|| {
        let board = match wanted.abs() {
            0 => "as many dark cells as light".into(),
            surplus => format!("{surplus} more cells of one colour"),
        };
        let pieces = match unbalanced.as_slice() {
            [] => "every piece covers both colours equally".into(),
            names => format!("{} cannot be laid to match that", names.join(", ")),
        };
        format!("in a checkerboard colouring the board has {board}, and {pieces}")
    })
}

/// Names the restriction that stands in the way, if lifting one quickly gives a tiling.
pub(super) fn way_out(tiling: &Tiling) -> Option<String> {
    let eased = [
        ("with “flips: yes”", Tiling { flips: true, ..tiling.clone() }),
        ("with “rotations: yes”", Tiling { rotations: true, ..tiling.clone() }),
        ("without the pins", Tiling { pins: Vec::new(), ..tiling.clone() }),
    ];
    let is_solvable = |eased: &Tiling| {
        let search = || ExactSearch::new(eased, &eased.placements()).next_before(WAY_OUT_STEPS);
        eased != tiling && eased.check().is_ok() && matches!(search(), Search::Found(_))
    };
    let (change, _) = eased.iter().find(|(_, eased)| is_solvable(eased))?;
    Some(format!("there is a tiling {change}"))
}
