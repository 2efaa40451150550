//! A matrix in brackets: nested lists, NumPy's `print` and `repr`, or MATLAB's `[1 2; 3 4]`.

use super::rows::{Cell, Row, Rows};
use crate::TextError;
use crate::model::files::keywords::joined;
use crate::scan::{Line, SNIFFED_LINES, is_space};
use crate::text::quote;

/// Calls that leave a matrix as it is.
const WRAPPERS: [&str; 5] = ["array", "asarray", "matrix", "tensor", "Matrix"];

/// Whether a list opens near the top. A label such as `x[0]` opens none.
pub(super) fn are_used<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.take(SNIFFED_LINES).any(|line| opens_a_list(&line))
}

fn opens_a_list(line: &Line) -> bool {
    let before = line.text.split_once('[').map(|(before, _)| before.trim_end());
    before.is_some_and(|before| before.is_empty() || before.ends_with(['=', '(', ':']))
}

pub(super) fn rows<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Row>, TextError> {
    let text = joined(lines.skip_while(|line| line.is_title() && !opens_a_list(line)));
    let (before, rest) = text.split_once('[').unwrap_or((&text, ""));
    let mut line = before.matches('\n').count() + 1;
    if !is_plain_opening(before) {
        return Err(not_plain(line, before));
    }
    let Some((inside, after)) = rest.rsplit_once(']') else {
        return Err(TextError::at(line, "this bracket is never closed."));
    };
    if !is_plain_ending(after) {
        return Err(not_plain(text.lines().count(), after));
    }
    // NumPy wraps a long row, so where rows have brackets, only those end them.
    let row_ends: &[char] = if inside.contains(']') { &[']'] } else { &[';', '\n'] };
    let is_gap = |c: char| is_space(c) || ",;[]".contains(c);
    let mut rows = Rows::default();
    for row in inside.split_inclusive(row_ends) {
        let content = row.trim_start_matches(is_gap);
        line += row[..row.len() - content.len()].matches('\n').count();
        if !content.is_empty() {
            rows.add(line, content.split(is_gap).filter(|word| !word.is_empty()).map(Cell::of))?;
        }
        line += content.matches('\n').count();
    }
    Ok(rows.all)
}

/// Such as `Q = np.array(`, but no factor or function that would change the weights.
fn is_plain_opening(before: &str) -> bool {
    let call = before.split_once(['=', ':']).map_or(before, |(_, call)| call).trim();
    let function = call.strip_suffix('(').and_then(|name| name.rsplit('.').next());
    let is_name = |c: char| c.is_alphabetic() || "._(".contains(c);
    call.is_empty()
        || (call.chars().all(is_name) && function.is_some_and(|it| WRAPPERS.contains(&it)))
}

/// Such as `, dtype=float32)` or `;`.
fn is_plain_ending(after: &str) -> bool {
    let is_closing = |c: char| is_space(c) || ",;)}".contains(c);
    let rest = after.split(['#', '%']).next().unwrap_or(after).trim_matches(is_closing);
    let is_option = rest.starts_with("dtype") || rest.starts_with("shape");
    rest.is_empty() || (is_option && !rest.contains(['\n', '*', '/', '+', '-']))
}

fn not_plain(line: usize, text: &str) -> TextError {
    let cause = format!(
        "{} is not part of a plain matrix. If this is a program, paste what it prints.",
        quote(text.trim_start_matches([')', ';']).trim().lines().next().unwrap_or(text))
    );
    TextError::at(line, cause)
}
