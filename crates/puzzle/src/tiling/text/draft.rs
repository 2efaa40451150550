//! Gathers the lines of one tiling, and then makes it.

use super::drawing::{Drawing, Row};
use super::group::{Group, Heading, nameless};
use super::picture;
use super::pieces::{self, Entry};
use super::values::{self, is_comment, key_of, unwrapped, without_comment};
use crate::TextError;
use crate::text::quote;
use crate::tiling::{Board, Cell, Placement, Tiling};

const KEYS: &str = "board:, pieces:, piece NAME:, pin NAME:, flips: or rotations:";

#[derive(Default)]
pub(super) struct Draft {
    size: Option<Size>,
    /// The rows that are under no heading for pieces.
    rows: Vec<Row>,
    /// Whether one of them is more than a stroke.
    is_board_drawn: bool,
    groups: Vec<Group>,
    groups_before_board: usize,
    /// Whether the last group still takes rows.
    is_drawing_pieces: bool,
    flips: Option<bool>,
    rotations: Option<bool>,
    pins: Vec<Pin>,
}

#[derive(Clone, Copy)]
struct Size {
    line: usize,
    sides: [usize; 2],
}

struct Pin {
    line: usize,
    name: String,
    cells: Vec<Cell>,
}

impl Draft {
    /// Whether this line starts another board, after pieces have followed the first.
    pub fn is_ended_by(&self, line: &str) -> bool {
        let has_board = self.size.is_some() || self.is_board_drawn;
        let is_row = || Row::of(0, line).is_some_and(|row| !row.is_blank() && !row.is_stroke());
        let is_whole = has_board && self.groups.len() > self.groups_before_board;
        is_whole
            && !unwrapped(line).is_empty()
            && (key_of(line).is_some_and(|key| key == "board")
                || (!self.is_drawing_pieces && !is_comment(line) && is_row()))
    }

    pub fn read(&mut self, line: usize, raw: &str) -> Result<(), String> {
        let content = unwrapped(raw);
        if is_comment(content) {
            return Ok(());
        }
        let last = self.groups.last().filter(|_| self.is_drawing_pieces);
        if content.is_empty() {
            let is_done = |it: &Group| matches!(it.heading, Heading::One(_)) && !it.rows.is_empty();
            self.is_drawing_pieces &= !last.is_some_and(is_done);
        } else if let Some(rows) = Row::all_of(line, raw) {
            rows.into_iter().for_each(|row| self.add_row(row));
        } else if let Some((key, value)) = content.split_once(':') {
            self.is_drawing_pieces = false;
            self.read_setting(line, key, unwrapped(without_comment(value)))?;
        } else if last.is_some_and(|group| matches!(group.heading, Heading::Several)) {
            self.add_group(line, Heading::List(without_comment(content).into()));
            self.add_group(line, Heading::Several);
        } else if !self.takes_as_title(content) {
            return Err(format!(
                "{} is not part of a puzzle. Draw the board with # and ., or start the line with \
                 {KEYS}",
                quote(content)
            ));
        }
        Ok(())
    }

    /// Words may precede the puzzle, and so may a rule or a letter that only looked like a row.
    fn takes_as_title(&mut self, content: &str) -> bool {
        let is_slight =
            |row: &Row| row.cells().all(|(_, mark)| mark != '#') && self.rows.len() == 1;
        let is_first = self.size.is_none() && self.groups.is_empty();
        let is_title = is_first
            && (self.rows.iter().all(Row::is_stroke) || self.rows.iter().all(is_slight))
            && !content.contains("##")
            && !content.starts_with(['#', '.'])
            && !self.rows.iter().any(|row| row.cells().any(|(_, mark)| content.starts_with(mark)));
        if is_title {
            self.rows.clear();
            self.is_board_drawn = false;
        }
        is_title
    }

    fn add_row(&mut self, row: Row) {
        match self.groups.last_mut() {
            _ if row.is_blank() => {}
            Some(group) if self.is_drawing_pieces => group.rows.push(row),
            _ if row.is_stroke() => self.rows.push(row),
            _ => {
                self.groups_before_board = self.groups.len();
                self.is_board_drawn = true;
                self.rows.push(row);
            }
        }
    }

    fn add_group(&mut self, line: usize, heading: Heading) {
        self.is_drawing_pieces = !matches!(heading, Heading::List(_));
        self.groups.push(Group { line, heading, rows: Vec::new() });
    }

    fn read_setting(&mut self, line: usize, key: &str, value: &str) -> Result<(), String> {
        let (word, name) = key.trim().split_once([' ', '\t']).unwrap_or((key.trim(), ""));
        match (word.to_ascii_lowercase().as_str(), name.trim()) {
            ("title", "") => {}
            ("board", "") => self.read_board(line, value)?,
            ("pieces" | "piece", "") if value.is_empty() => self.add_group(line, Heading::Several),
            ("pieces" | "piece", "") => self.add_group(line, Heading::List(value.into())),
            ("piece", label) => self.read_drawn_piece(line, label, value)?,
            ("pin", name) => {
                self.pins.push(Pin { line, name: name.into(), cells: values::cells(value)? });
            }
            ("flips", "") => values::set_switch(&mut self.flips, value)?,
            ("rotations", "") => values::set_switch(&mut self.rotations, value)?,
            _ => return Err(format!("{} is not a setting. Use {KEYS}", quote(key))),
        }
        Ok(())
    }

