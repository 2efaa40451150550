//! Reads tiling text.

use super::shape::SETS;
use super::{Board, CATALOGUE, Cell, MAX_KINDS, MAX_SIDE, Piece, Placement, Shape, Tiling};
use crate::TextError;
use crate::text::{SEPARATORS, normalise, quote};

const MAX_PUZZLES: usize = 100;
const KEYS: &str = "board:, pieces:, piece NAME:, pin NAME:, flips: or rotations:";

#[derive(Default)]
struct Draft {
    size: Option<(usize, [usize; 2])>,
    drawing: Vec<(usize, Vec<bool>)>,
    pieces: Vec<Piece>,
    pieces_before_board: usize,
    flips: Option<bool>,
    rotations: Option<bool>,
    pins: Vec<(usize, String, Vec<Cell>)>,
}

pub(super) fn looks_like(text: &str) -> bool {
    let Ok(text) = normalise(text) else { return false };
    let has_key = |line: &str| {
        let key = unwrapped(line).split_once(':').map(|(key, _)| key.trim().to_ascii_lowercase());
        key.is_some_and(|key| key == "board" || key.starts_with("piece"))
    };
    let is_drawn = |line: &str| line.contains('#') && drawn_row(line).is_some();
    text.lines().any(has_key)
        || (text.lines().any(is_drawn) && !text.contains(|c: char| c.is_ascii_digit()))
}

pub(super) fn parse_all(text: &str) -> Result<Vec<Tiling>, TextError> {
    let mut drafts = Vec::new();
    let mut draft = Draft::default();
    for (line, content) in (1..).zip(normalise(text)?.lines()) {
        if draft.is_whole() && starts_board(content) {
            if drafts.len() + 1 == MAX_PUZZLES {
                return Err(TextError::at(
                    line,
                    format!("the limit is {MAX_PUZZLES} tilings a text."),
                ));
            }
            drafts.push(std::mem::take(&mut draft));
        }
        draft.read(line, content).map_err(|cause| TextError::at(line, cause))?;
    }
    drafts.into_iter().chain([draft]).map(Draft::finish).collect()
}

fn starts_board(line: &str) -> bool {
    let key = unwrapped(line).split_once(':').map(|(key, _)| key.trim());
    key.is_some_and(|key| key.eq_ignore_ascii_case("board"))
        || (line.contains(['#', '.']) && drawn_row(line).is_some())
}

/// The line without the padding and quotes that a spreadsheet adds.
fn unwrapped(line: &str) -> &str {
    line.trim_matches(|c| SEPARATORS.contains(&c) || " \"'".contains(c))
}

fn drawn_row(line: &str) -> Option<Vec<bool>> {
    let listed = line.contains('[');
    let line = if listed { line.trim_end_matches([',', ' ']) } else { line };
    let bare = line.replace([' ', '"', '\'', '[', ']'], "");
    let fields: Vec<&str> = bare.split(SEPARATORS).collect();
    if !fields.iter().all(|field| field.chars().all(|c| c == '#' || c == '.')) {
        return None;
    }
    Some(if fields.len() > 1 && fields.iter().all(|field| field.len() <= 1) {
        fields.iter().map(|&field| field == "#").collect()
    } else {
        fields.concat().chars().map(|c| c == '#').collect()
    })
}

fn is_comment(line: &str) -> bool {
    let words = line.strip_prefix('#').filter(|rest| !rest.contains('#'));
    let has_word = |rest: &str| rest.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    line.starts_with("//") || line.starts_with("```") || words.is_some_and(has_word)
}

impl Draft {
    /// Whether pieces have followed a board, so that the board can get no more rows.
    fn is_whole(&self) -> bool {
        (self.size.is_some() || !self.drawing.is_empty())
            && self.pieces.len() > self.pieces_before_board
    }

