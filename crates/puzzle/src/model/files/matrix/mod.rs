//! A square matrix Q, whose objective is x'Qx, so that the two triangles add up.

mod brackets;
mod rows;
mod square;
mod table;

use super::keywords::{self, Keywords};
use super::{Models, coo, counted};
use crate::scan::{self, SNIFFED_LINES};
use crate::{Fit, Objective, Source, TextError};
use square::Square;

const BLANKS: &str = "The matrix has empty cells, which are taken as 0.";
const NUMBERED: &str = "The first row is taken as the variables’ numbers, not as weights.";
const LIKE_CLAUSES: &str = "This is read as a matrix. If its rows are clauses, put a line \
                            “p cnf VARIABLES CLAUSES” with those two numbers above them.";
/// The sides of Sudokus that people have, whether or not we solve them.
const SUDOKU_SIDES: [usize; 5] = [2, 4, 6, 9, 16];

fn square_in(text: &str) -> Result<Square, TextError> {
    let lines = keywords::body(text);
    let rows =
        if brackets::are_used(lines.clone()) { brackets::rows(lines) } else { table::rows(lines) };
    Square::of(rows?)
}

pub(super) fn read(source: Source) -> Models {
    let keywords = Keywords::of(source.text)?;
    let square = square_in(source.text)?;
    let size = square.size;
    let mut terms = Objective { linear: vec![0.0; size], ..Objective::default() };
    for i in 0..size {
        terms.linear[i] = square.at(i, i);
        let pairs = (i + 1..size).map(|j| (i as u32, j as u32, square.at(i, j) + square.at(j, i)));
        terms.pairs.extend(pairs.filter(|&(.., weight)| weight != 0.0));
    }
    let has_number_labels = square.labels.iter().flatten().any(|label| !label.starts_with('"'));
    let notices = [
        square.has_blanks.then_some(BLANKS),
        has_number_labels.then_some(NUMBERED),
        square.is_like_clauses().then_some(LIKE_CLAUSES),
    ];
    let notices = notices.into_iter().flatten().map(String::from);
    keywords.contents(source.text, terms, square.labels, notices)
}

pub(super) fn fit(source: Source) -> Fit {
    let text = source.text;
    let is_announced = keywords::announce_a_model(text);
    match square_in(text) {
        Ok(_) if is_announced => Fit::Sure,
        Ok(square) => fit_of(&square),
        Err(_) if coo::has_entries(text) || counted::has_counts(text) => Fit::No,
        Err(_) if is_announced => Fit::Sure,
        Err(_) if has_signed_numbers(text) => Fit::Near,
        Err(_) => Fit::No,
    }
}

/// Sudokus and boards are squares of numbers too, and a faulty one must get its own message.
fn fit_of(square: &Square) -> Fit {
    let weights = || square.weights.iter().copied();
    let has = |wanted: f64| weights().any(|weight| weight == wanted);
    let is_cell = |weight: f64| weight >= -1.0 && weight.fract() == 0.0;
    let has_sudoku_side = SUDOKU_SIDES.contains(&square.size);
    // No grid marks its blanks with both -1 and 0.
    let is_no_grid = !weights().all(is_cell) || (has(-1.0) && has(0.0) && !square.has_blanks);
    let is_board = weights().all(|weight| weight == 0.0 || weight == 1.0);
    if (square.size < 2 && !is_no_grid) || is_board {
        Fit::No
    } else if has_sudoku_side && is_no_grid && weights().any(|weight| weight < 0.0) {
        Fit::Sure
    } else if !has_sudoku_side || is_no_grid || square.is_symmetric_or_triangular() {
        Fit::Possible
    } else {
        Fit::No
    }
}

/// Whether the text starts with numbers for the most part, of which some can only be weights.
fn has_signed_numbers(text: &str) -> bool {
    const SNIFFED_WORDS: usize = 400;
    let is_gap = |c: char| c.is_whitespace() || ",;[]()\"".contains(c);
    let top = keywords::body(text).take(SNIFFED_LINES).flat_map(|line| line.text.split(is_gap));
    let words: Vec<&str> = top.filter(|word| !word.is_empty()).take(SNIFFED_WORDS).collect();
    let numbers: Vec<f64> = words.iter().filter_map(|word| scan::number(word).ok()).collect();
    let is_weight = |&number: &f64| number < 0.0 && (number != -1.0 || numbers.contains(&0.0));
    let is_elided = words.contains(&"...") && text.contains("[[");
    3 * numbers.len() > words.len() && (numbers.iter().any(is_weight) || is_elided)
}
