//! Draws a grid in box-drawing characters, for a terminal.

/// The joint of up to four walls. From the lowest bit of its position: up, down, left and right.
const JOINTS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub(crate) struct Square {
    /// Walls stand between squares of different regions.
    pub region: usize,
    pub symbol: char,
}

/// `square` takes a row and a column, and gives nothing for a hole.
pub(crate) fn walled(
    rows: usize,
    columns: usize,
    square: impl Fn(usize, usize) -> Option<Square>,
) -> String {
    // Shifted by one, so that the margin has positions too.
    let at = |row: usize, column: usize| {
        let is_inside = (1..=rows).contains(&row) && (1..=columns).contains(&column);
        if is_inside { square(row - 1, column - 1) } else { None }
    };
    let region = |row, column| at(row, column).map(|square| square.region);
    let mut lines = Vec::new();
    for row in 0..=rows {
        let mut walls = String::new();
        let mut symbols = String::new();
        for column in 0..=columns {
            let up = region(row, column) != region(row, column + 1);
            let down = region(row + 1, column) != region(row + 1, column + 1);
            let left = region(row, column) != region(row + 1, column);
            let right = region(row, column + 1) != region(row + 1, column + 1);
            let arms = [right, left, down, up];
            walls.push(JOINTS[arms.iter().fold(0, |joint, &arm| 2 * joint + usize::from(arm))]);
            walls += if right { "───" } else { "   " };
            let symbol = at(row + 1, column + 1).map_or(' ', |square| square.symbol);
            symbols.extend([if down { '│' } else { ' ' }, ' ', symbol, ' ']);
        }
        lines.extend([walls, symbols].map(|line| line.trim_end().to_owned()));
    }
    lines.join("\n").trim_end().trim_start_matches('\n').into()
}

/// Short items with commas between them, in lines that fit a terminal.
pub(crate) fn wrapped(items: &[String]) -> String {
    const WIDTH: usize = 76;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < WIDTH => *line += &format!(", {item}"),
            _ => lines.push(item.clone()),
        }
    }
    lines.join(",\n")
}
