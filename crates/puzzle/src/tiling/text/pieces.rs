//! Makes the pieces of a puzzle from the lines that name or draw them.

use super::list::{Guess, Listed};
use crate::TextError;
use crate::text::quote;
use crate::tiling::{CATALOGUE, MAX_KINDS, Piece, Shape, Tiling};

/// Some pieces, as one line or one drawing gives them.
pub(super) struct Entry {
    pub line: usize,
    pub pieces: Given,
}

pub(super) enum Given {
    List(String),
    Drawn(Piece),
    Nameless(Shape),
}

/// In order of preference.
const GUESSES: [Guess; 6] = [
    Guess { size: 5, x5_is_a_count: false },
    Guess { size: 4, x5_is_a_count: false },
    Guess { size: 3, x5_is_a_count: false },
    Guess { size: 5, x5_is_a_count: true },
    Guess { size: 4, x5_is_a_count: true },
    Guess { size: 3, x5_is_a_count: true },
];

fn area(entries: &[Entry], guess: Guess) -> Result<u64, TextError> {
    let size = |shape: &Shape| shape.cells().len() as u64;
    let area = |entry: &Entry| match &entry.pieces {
        Given::List(_) => 0,
        Given::Drawn(piece) => size(&piece.shape) * u64::from(piece.copies),
        Given::Nameless(shape) => size(shape),
    };
    let named: u64 = listed(entries, guess)?.named.iter().map(|named| named.area()).sum();
    Ok(named + entries.iter().map(area).sum::<u64>())
}

fn listed(entries: &[Entry], guess: Guess) -> Result<Listed, TextError> {
    let mut listed = Listed::default();
    for Entry { line, pieces } in entries {
        if let Given::List(list) = pieces {
            listed.read(list, guess).map_err(|cause| TextError::at(*line, cause))?;
        }
    }
    Ok(listed)
}

/// The guess by which the pieces have as many squares as the board has cells.
pub(super) fn fitting_guess(entries: &[Entry], cells: usize) -> Option<Guess> {
    GUESSES.into_iter().find(|&guess| area(entries, guess) == Ok(cells as u64))
}

/// Adds the pieces to a tiling that has its board and its switches.
pub(super) fn add_all(
    tiling: &mut Tiling,
    entries: &[Entry],
    notices: &mut Vec<String>,
) -> Result<(), TextError> {
    let guess = settled(entries, tiling.board.cells().count(), notices)?;
    for entry in entries {
        let at_line = |cause| TextError::at(entry.line, cause);
        match &entry.pieces {
            Given::List(_) => {
                for named in listed(std::slice::from_ref(entry), guess)?.named {
                    let piece = |position| Piece::listed(position, named.copies.unwrap_or(1));
                    let mut pieces = named.positions.clone().filter_map(piece);
                    pieces.try_for_each(|piece| add(tiling, piece)).map_err(at_line)?;
                }
            }
            Given::Drawn(piece) => add(tiling, piece.clone()).map_err(at_line)?,
            Given::Nameless(shape) => add(tiling, christened(tiling, shape)).map_err(at_line)?,
        }
    }
    Ok(())
}

fn settled(entries: &[Entry], cells: usize, notices: &mut Vec<String>) -> Result<Guess, TextError> {
    let open = listed(entries, GUESSES[0])?;
    let fitting = fitting_guess(entries, cells);
    // Where no size fits the area, the other letters may still say which set is meant.
    let is_of_the_set = |guess: &Guess| {
        !open.has_open_size
            || !open.fixed_sizes.is_empty() && open.fixed_sizes.iter().all(|&it| it == guess.size)
    };
    let guess = fitting.or_else(|| GUESSES.into_iter().find(is_of_the_set)).ok_or_else(|| {
        let line = entries.iter().find(|it| matches!(it.pieces, Given::List(_))).map(|it| it.line);
        let cause = format!(
            "these letters cover the board’s {cells} cells neither as tetrominoes nor as \
             pentominoes. Give each its size, as in L4 or L5."
        );
        TextError { line, cause }
    })?;
    if open.has_open_size {
        let size = guess.size;
        notices.push(format!("Letters that name several pieces were read with {size} squares."));
    }
    if open.has_open_x5 {
        notices.push(String::from(if guess.x5_is_a_count {
            "X5 was read as five copies, since that fits the board’s area."
        } else {
            "X5 was read as the X pentomino. For five copies, write a small x, as in “U5 x5”."
        }));
    }
    Ok(guess)
}

/// A shape is a copy of any piece that can lie as it does. Else it gets its usual name, or a letter.
fn christened(tiling: &Tiling, shape: &Shape) -> Piece {
    let ways = shape.orientations(tiling.flips, tiling.rotations);
    let is_free = |name: &str| !tiling.pieces.iter().any(|it| it.name.eq_ignore_ascii_case(name));
    let usual = (0..CATALOGUE.len()).filter_map(|position| Piece::listed(position, 1));
    let mut known = tiling.pieces.iter().cloned().chain(usual.filter(|it| is_free(&it.name)));
    if let Some(piece) = known.find(|piece| ways.contains(&piece.shape)) {
        return Piece { copies: 1, ..piece };
    }
    let names = (1..).flat_map(|length| ('A'..='Z').map(move |it| it.to_string().repeat(length)));
    let name = names.into_iter().find(|name| is_free(name)).unwrap_or_default();
    Piece { name, shape: shape.clone(), copies: 1 }
}

fn add(tiling: &mut Tiling, piece: Piece) -> Result<(), String> {
    piece.check()?;
    let is_full = tiling.pieces.len() == MAX_KINDS;
    match tiling.pieces.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&piece.name)) {
        Some(known) if known.shape == piece.shape => {
            known.copies += piece.copies;
            return known.check();
        }
        Some(_) => return Err(format!("{} already names another shape.", quote(&piece.name))),
        None if is_full => return Err(format!("the limit is {MAX_KINDS} kinds of piece.")),
        None => tiling.pieces.push(piece),
    }
    Ok(())
}