    fn read(&mut self, line: usize, raw: &str) -> Result<(), String> {
        let content = unwrapped(raw);
        if starts_board(raw) {
            self.pieces_before_board = self.pieces.len();
        }
        if content.is_empty() || is_comment(content) {
            return Ok(());
        }
        if let Some(row) = drawn_row(raw) {
            self.drawing.extend((!row.is_empty()).then_some((line, row)));
            return Ok(());
        }
        let Some((key, value)) = content.split_once(':') else {
            let is_first = self.size.is_none() && self.drawing.is_empty() && self.pieces.is_empty();
            return if is_first && !content.contains("##") && !content.starts_with(['#', '.']) {
                Ok(()) // a title
            } else {
                Err(format!(
                    "{} is not part of a puzzle. Draw the board with # and ., \
                     or start the line with {KEYS}",
                    quote(content)
                ))
            };
        };
        let value = unwrapped(value);
        let (word, name) = key.trim().split_once([' ', '\t']).unwrap_or((key.trim(), ""));
        match (word.to_ascii_lowercase().as_str(), name.trim()) {
            ("title", "") => {}
            ("board", "") if value.is_empty() => {}
            ("board", "") if self.size.is_some() => {
                return Err("this is a second board, but the first has no pieces.".into());
            }
            ("board", "") => self.size = Some((line, size(value)?)),
            ("pieces" | "piece", "") => self.read_list(value)?,
            ("piece", name) => self.read_drawn_piece(name, value)?,
            ("pin", name) => self.pins.push((line, name.into(), cells(value)?)),
            ("flips", "") => set_switch(&mut self.flips, value)?,
            ("rotations", "") => set_switch(&mut self.rotations, value)?,
            _ => return Err(format!("{} is not a setting. Use {KEYS}", quote(key))),
        }
        Ok(())
    }

    fn read_list(&mut self, list: &str) -> Result<(), String> {
        let list = list.replace("\tx", " x");
        for entry in list.split(SEPARATORS).map(unwrapped).filter(|entry| !entry.is_empty()) {
            let (name, copies) = counted(entry)?;
            let name = name.replace([' ', '\t'], "");
            let is = |known: &str| known.eq_ignore_ascii_case(&name);
            let single = CATALOGUE.iter().position(|(known, _)| is(known)).map(|i| i..i + 1);
            let set = SETS.into_iter().find(|(known, _)| is(known)).map(|(_, range)| range);
            let positions = single.or(set).ok_or_else(|| {
                format!(
                    "{} is not a known piece. Separate pieces with commas, and name each by \
                     letter and size (L4, F5) or as a set (tetrominoes, pentominoes).",
                    quote(entry)
                )
            })?;
            positions.filter_map(|i| Piece::listed(i, copies)).try_for_each(|p| self.add(p))?;
        }
        Ok(())
    }

    fn read_drawn_piece(&mut self, label: &str, drawing: &str) -> Result<(), String> {
        let drawing = drawing.replace([' ', '\t'], "");
        if !drawing.chars().all(|c| "#./".contains(c)) {
            return Err("draw a piece with # and ., and / between its rows, such as ##./.##".into());
        }
        if drawing.split('/').count() > MAX_SIDE || drawing.split('/').any(|r| r.len() > MAX_SIDE) {
            return Err(format!("a piece's drawing has a limit of {MAX_SIDE} squares a side."));
        }
        let (name, copies) = match counted(label)? {
            // "Box2" is a name, not two of "Bo".
            (name, copies) if label[name.len()..].starts_with([' ', '\t']) => (name, copies),
            _ => (label, 1),
        };
        self.add(Piece { name: name.into(), shape: Shape::from_drawing(&drawing), copies })
    }

