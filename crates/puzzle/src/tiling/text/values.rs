//! The small parts of a line: its wrapping, comment, key and value.

use crate::text::{SEPARATORS, quote};
use crate::tiling::{Cell, MAX_COPIES, MAX_SIDE};

/// The line without the padding and quotes that a spreadsheet adds.
pub(super) fn unwrapped(line: &str) -> &str {
    line.trim_matches(|c| SEPARATORS.contains(&c) || " \"'".contains(c))
}

/// What precedes a colon, in lower case.
pub(super) fn key_of(line: &str) -> Option<String> {
    unwrapped(line).split_once(':').map(|(key, _)| key.trim().to_ascii_lowercase())
}

/// A `#` is also a cell, so it starts a comment only before a word.
pub(super) fn is_comment(line: &str) -> bool {
    let line = unwrapped(line);
    let words = line.strip_prefix('#').filter(|rest| !rest.contains('#'));
    let has_word = |rest: &str| rest.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    line.starts_with("//") || line.starts_with("```") || words.is_some_and(has_word)
}

pub(super) fn without_comment(text: &str) -> &str {
    let slashes = [" //", "\t//"].iter().filter_map(|mark| text.find(mark)).min();
    let text = &text[..slashes.unwrap_or(text.len())];
    let is_apart = |&start: &usize| text[..start].ends_with([' ', '\t']);
    let start = text.rfind('#').filter(is_apart).filter(|&start| is_comment(&text[start..]));
    &text[..start.unwrap_or(text.len())]
}

/// Splits `L4 x2` into the name and the number of copies.
pub(super) fn counted(entry: &str) -> Result<(&str, u32), String> {
    match entry.rsplit_once(['x', 'X']).map(|(name, count)| (name.trim_end(), count.trim())) {
        Some((name, count))
            if !name.is_empty()
                && !count.is_empty()
                && count.bytes().all(|b| b.is_ascii_digit()) =>
        {
            Ok((name, copies(count)?))
        }
        _ => Ok((entry, 1)),
    }
}

pub(super) fn copies(digits: &str) -> Result<u32, String> {
    let too_many = |_| format!("{} is past the limit of {MAX_COPIES} copies.", quote(digits));
    digits.parse().map_err(too_many)
}

pub(super) fn size(value: &str) -> Result<[usize; 2], String> {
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

pub(super) fn cells(value: &str) -> Result<Vec<Cell>, String> {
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

pub(super) fn set_switch(switch: &mut Option<bool>, value: &str) -> Result<(), String> {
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
