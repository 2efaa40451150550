//! Tells the lines that hold cells from titles, comments and rules.

use super::cells::{Row, is_title, marks_of, words};
use super::record;
use crate::TextError;

/// Sections of a `.sdk` file that follow the puzzle and are not one.
const PROGRESS_SECTIONS: [&str; 4] = ["[State]", "[Solution]", "[PencilMarks]", "[Colours]"];

pub(super) struct Line<'a> {
    pub number: usize,
    /// Without any comment.
    pub text: &'a str,
    pub role: Role<'a>,
}

#[derive(PartialEq)]
pub(super) enum Role<'a> {
    /// Its rows of cells. Only a list of lists has several.
    Cells(Vec<&'a str>),
    /// A whole grid among other things, such as an id and a rating.
    Record,
    Ruled,
    Title,
    /// Empty, or a comment.
    Nothing,
}

pub(super) struct Lines<'a> {
    pub all: Vec<Line<'a>>,
    pub notices: Vec<String>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut lines = Self { all: Vec::new(), notices: Vec::new() };
        let mut has_puzzle_section = false;
        let mut is_progress = false;
        for (number, whole) in (1..).zip(text.lines()) {
            let is_heading = |heading: &str| whole.trim().eq_ignore_ascii_case(heading);
            if is_heading("[Puzzle]") {
                has_puzzle_section = true;
                is_progress = false;
            } else if has_puzzle_section && PROGRESS_SECTIONS.into_iter().any(is_heading) {
                is_progress = true;
                lines.notify(format!("Only the puzzle was read, not its {}.", whole.trim()));
            }
            let text = if is_progress { "" } else { without_comment(whole) };
            lines.all.push(Line { number, text, role: role_of(text) });
        }
        lines.demote_captions();
        lines
    }

    /// The first notice is enough to explain the others.
    fn notify(&mut self, notice: String) {
        if self.notices.is_empty() {
            self.notices.push(notice);
        }
    }

    /// Beside a grid that is laid out in rows, a line with words is a caption, whatever it holds.
    fn demote_captions(&mut self) {
        let is_short = |text| marks_of(text).is_ok_and(|marks| (2..=9).contains(&marks.len()));
        if self.cell_texts().filter(|text| is_short(text)).count() < 2 {
            return;
        }
        let mut first = None;
        for line in &mut self.all {
            if line.role == Role::Record && is_title(line.text) {
                line.role = Role::Title;
                first.get_or_insert(line.number);
            }
        }
        if let Some(number) = first {
            self.notify(format!("Line {number} was read as a caption, not as another puzzle."));
        }
    }

    pub fn cell_texts(&self) -> impl Iterator<Item = &'a str> {
        self.all.iter().flat_map(|line| line.parts().iter().copied())
    }

    /// The rows, with each character as a cell.
    pub fn rows(&self, dashes_are_rows: bool) -> Result<Vec<Row>, TextError> {
        let mut rows = Vec::new();
        for line in &self.all {
            let at_line = |cause| TextError::at(line.number, cause);
            let mut add = |marks| rows.push(Row { line: line.number, marks });
            match &line.role {
                Role::Cells(parts) => {
                    for part in parts {
                        add(marks_of(part).map_err(at_line)?);
                    }
                }
                Role::Record => {
                    record::puzzles_on(line.text).map_err(at_line)?.into_iter().for_each(add)
                }
                Role::Ruled if dashes_are_rows => add(dashed_row(line.text)),
                Role::Ruled | Role::Title | Role::Nothing => {}
            }
        }
        rows.retain(|row| !row.marks.is_empty());
        // Dashes alone are no puzzle, and only those as wide as a row can be one.
        let is_dashed = |row: &Row| self.all[row.line - 1].role == Role::Ruled;
        let width = rows.iter().find(|row| !is_dashed(row)).map(|row| row.marks.len());
        rows.retain(|row| !is_dashed(row) || Some(row.marks.len()) == width);
        Ok(rows)
    }
}

impl<'a> Line<'a> {
    pub fn parts(&self) -> &[&'a str] {
        match &self.role {
            Role::Cells(parts) => parts,
            _ => &[],
        }
    }
}

fn dashed_row(line: &str) -> Vec<char> {
    let is_row = |marks: &Vec<char>| marks.len() <= 9 && marks.iter().all(|&mark| mark == '-');
    marks_of(line).ok().filter(is_row).unwrap_or_default()
}