    fn add(&mut self, piece: Piece) -> Result<(), String> {
        piece.check()?;
        let is_full = self.pieces.len() == MAX_KINDS;
        match self.pieces.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&piece.name)) {
            Some(known) if known.shape == piece.shape => {
                known.copies += piece.copies;
                return known.check();
            }
            Some(_) => return Err(format!("{} already names another shape.", quote(&piece.name))),
            None if is_full => return Err(format!("the limit is {MAX_KINDS} kinds of piece.")),
            None => self.pieces.push(piece),
        }
        Ok(())
    }

    fn board(&self) -> Result<Board, TextError> {
        let on_line = |line| move |error: TextError| TextError::at(line, error.cause);
        match (self.size, self.drawing.first()) {
            (Some(_), Some(&(line, _))) => {
                Err(TextError::at(line, "give the board as a size or as a drawing, not both."))
            }
            (Some((line, [rows, columns])), None) => {
                Board::new(rows, columns, |_| true).map_err(on_line(line))
            }
            (None, Some((first_line, first))) => {
                if let Some((line, row)) = self.drawing.iter().find(|(_, r)| r.len() != first.len())
                {
                    let found = row.len();
                    let wanted = first.len();
                    let cause = format!(
                        "this row has {found} squares, but the first has {wanted}. \
                         Write . for a hole."
                    );
                    return Err(TextError::at(*line, cause));
                }
                let is_open = |[r, c]: Cell| self.drawing[usize::from(r)].1[usize::from(c)];
                Board::new(self.drawing.len(), first.len(), is_open).map_err(on_line(*first_line))
            }
            (None, None) => {
                Err(TextError::whole("There is no board. Add a line such as “board: 5x8”."))
            }
        }
    }

    fn finish(self) -> Result<Tiling, TextError> {
        let board = self.board()?;
        if self.pieces.is_empty() {
            let line = self.drawing.last().map(|row| row.0).or(self.size.map(|size| size.0));
            let cause = "this board has no pieces. Add a line such as “pieces: L4 x2” below it.";
            return Err(TextError { line, cause: cause.into() });
        }
        let flips = self.flips.unwrap_or(true);
        let rotations = self.rotations.unwrap_or(true);
        let mut tiling = Tiling { board, pieces: self.pieces, flips, rotations, pins: Vec::new() };
        for (line, name, cells) in self.pins {
            let piece = tiling.pieces.iter().position(|p| p.name.eq_ignore_ascii_case(&name));
            let pin =
                piece.map(|piece| Placement { piece, cells }).filter(|pin| tiling.allows(pin));
            let cause = || format!("no piece {} can lie on these cells.", quote(&name));
            tiling.pins.push(pin.ok_or_else(|| TextError::at(line, cause()))?);
        }
        tiling.check()?;
        Ok(tiling)
    }
}

/// Splits `L4 x2` into the name and the number of copies.
fn counted(entry: &str) -> Result<(&str, u32), String> {
    match entry.rsplit_once(['x', 'X']).map(|(name, count)| (name.trim_end(), count.trim())) {
        Some((name, count))
            if !name.is_empty()
                && !count.is_empty()
                && count.bytes().all(|b| b.is_ascii_digit()) =>
        {
            let too_many =
                |_| format!("{} is past the limit of {} copies.", quote(count), super::MAX_COPIES);
            Ok((name, count.parse().map_err(too_many)?))
        }
        _ => Ok((entry, 1)),
    }
}

fn size(value: &str) -> Result<[usize; 2], String> {
    let sides = value.split_once(['x', 'X']);
    sides.and_then(|(r, c)| Some([r.trim().parse().ok()?, c.trim().parse().ok()?])).ok_or_else(
        || {
            format!(
                "{} is not a size. Write ROWSxCOLUMNS, up to a limit of {MAX_SIDE} each.",
                quote(value)
            )
        },
    )
}

fn cells(value: &str) -> Result<Vec<Cell>, String> {
    let cell = |name: &str| {
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        Some([row.parse::<u8>().ok()?.checked_sub(1)?, column.parse::<u8>().ok()?.checked_sub(1)?])
    };
    let names = value.to_ascii_lowercase().replace(',', " ");
    let cells: Option<Vec<Cell>> = names.split_whitespace().map(cell).collect();
    let mut cells = cells.ok_or("list a pin's cells as r1c1 r1c2 and so on.")?;
    tiny_sort::stable::sort(&mut cells);
    Ok(cells)
}

fn set_switch(switch: &mut Option<bool>, value: &str) -> Result<(), String> {
    let on = match value.to_ascii_lowercase().as_str() {
        "yes" | "true" | "on" => true,
        "no" | "false" | "off" => false,
        _ => return Err(format!("{} must be yes or no.", quote(value))),
    };
    match switch.replace(on) {
        Some(earlier) if earlier != on => Err("an earlier line says the opposite.".into()),
        _ => Ok(()),
    }
}
