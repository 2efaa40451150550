//! Tells Sudoku text, sound or faulty, from the other things that are made of digits.

use super::cells::{self, is_mark, words};
use super::lines::{Line, Lines, Role, number_rows};
use super::{frame, grids, plain, read_lines, record};
use crate::text::{MAX_TEXT_BYTES, SEPARATORS};
use crate::{Fit, Sudoku};

/// Only a 2x2 is so small that a year in some prose could pass for it.
const MOST_TITLES_ROUND_A_2X2: usize = 4;

pub(super) fn fit(whole: &str) -> Fit {
    let start = crate::sudoku::start_of(whole);
    let Ok(text) = plain(start) else { return Fit::No };
    let lines = Lines::of(&text);
    if is_table(&lines) || (is_xml(&text) && has_record(&lines)) || is_edge_list(&lines) {
        return Fit::No;
    }
    match read_lines(&lines) {
        Ok(contents) => fit_of_sound(&lines, &contents.puzzles[0]),
        Err(_) if is_one_run_of_digits(&text) => Fit::Near,
        Err(_) if !is_like_a_grid(&lines) => Fit::No,
        Err(_) if has_whole_line(&lines) => Fit::Sure,
        // The start of a long text may end within a grid.
        Err(_) if whole.len() <= MAX_TEXT_BYTES && super::read(whole).is_ok() => Fit::Sure,
        Err(_) => Fit::Near,
    }
}

/// Nothing but a Sudoku is written so, whatever its length.
fn is_one_run_of_digits(text: &str) -> bool {
    let run = text.trim();
    run.len() > 2 && run.bytes().all(|byte| byte.is_ascii_digit())
}

/// Grids in a column beside others are for the reader of tables.
fn is_table(lines: &Lines) -> bool {
    let has_cells = |line: &&Line| line.parts().iter().any(|text| words(text).next().is_some());
    let rows = lines.all.iter().filter(|line| line.role == Role::Record || has_cells(line));
    rows.take(3).any(|line| record::is_table_row(line.text))
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && (text.contains("</") || text.contains("/>"))
}

/// Whether this is a collection with a puzzle on each line, whatever is wrong with some of them.
fn has_whole_line(lines: &Lines) -> bool {
    let is_compact = |text: &str| words(text).any(|word| record::is_whole(word.len()));
    let is_puzzle = |text| is_compact(text) && matches!(super::read_line(text), Ok(Some(_)));
    lines.all.iter().any(|line| is_puzzle(line.text))
}

fn fit_of_sound(lines: &Lines, first: &Sudoku) -> Fit {
    let all_words = || lines.cell_texts().flat_map(words);
    let is_something_else = |text: &str| is_like_a_formula(text) || text.contains('(');
    let is_prose = titles(lines) > MOST_TITLES_ROUND_A_2X2
        && all_words().all(|word| word.len() == 4 && is_number(word));
    if first.side == 2 && (is_prose || lines.cell_texts().any(is_something_else)) {
        return Fit::No;
    }
    let has_lists = lines.cell_texts().any(|text| words(text).nth(1).is_some());
    if has_record(lines) || !has_lists || !all_words().all(is_number) {
        Fit::Sure
    } else if all_words().any(|word| word.starts_with('-')) {
        fit_of_signed_table(lines, first)
    } else {
        fit_of_table(lines, first)
    }
}

/// A table of numbers may as well be a matrix or a list of edges.
fn fit_of_table(lines: &Lines, grid: &Sudoku) -> Fit {
    let has_clash = !grid.clashes().is_empty();
    let Some(rows) = lines.rows(false).ok().filter(|rows| grids::contents(rows.clone()).is_ok())
    else {
        // It is a grid only if a number such as `3.` is one cell.
        return Fit::sure_if(!has_clash && grid.side > 2);
    };
    let height = rows.len();
    let widths = || lines.cell_texts().map(|text| words(text).count()).filter(|&width| width > 0);
    let is_other_square = height < grid.side && widths().all(|width| width == height);
    let has_decimals = lines.cell_texts().any(|text| text.contains('.'));
    let has_part_rows = rows.iter().any(|row| row.marks.len() < grid.side);
    let is_matrix = is_other_square && (has_clash || has_decimals);
    let is_edges = has_part_rows && has_clash;
    Fit::sure_if(!(is_matrix || is_edges))
}