fn role_of(line: &str) -> Role<'_> {
    let listed = line.split_once('[').map(|(_, rest)| rest);
    if line.trim_matches(' ').is_empty() {
        Role::Nothing
    } else if is_ruled(line) {
        Role::Ruled
    } else if record::is_record(line) {
        Role::Record
    } else if listed.is_some_and(|rest| !is_title(rest)) {
        // Python and JSON lists: the cells follow an opening bracket, so a name may precede it.
        let lists = lists_in(line);
        if lists.is_empty() { Role::Title } else { Role::Cells(lists) }
    } else if is_title(line) {
        Role::Title
    } else {
        Role::Cells(line.split(']').take(1).collect())
    }
}

fn lists_in(line: &str) -> Vec<&str> {
    let has_name = line.contains(char::is_alphabetic);
    let mut lists = Vec::new();
    for (before, rest) in line.split('[').zip(line.split('[').skip(1)) {
        let list = rest.split(']').next().unwrap_or(rest);
        // As in `grid[0] = [1, 2]`, or in the `h q[0];` of a circuit.
        let follows_name = before.ends_with(|c: char| c.is_alphabetic() || c == ']');
        let is_subscript =
            has_name && list.parse::<u8>().is_ok() && (follows_name || list.len() == 1);
        lists.extend((!is_subscript).then(|| list.trim_end().strip_suffix(',').unwrap_or(list)));
    }
    lists
}

fn without_comment(line: &str) -> &str {
    if is_comment(line) {
        return "";
    }
    let start = ["#", "//", " %", "\t%"].iter().filter_map(|mark| line.find(mark)).min();
    let Some((before, comment)) = start.map(|start| line.split_at(start)) else { return line };
    let count = marks_of(before.trim_matches(['[', ']', ' ', ','])).map(|marks| marks.len());
    let is_comment = match count {
        _ if record::is_record(before) || before.contains('[') || is_ruled(before) => true,
        // Without words, the mark may be meant as a blank, which gets its own error.
        Ok(0 | 2 | 4 | 9) => comment.contains(char::is_alphabetic),
        Ok(count) => count > 10 || !is_title(line) && comment.contains(char::is_alphabetic),
        Err(_) => !is_title(before) && before.len() > 10,
    };
    if is_comment { before } else { line }
}

pub(in crate::sudoku) fn is_comment(line: &str) -> bool {
    crate::text::COMMENT_MARKS.iter().any(|mark| line.trim_start().starts_with(mark))
}

pub(in crate::sudoku) fn is_ruled(line: &str) -> bool {
    line.chars().all(|c| "-=+*|!.:' \t".contains(c))
        && ["--", "==", "- -", "-+", "-|"].iter().any(|stroke| line.contains(stroke))
}

/// Undoes the indenting that gives each cell of a list its own line. Later lines keep their
/// numbers.
pub(super) fn with_lists_on_one_line(text: String) -> String {
    let is_one_cell =
        |line: &str| line.trim_matches([' ', '\t', ',', '"', '\'']).len() <= "1.0".len();
    let joined = |part: &str| match part.split_once(']') {
        Some((list, rest)) if list.lines().all(is_one_cell) => {
            let line_ends = "\n".repeat(list.matches('\n').count());
            format!("{}]{line_ends}{rest}", list.replace(['\n', '\t'], ""))
        }
        _ => part.into(),
    };
    let Some((head, lists)) = text.split_once('[') else { return text };
    [head.into()].into_iter().chain(lists.split('[').map(joined)).collect::<Vec<String>>().join("[")
}

/// The rows with each number as a cell, if all are `-1` or a digit such as `3`, `3.` or `3.00e+00`.
pub(super) fn number_rows(lines: &Lines) -> Option<Vec<Row>> {
    let mark = |word: &str| {
        let (whole, zeros) = word.split_once('.').unwrap_or((word, ""));
        let is_whole = zeros.trim_end_matches("e+00").bytes().all(|byte| byte == b'0');
        match whole.as_bytes() {
            b"-1" if is_whole => Some('-'),
            &[digit @ b'0'..=b'9'] if is_whole => Some(char::from(digit)),
            _ => None,
        }
    };
    let mut rows = Vec::new();
    for line in &lines.all {
        for part in line.parts() {
            let marks = words(part).map(mark).collect::<Option<Vec<char>>>()?;
            rows.extend((!marks.is_empty()).then_some(Row { line: line.number, marks }));
        }
    }
    (!rows.is_empty()).then_some(rows)
}
