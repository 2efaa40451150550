//! The rows of a drawn board or piece, and what their spaces mean.

use super::values::without_comment;
use crate::TextError;
use crate::text::{SEPARATORS, quote};
use crate::tiling::{Board, Cell, MAX_PIECE_CELLS, MAX_SIDE, Shape};

/// One line of a drawing, with a character for each column. It ends in no space.
#[derive(Clone)]
pub(super) struct Row {
    pub line: usize,
    pub marks: Vec<char>,
}

fn is_cell(mark: char) -> bool {
    mark.is_ascii_alphabetic() || "#1*@■█▓".contains(mark)
}

fn is_hole(mark: char) -> bool {
    ".0_-□".contains(mark)
}

impl Row {
    /// A list of lists or of strings, as Python or JSON writes it, may have several rows on a line.
    pub fn all_of(line: usize, text: &str) -> Option<Vec<Self>> {
        let whole = Self::of(line, text)?;
        let is_filled = |part: &&str| part.contains(|mark| is_cell(mark) || is_hole(mark));
        let lists: Vec<&str> = text.split(['[', ']']).filter(is_filled).collect();
        let strings: Vec<&str> = text.split(['"', '\'']).filter(is_filled).collect();
        let has_long_strings = text.contains('[') && strings.iter().all(|row| row.len() > 1);
        let rows = if lists.len() < 2 && has_long_strings { strings } else { lists };
        if rows.len() < 2 {
            return Some(vec![whole]);
        }
        rows.iter().map(|row| Self::of(line, row)).collect()
    }

    /// Gives nothing for a line that is not drawn, such as one with a word.
    pub fn of(line: usize, text: &str) -> Option<Self> {
        let text = without_comment(text);
        let is_listed = text.contains('[');
        let text = if is_listed { text.trim_end_matches([',', ' ']) } else { text };
        let text = text.replace(['[', ']'], " ");
        let is_quote = |c| matches!(c, '"' | '\'');
        let inside = |field: &str| {
            let field = if field.contains(is_quote) { field.trim() } else { field };
            field.replace(is_quote, "")
        };
        let fields: Vec<String> = text.split(SEPARATORS).map(inside).collect();
        let is_table = fields.len() > 1 && fields.iter().all(|it| it.trim().chars().count() <= 1);
        let marks: Vec<char> = if is_table {
            fields.iter().map(|field| field.trim().chars().next().unwrap_or('.')).collect()
        } else {
            fields.concat().trim_end().chars().collect()
        };
        // Shapes side by side may differ in their marks, but those that touch would be a word.
        let differ = |a: char, b: char| is_cell(a) && is_cell(b) && !a.eq_ignore_ascii_case(&b);
        let has_unlike_neighbours = marks.windows(2).any(|pair| differ(pair[0], pair[1]));
        // A row such as `XOX` is no word either, and gets its own error.
        let others = || marks.iter().filter(|&&mark| differ(mark, 'X') && mark != '#');
        let first_other = others().next();
        let has_one_other = others().all(|mark| Some(mark) == first_other);
        let is_word = has_unlike_neighbours && !has_one_other;
        let is_drawn = marks.iter().all(|&mark| mark == ' ' || is_cell(mark) || is_hole(mark));
        (is_drawn && !is_word).then_some(Self { line, marks })
    }

    /// Each cell's column and mark.
    pub fn cells(&self) -> impl Iterator<Item = (usize, char)> {
        self.marks.iter().copied().enumerate().filter(|&(_, mark)| is_cell(mark))
    }

    /// The marks of the holes, other than spaces.
    pub fn holes(&self) -> impl Iterator<Item = char> {
        self.marks.iter().copied().filter(|&mark| is_hole(mark))
    }

    pub fn is_blank(&self) -> bool {
        self.marks.is_empty()
    }

    pub fn has_one_mark(&self) -> bool {
        let first = self.cells().next().map(|(_, mark)| mark);
        self.cells().all(|(_, mark)| Some(mark) == first)
    }

    /// A line of dashes or underscores, which may be a rule or a row of holes.
    pub fn is_stroke(&self) -> bool {
        self.cells().next().is_none() && self.holes().any(|mark| matches!(mark, '-' | '_'))
    }

    fn columns_used(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&column| self.marks[column] != ' ')
    }

    fn without_spaces(&self) -> Self {
        Self {
            line: self.line,
            marks: self.marks.iter().copied().filter(|&it| it != ' ').collect(),
        }
    }
}