/// With `-1` for its blanks, a Sudoku has no zeros, and unlike most matrices it is not symmetric.
fn fit_of_signed_table(lines: &Lines, grid: &Sudoku) -> Fit {
    let side = grid.side;
    let has_zero = lines.cell_texts().flat_map(words).any(|word| word.starts_with('0'));
    let mirrored = |cell: usize| grid.cells[cell % side * side + cell / side];
    let is_symmetric = (0..side * side).all(|cell| grid.cells[cell] == mirrored(cell));
    if number_rows(lines).is_none() || has_zero || is_symmetric {
        Fit::No
    } else if side == 2 || !grid.clashes().is_empty() {
        Fit::Possible
    } else {
        Fit::Sure
    }
}

fn has_record(lines: &Lines) -> bool {
    lines.all.iter().any(|line| line.role == Role::Record)
}

/// As in `1-2, 2-3`.
fn is_edge_list(lines: &Lines) -> bool {
    let all_words = || lines.cell_texts().flat_map(words);
    let is_edge = |word: &str| word.split('-').count() == 2 && word.split('-').all(is_number);
    all_words().all(is_edge) && all_words().any(|word| word.len() == "1-2".len())
}

fn titles(lines: &Lines) -> usize {
    lines.all.iter().filter(|line| line.role == Role::Title).count()
}

/// Whether most lines are like rows of a grid.
fn is_like_a_grid(lines: &Lines) -> bool {
    let records = lines.all.iter().filter(|line| line.role == Role::Record).count();
    let filled = || lines.cell_texts().filter(|text| words(text).next().is_some());
    let rows = records + filled().filter(|text| is_like_a_row(text)).count();
    let others = records + filled().count() - rows;
    let is_matrix = filled().flat_map(words).all(is_number)
        && filled().flat_map(words).any(|word| word.starts_with('-') && word != "-1");
    (rows > others || frame::has_gap(lines)) && titles(lines) <= rows + 2 && !is_matrix
}

fn is_like_a_row(text: &str) -> bool {
    let count = words(text).flat_map(str::chars).count();
    let strays = words(text).flat_map(str::chars).filter(|&c| !is_mark(c)).count();
    if strays > usize::from(count > 3) + count / 20 || is_like_a_formula(text) {
        return false;
    }
    let has_blanks = words(text).any(|word| !is_number(word) && word.contains(is_mark));
    if text.contains('|') || has_blanks {
        return count - strays >= 2 || text.matches('|').count() > 2;
    }
    let has_zero = words(text).any(|word| word == "0");
    let is_digits = words(text).all(|word| word.len() == 1 || (word == "-1" && !has_zero));
    let is_one_word = words(text).count() == 1;
    let is_spreadsheet = is_digits && matches!(text.split(SEPARATORS).count(), 4 | 9);
    is_spreadsheet || (is_digits || is_one_word) && matches!(count, 4 | 9 | 12..=20 | 70..=90)
}

/// As in `2*x1`, `x1 + x2` or `5x8`.
fn is_like_a_formula(text: &str) -> bool {
    let has_variable = text.split('x').skip(1).any(|rest| rest.starts_with(cells::is_clue));
    let is_size = matches!(text.trim().as_bytes(), [b'1'..=b'9', b'x', b'1'..=b'9']);
    is_size
        || text.contains(['+', '=', '<', '>', '&', '^'])
        || (has_variable && text.contains(['*', '-', '|']))
}

fn is_number(word: &str) -> bool {
    let unsigned = word.strip_prefix('-').unwrap_or(word).trim_end_matches("e+00");
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    !whole.is_empty() && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
}
