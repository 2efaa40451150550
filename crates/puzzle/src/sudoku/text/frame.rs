//! Reads a grid whose blanks are only spaces, so that a clue's place in the frame gives its cell.

use super::cells::{EMPTY, Row, is_clue};
use super::lines::{Line, Lines, Role};
use crate::TextError;

/// How the bars divide a row.
struct Layout {
    side: usize,
    cells_in_a_box: usize,
    has_outer_bars: bool,
}

const LAYOUTS: [Layout; 8] = [
    Layout { side: 9, cells_in_a_box: 1, has_outer_bars: true },
    Layout { side: 9, cells_in_a_box: 1, has_outer_bars: false },
    Layout { side: 9, cells_in_a_box: 3, has_outer_bars: true },
    Layout { side: 4, cells_in_a_box: 1, has_outer_bars: true },
    Layout { side: 4, cells_in_a_box: 2, has_outer_bars: true },
    Layout { side: 4, cells_in_a_box: 1, has_outer_bars: false },
    Layout { side: 2, cells_in_a_box: 1, has_outer_bars: true },
    Layout { side: 2, cells_in_a_box: 1, has_outer_bars: false },
];

/// Gives nothing if the blanks have a mark, or if nothing suggests that spaces stand for them.
pub(super) fn rows(lines: &Lines) -> Option<Result<Vec<Row>, TextError>> {
    let with_cells = || lines.all.iter().filter(|line| !line.parts().is_empty());
    let is_bare = |line: &Line| line.text.chars().all(|c| is_clue(c) || " |".contains(c));
    let first = with_cells().next()?;
    if !with_cells().all(is_bare) {
        return None;
    }
    let fault = || {
        let cause = "spaces seem to stand for blanks here, but they do not make a whole grid. \
                     Write a dot for each blank.";
        TextError::at(first.number, cause)
    };
    if !with_cells().all(|line| line.text.contains('|')) {
        return is_scattered(lines).then(|| Err(fault()));
    }
    let frames = lines.all.split(|line| matches!(line.role, Role::Title | Role::Nothing));
    let frames = frames.filter(|frame| frame.iter().any(|line| !line.parts().is_empty()));
    let read = |frame| LAYOUTS.iter().find_map(|layout| layout.frame(frame));
    let grids: Option<Vec<Vec<Row>>> = frames.map(read).collect();
    Some(grids.map(|grids| grids.concat()).ok_or_else(fault))
}

/// Whether the clues stand apart, with an empty box among them or with no frame at all.
pub(super) fn has_gap(lines: &Lines) -> bool {
    let has_empty_box = |text: &str| {
        let mut boxes = text.trim().trim_matches('|').split('|');
        text.contains(is_clue) && boxes.any(|inside| inside.len() > 1 && inside.trim().is_empty())
    };
    lines.cell_texts().any(has_empty_box) || is_scattered(lines)
}

/// One clue on each of four lines, in different columns.
fn is_scattered(lines: &Lines) -> bool {
    let is_lone = |text: &str| text.matches(is_clue).count() == 1;
    let column = |text: &str| text.find(is_clue);
    let first_column = lines.cell_texts().next().and_then(column);
    lines.cell_texts().count() == 4
        && lines.cell_texts().all(is_lone)
        && lines.cell_texts().any(|text| column(text) != first_column)
}

impl Layout {
    fn frame(&self, lines: &[Line]) -> Option<Vec<Row>> {
        let mut bands: Vec<Vec<Row>> = Vec::new();
        for band in lines.split(|line| line.role == Role::Ruled).filter(|band| !band.is_empty()) {
            let row = |line: &Line| Some(Row { line: line.number, marks: self.row(line.text)? });
            bands.push(band.iter().map(row).collect::<Option<_>>()?);
        }
        let all = bands.concat();
        if all.len() == self.side {
            return Some(all);
        }
        // A Markdown table starts with a heading, which is left empty.
        if all.len() == self.side + 1 && bands[0].len() == 1 && all[0].is_empty_of_marks() {
            return Some(all[1..].to_vec());
        }
        // Tall boxes have empty lines above and below their digits.
        let middle = |band: &Vec<Row>| {
            let mut filled = band.iter().filter(|row| !row.is_empty_of_marks());
            let row = filled.next().unwrap_or(&band[0]);
            filled.next().is_none().then(|| row.clone())
        };
        (bands.len() == self.side).then(|| bands.iter().map(middle).collect())?
    }

    fn row(&self, text: &str) -> Option<Vec<char>> {
        let text = text.replace("||", "|");
        let inside = if self.has_outer_bars {
            text.trim().strip_prefix('|')?.strip_suffix('|')?
        } else {
            &text
        };
        let boxes: Option<Vec<Vec<char>>> = inside.split('|').map(|it| self.cells(it)).collect();
        Some(boxes?.concat()).filter(|marks| marks.len() == self.side)
    }

    /// The cells between two bars. They are evenly spaced and centred, so no clue lies between them.
    fn cells(&self, inside: &str) -> Option<Vec<char>> {
        let count = self.cells_in_a_box;
        let clues = inside.matches(is_clue).count();
        if count == 1 {
            return (clues <= 1).then(|| vec![inside.chars().find(|&c| c != ' ').unwrap_or(EMPTY)]);
        }
        (1..=4).rev().find_map(|pitch| {
            let margins = inside.len().checked_sub((count - 1) * pitch + 1)?;
            let cells = inside.chars().skip(margins / 2).step_by(pitch).take(count);
            let marks: Vec<char> = cells.collect();
            let holds_all = marks.iter().filter(|&&mark| is_clue(mark)).count() == clues;
            // The margins must tell the pitch: `|12|`, `|1 2|`, `| 1 2 |`, `| 1  2 |` and so on.
            let is_usual = matches!((pitch, margins), (1, 0) | (2, 0 | 2) | (3 | 4, 2));
            (is_usual && holds_all).then_some(marks)
        })
    }
}