/// The rows without their common indentation, and without the spaces that only set cells apart.
pub(super) fn squeezed(rows: &[Row]) -> Vec<Row> {
    let columns = || rows.iter().flat_map(Row::columns_used);
    let left = columns().min().unwrap_or(0);
    let offsets = columns().map(|column| (column - left) as i64);
    let pitch = offsets.fold(0, crate::sum::common_factor).max(1) as usize;
    let squeeze = |row: &Row| {
        let marks = row.marks.iter().copied().skip(left).step_by(pitch).collect();
        Row { line: row.line, marks }
    };
    rows.iter().map(squeeze).collect()
}

fn is_even(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.marks.len() == rows[0].marks.len())
}

/// One board or piece, with a mark or a space for each square.
pub(super) struct Drawing {
    rows: Vec<Row>,
}

impl Drawing {
    /// A space is a hole, unless the rows make a rectangle without spaces and have no need of them:
    /// they mark their holes in another way, or put a space between all cells.
    pub fn of(rows: &[Row]) -> Result<Self, TextError> {
        let mut cells = rows.iter().flat_map(|row| row.cells().map(|(_, mark)| (row.line, mark)));
        if let Some((_, first)) = cells.next()
            && let Some((line, other)) = cells.find(|(_, mark)| !mark.eq_ignore_ascii_case(&first))
        {
            let [first, other] = [first, other].map(|mark| quote(&mark.to_string()));
            let cause = format!(
                "this drawing has both {first} and {other}. Draw every cell alike, and write . \
                 for a hole."
            );
            return Err(TextError::at(line, cause));
        }
        let bare: Vec<Row> = rows.iter().map(Row::without_spaces).collect();
        let placed = squeezed(rows);
        let has_holes = rows.iter().any(|row| row.holes().next().is_some());
        let is_spaced = |row: &Row| {
            let first = row.columns_used().next().unwrap_or(0);
            row.columns_used().eq((first..row.marks.len()).step_by(2))
        };
        let is_out_of_step = rows.iter().all(is_spaced) && placed.iter().all(is_spaced);
        let is_wide = bare.iter().all(|row| row.marks.len() > 1);
        let is_padded = has_holes || (is_out_of_step && is_wide);
        Ok(Self { rows: if is_padded && is_even(&bare) { bare } else { placed } })
    }

    fn width(&self) -> usize {
        self.rows.iter().map(|row| row.marks.len()).max().unwrap_or(0)
    }

    pub fn board(&self) -> Result<Board, TextError> {
        let mark = |[r, c]: Cell| self.rows[usize::from(r)].marks.get(usize::from(c)).copied();
        let line = self.rows.first().map(|row| row.line);
        Board::new(self.rows.len(), self.width(), |cell| mark(cell).is_some_and(is_cell))
            .map_err(|error| TextError { line, ..error })
    }

    /// Where holes have a mark, a short row is likely to be a slip.
    pub fn short_row(&self) -> Option<TextError> {
        let wanted = self.rows.first()?.marks.len();
        let row = self.rows.iter().find(|row| row.marks.len() != wanted)?;
        let found = row.marks.len();
        let cause = format!(
            "this row has {found} squares, but the first has {wanted}. Write . for a hole."
        );
        let has_holes = self.rows.iter().any(|row| row.holes().next().is_some());
        has_holes.then(|| TextError::at(row.line, cause))
    }

    pub fn has_unmarked_holes(&self) -> bool {
        !is_even(&self.rows) || self.rows.iter().any(|row| row.marks.contains(&' '))
    }

    pub fn shape(&self) -> Result<Shape, String> {
        let rows = self.rows.iter().enumerate();
        let squares = rows.flat_map(|(at, row)| row.cells().map(move |(column, _)| [at, column]));
        shape_of(&squares.collect::<Vec<_>>())
    }
}

/// The shape of some squares of a drawing, as `[row, column]`.
pub(super) fn shape_of(squares: &[[usize; 2]]) -> Result<Shape, String> {
    let size = squares.len();
    if size > MAX_PIECE_CELLS {
        return Err(format!("this piece has {size} squares; the limit is 1 to {MAX_PIECE_CELLS}."));
    }
    let corner = [0, 1].map(|axis| squares.iter().map(|it| it[axis]).min().unwrap_or(0));
    let offset = |square: &[usize; 2]| [0, 1].map(|axis| square[axis] - corner[axis]);
    if squares.iter().flat_map(offset).any(|offset| offset >= MAX_SIDE) {
        return Err(format!("a piece's drawing has a limit of {MAX_SIDE} squares a side."));
    }
    Ok(Shape::new(squares.iter().map(|square| offset(square).map(|offset| offset as u8))))
}
