//! Finds the puzzle on a line that also holds an id, a rating, a name or the solution.

use super::cells::{self, checked, digit_of, is_clue, is_mark, is_spacing, is_title};
use crate::text::{SEPARATORS, quote};
use crate::{Sudoku, TextError};

/// A 2x2 has so few cells that an id or a year would pass for one.
pub(super) fn is_whole(count: usize) -> bool {
    matches!(count, 16 | 81)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| is_spacing(c) || SEPARATORS.contains(&c) || ":=#[]".contains(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether a word is a grid, or so nearly one that it should get an error rather than be skipped.
fn is_like_a_grid(word: &str) -> bool {
    if word.len() < 15 {
        return false;
    }
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let is_decimal = count(|c| c == '.') == 1 && count(|c| matches!(c, '5'..='9')) > 0;
    let has_digit = count(|c| c.is_ascii_digit()) > 0;
    match word.chars().count() {
        15..=17 if is_decimal => false,
        15..=17 => has_digit && count(|c| !is_mark(c) || matches!(c, '5'..='9')) <= 1,
        70..=90 => has_digit && count(|c| !is_mark(c)) <= 2,
        _ => false,
    }
}

/// A grid without clues is only a line of dots, as on a form, unless it comes first.
fn is_empty_grid(word: &str) -> bool {
    is_whole(word.len()) && word.bytes().all(|byte| byte == b'.')
}

pub(in crate::sudoku) fn has_grid(text: &str) -> bool {
    !grids_in(text).is_empty()
}

/// Whether a line holds a grid and something else.
pub(super) fn is_record(line: &str) -> bool {
    let is_only_a_grid = || {
        let has_long_word = words(line).any(is_like_a_grid);
        !has_long_word && cells::marks_of(line).is_ok()
    };
    let has_remains = || words(line).any(is_part_of_a_grid) && is_title(line);
    words(line).nth(1).is_some() && (has_grid(line) && !is_only_a_grid() || has_remains())
}

/// Far from the length of a grid, but still no date, id or line of dots.
fn is_part_of_a_grid(word: &str) -> bool {
    let is_dotted = word.len() > 10 && word.contains("..") && word.matches(is_clue).count() > 2;
    (is_dotted || word.len() > 40 && word.contains(is_clue)) && word.chars().all(is_mark)
}

/// The puzzles on a line. A list, as JSON writes it, may have several, with or without solutions.
pub(super) fn puzzles_on(line: &str) -> Result<Vec<Vec<char>>, String> {
    let mut open = grids_in(line);
    open.retain(|grid| !grid.chars().all(is_clue));
    if line.trim_start().starts_with(['[', '{']) && open.len() > 1 {
        return open.iter().map(|grid| marks_of_whole(grid)).collect();
    }
    Ok(vec![puzzle_in(&[line])?])
}

/// Whether a line has several fields, of which one is just a grid.
pub(in crate::sudoku) fn is_table_row(line: &str) -> bool {
    let is_grid = |field: &str| has_grid(field) && !is_title(field) && !field.contains('#');
    let is_compact = |field: &str| is_grid(field) && words(field).count() == 1;
    let is_listed = |quoted: &str| is_grid(&quoted.replace(['[', ']'], ""));
    let fields = || line.split(SEPARATORS).filter(|field| words(field).next().is_some());
    let quoted = || line.split('"').skip(1).step_by(2);
    let has_other_fields = |grid: &str| words(line).count() > words(grid).count();
    line.split('"').step_by(2).any(|unquoted| unquoted.contains(SEPARATORS))
        && !line.trim_start().starts_with(['[', '{'])
        && (fields().any(|field| is_compact(field) && has_other_fields(field))
            || quoted().any(|field| is_listed(field) && has_other_fields(field)))
}

/// The words of a text that are like a grid, or else a whole grid with spaces among its cells.
fn grids_in(text: &str) -> Vec<String> {
    let is_grid = |&(place, word): &(usize, &str)| {
        is_like_a_grid(word) || (place == 0 && is_empty_grid(word))
    };
    let grids = words(text).enumerate().filter(is_grid).map(|(_, word)| word.to_string());
    let mut grids: Vec<String> = grids.collect();
    if grids.is_empty() && !text.contains('[') {
        // The cells stand between a label and a remark.
        let after_label = text.rsplit(':').next().unwrap_or(text);
        let is_cells = |word: &&str| word.chars().all(is_mark);
        let run = || words(after_label).skip_while(|word| !is_cells(word)).take_while(is_cells);
        let width = run().next().map(str::len);
        let is_regular = run().all(|word| Some(word.len()) == width);
        let joined: String = run().collect();
        if is_regular && is_whole(joined.chars().count()) && is_like_a_grid(&joined) {
            grids.push(joined);
        }
    }
    grids
}

/// The cells of the puzzle among some fields. There are none if the fields only give a solution.
fn puzzle_in(fields: &[&str]) -> Result<Vec<char>, String> {
    let mut grids: Vec<String> = fields.iter().flat_map(|field| grids_in(field)).collect();
    // Beside a 9x9, a word as long as a 4x4 is an id or a time.
    let is_large = |grid: &String| grid.chars().count() > 17;
    if grids.iter().any(is_large) {
        grids.retain(is_large);
    }
    let all_words = || fields.iter().flat_map(|field| words(field));
    let open: Vec<&String> = grids.iter().filter(|grid| !grid.chars().all(is_clue)).collect();
    if let Some(number) = all_words().find(|word| rounded_digits(word).is_some())
        && open.is_empty()
    {
        let number = fields.iter().find(|field| field.contains(number)).unwrap_or(&number);
        return Err(format!(
            "a spreadsheet has turned this grid into the number {}, and its digits are lost. \
             Go back to the original file, and import its grids as text.",
            quote(number)
        ));
    }
    match (&open[..], grids.first()) {
        ([puzzle], _) => marks_of_whole(puzzle),
        ([first, ..], _) => {
            marks_of_whole(first)?;
            Err("this line has several grids with blanks. Keep only the puzzle and its solution. \
                 A spreadsheet may have rounded a solution’s last digit to 0."
                .into())
        }
        ([], Some(full)) => match all_words().find(|word| is_shortened_puzzle_of(word, full)) {
            Some(shortened) => marks_of_whole(shortened),
            None if fields.first().is_some_and(|field| is_labelled_solution(field)) => Ok(vec![]),
            None => marks_of_whole(full),
        },
        ([], None) => Err("this line has no puzzle of 16 or 81 cells.".into()),
    }
}

/// A fast path for the lines of large collections: a grid of digits and dots that has a blank,
/// beside nothing but short words and full grids. Any other line gives nothing.
pub(in crate::sudoku) fn plain_puzzle<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Sudoku> {
    let mut puzzle = None;
    let mut longest = 0;
    for field in fields.map(str::as_bytes) {
        longest = longest.max(field.len());
        let is_short = field.len() < 15;
        let is_plain = |&byte: &u8| {
            matches!(byte, b'0'..=b'9' | b'.') || is_short && byte.is_ascii_alphabetic()
        };
        if !field.iter().all(is_plain) || !(is_short || is_whole(field.len())) {
            return None;
        }
        let is_open = !is_short && field.iter().any(|byte| matches!(byte, b'0' | b'.'));
        if is_open && puzzle.replace(field).is_some() {
            return None;
        }
    }
    let marks = puzzle.filter(|marks| marks.len() == longest)?;
    Sudoku::new(marks.iter().map(|&mark| digit_of(mark.into())).collect()).ok()
}

/// The puzzle among the fields of a table's row.
pub(in crate::sudoku) fn sudoku_in(fields: &[&str]) -> Result<Option<Sudoku>, String> {
    let marks = puzzle_in(fields)?;
    let grid = (!marks.is_empty()).then(|| Sudoku::new(marks.into_iter().map(digit_of).collect()));
    grid.transpose().map_err(|error: TextError| error.cause)
}

fn marks_of_whole(grid: &str) -> Result<Vec<char>, String> {
    let marks: Vec<char> = grid.chars().map(checked).collect::<Result<_, _>>()?;
    let count = marks.len();
    if is_whole(count) {
        return Ok(marks);
    }
    let wanted = if count > 17 { 81 } else { 16 };
    Err(dropped_zeros(&marks).unwrap_or_else(|| {
        format!("this grid has {count} cells, but it needs {wanted}. Write a dot for each blank.")
    }))
}

/// The message for a grid that a spreadsheet may have taken for a number, if this is such a one.
pub(super) fn dropped_zeros(marks: &[char]) -> Option<String> {
    let count = marks.len();
    let wanted = match count {
        10..16 => 16,
        60..81 => 81,
        _ => return None,
    };
    let is_number = marks.iter().all(char::is_ascii_digit) && is_clue(marks[0]);
    is_number.then(|| {
        format!(
            "this grid has {count} cells, but it needs {wanted}. If a spreadsheet dropped its \
             leading zeros, go back to the original file, and import its grids as text."
        )
    })
}

fn is_labelled_solution(text: &str) -> bool {
    let is_label =
        |word: &str| ["solution", "answer"].iter().any(|it| word.eq_ignore_ascii_case(it));
    is_title(text) && words(text).next().is_some_and(is_label)
}

/// Whether a number would be a puzzle with this solution, if zeros were put in front of it.
fn is_shortened_puzzle_of(word: &str, solution: &str) -> bool {
    let mut from_the_end = word.chars().rev().zip(solution.chars().rev());
    (6..solution.len()).contains(&word.len())
        && word.chars().filter(|&mark| is_clue(mark)).count() > 2
        && from_the_end.all(|(mark, digit)| mark == '0' || mark == digit)
}

/// The digits of the number that a spreadsheet shows as `4.3E+78`, if it could have been a grid.
pub(in crate::sudoku) fn rounded_digits(word: &str) -> Option<usize> {
    let (mantissa, exponent) = word.trim().split_once('+')?;
    let mantissa = mantissa.strip_suffix(['E', 'e'])?;
    let is_number = mantissa.starts_with(|c: char| c.is_ascii_digit())
        && mantissa.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | ','));
    let digits = usize::from(exponent.parse::<u8>().ok()?) + 1;
    (is_number && matches!(digits, 12..=16 | 50..=81)).then_some(digits)
}