    fn read_board(&mut self, line: usize, value: &str) -> Result<(), String> {
        self.groups_before_board = self.groups.len();
        if value.is_empty() {
            return Ok(());
        }
        if self.size.is_some() {
            return Err("this is a second board, but the first has no pieces.".into());
        }
        self.size = Some(Size { line, sides: values::size(value)? });
        Ok(())
    }

    fn read_drawn_piece(&mut self, line: usize, label: &str, drawing: &str) -> Result<(), String> {
        self.add_group(line, Heading::One(label.into()));
        if !drawing.is_empty() {
            // Spaces round a slash are padding, and the first row cannot show a leading one.
            let rows = drawing.split('/').map(|row| Row::of(line, row.trim()));
            let rows: Option<Vec<Row>> = rows.collect();
            let advice = "draw a piece with # and ., and / between its rows, such as ##./.##";
            for row in rows.ok_or(advice)? {
                self.add_row(row);
            }
            self.is_drawing_pieces = false;
        }
        Ok(())
    }

    pub fn finish(mut self, notices: &mut Vec<String>) -> Result<Tiling, TextError> {
        let mut entries = Vec::new();
        for group in &self.groups {
            entries.extend(group.entries()?);
        }
        self.drop_strokes();
        if !entries.is_empty() {
            self.drop_titles(notices);
        }
        let board = match self.size {
            Some(size) => self.sized_board(size, &mut entries)?,
            None => self.drawn_board(&mut entries, notices)?,
        };
        if entries.is_empty() {
            let line = self.rows.last().map(|row| row.line).or(self.size.map(|size| size.line));
            let cause = "this board has no pieces. Below it, add a line such as “pieces: L4 x2”, or \
                         “pieces:” and then their drawings, with empty lines between them.";
            return Err(TextError { line, cause: cause.into() });
        }
        let flips = self.flips.unwrap_or(true);
        let rotations = self.rotations.unwrap_or(true);
        let mut tiling = Tiling { board, pieces: Vec::new(), flips, rotations, pins: Vec::new() };
        pieces::add_all(&mut tiling, &entries, notices)?;
        for Pin { line, name, cells } in self.pins {
            let piece = tiling.pieces.iter().position(|p| p.name.eq_ignore_ascii_case(&name));
            let pin =
                piece.map(|piece| Placement { piece, cells }).filter(|pin| tiling.allows(pin));
            let cause = || format!("no piece {} can lie on these cells.", quote(&name));
            tiling.pins.push(pin.ok_or_else(|| TextError::at(line, cause()))?);
        }
        tiling.check()?;
        Ok(tiling)
    }

    /// A line of dashes is a rule, unless the other rows write their holes so and are as wide.
    fn drop_strokes(&mut self) {
        let has_such_holes = |row: &&Row| row.holes().any(|mark| matches!(mark, '-' | '_'));
        let model = self.rows.iter().filter(|row| !row.is_stroke()).find(has_such_holes);
        let width = model.map(|row| row.marks.len());
        self.rows.retain(|row| !row.is_stroke() || Some(row.marks.len()) == width);
    }

    /// Before a board in `#` or a size, a line such as `A` or `***` is a title.
    fn drop_titles(&mut self, notices: &mut Vec<String>) {
        let is_plain = |row: &Row| row.marks.iter().all(|mark| "#. ".contains(*mark));
        let first_cell = self.rows.iter().find(|row| is_plain(row) && row.marks.contains(&'#'));
        let Some(start) = first_cell.map(|row| row.line).or(self.size.map(|size| size.line)) else {
            return;
        };
        let is_title = |row: &Row| row.line < start && !is_plain(row) && !row.marks.contains(&'#');
        if let Some(title) = self.rows.iter().find(|row| is_title(row)) {
            notices.push(format!("Line {} was read as a title, not as a row.", title.line));
        }
        self.rows.retain(|row| !is_title(row));
    }

    /// Beside a size, whatever is drawn is the pieces.
    fn sized_board(&self, size: Size, entries: &mut Vec<Entry>) -> Result<Board, TextError> {
        if let Some(row) = self.rows.first().filter(|_| !entries.is_empty()) {
            let cause = "give the board as a size or as a drawing, not both.";
            return Err(TextError::at(row.line, cause));
        }
        entries.extend(nameless(picture::patches(&self.rows))?);
        let [rows, columns] = size.sides;
        Board::new(rows, columns, |_| true).map_err(|error| TextError::at(size.line, error.cause))
    }

    fn drawn_board(
        &self,
        entries: &mut Vec<Entry>,
        notices: &mut Vec<String>,
    ) -> Result<Board, TextError> {
        if self.rows.is_empty() {
            return Err(TextError::whole("There is no board. Add a line such as “board: 5x8”."));
        }
        let patches = if entries.is_empty() { picture::patches(&self.rows) } else { Vec::new() };
        if patches.len() > 1 {
            let parts = picture::parts(patches)?;
            entries.extend(nameless(parts.pieces)?);
            notices.push(parts.notice);
            return Ok(parts.board);
        }
        let drawing = Drawing::of(&self.rows)?;
        let board = drawing.board()?;
        let cells = board.cells().count();
        if let Some(fault) = drawing.short_row()
            && pieces::fitting_guess(entries, cells).is_none()
        {
            return Err(fault);
        }
        if drawing.has_unmarked_holes() {
            notices.push(format!(
                "Spaces and the ends of short rows were read as holes, which leaves {cells} cells."
            ));
        }
        Ok(board)
    }
}
