//! Reads `marked: 101, 110`.

use super::{MAX_BITS, MAX_STRINGS, Marked};
use crate::text::{SEPARATORS, normalise, quote, without_comment};
use crate::{Sudoku, TextError};

/// What lists, kets and spreadsheets put round a string.
const WRAPPING: &str = " \"'[]{}()|>⟩";

enum Line<'a> {
    /// What follows `marked:`.
    Marked(&'a str),
    /// Strings alone, which carry the list on.
    Strings(&'a str),
    Words,
}

fn is_separator(c: char) -> bool {
    SEPARATORS.contains(&c) || WRAPPING.contains(c)
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let items = list.split(is_separator).filter(|item| !item.is_empty());
    items.map(|item| item.strip_prefix("0b").unwrap_or(item))
}

fn is_bits(item: &str) -> bool {
    !item.is_empty() && item.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// The lines that are no comment, title or blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, Line<'_>)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let is_key = |key: &str, name| key.trim_matches(is_separator).eq_ignore_ascii_case(name);
        let line = without_comment(line);
        let line = match line.split_once(':') {
            Some((key, list)) if is_key(key, "marked") => Line::Marked(list),
            Some((key, _)) if is_key(key, "title") => return None,
            _ if items(line).next()?.starts_with(['0', '1']) => Line::Strings(line),
            _ => Line::Words,
        };
        Some((number, line))
    })
}

pub(super) fn has_keyword(text: &str) -> bool {
    normalise(text)
        .is_ok_and(|plain| lines(&plain).any(|line| matches!(line, (_, Line::Marked(_)))))
}

/// A Sudoku may have a title such as `Marked: hard`, so the keyword alone is not enough.
pub(super) fn looks_like(text: &str) -> bool {
    let Ok(plain) = normalise(text) else { return false };
    let is_binary = |line: Line| match line {
        Line::Marked(list) | Line::Strings(list) => items(list).all(is_bits),
        Line::Words => false,
    };
    has_keyword(text)
        && (lines(&plain).all(|(_, line)| is_binary(line)) || Sudoku::parse_all(text).is_err())
}

pub(super) fn parse(text: &str) -> Result<Marked, TextError> {
    let text = normalise(text)?;
    let mut strings = Vec::new();
    let mut key_line = None;
    for (place, (number, line)) in lines(&text).enumerate() {
        let list = match line {
            Line::Marked(list) => {
                key_line.get_or_insert(number);
                list
            }
            Line::Strings(list) if key_line.is_some() => list,
            // A first line of words is a title.
            Line::Words if place == 0 => continue,
            Line::Strings(_) | Line::Words => {
                let cause = "this is not part of the puzzle. Start a comment with //.";
                return Err(TextError::at(number, cause));
            }
        };
        add(&mut strings, list).map_err(|cause| TextError::at(number, cause))?;
    }
    if strings.is_empty() {
        let cause = "no string is marked. Write one, as in “marked: 101”.".into();
        return Err(TextError { line: key_line, cause });
    }
    Ok(Marked { strings })
}

fn add(strings: &mut Vec<String>, list: &str) -> Result<(), String> {
    let count = items(list).count();
    let is_spaced_out = count > 2 || (count == 2 && !list.contains(SEPARATORS));
    if is_spaced_out && items(list).all(|item| item.len() == 1 && is_bits(item)) {
        let joined = quote(&items(list).collect::<String>());
        return Err(format!(
            "this could be the one string {joined}, or several strings of one bit. Write a \
             string with nothing between its bits."
        ));
    }
    for item in items(list) {
        if !is_bits(item) {
            return Err(format!("{} is not a string of bits. Write only 0 and 1.", quote(item)));
        }
        if item.len() > MAX_BITS {
            return Err(format!("this string has {} bits; the limit is {MAX_BITS}.", item.len()));
        }
        if let Some(first) = strings.first().filter(|first| first.len() != item.len()) {
            return Err(format!(
                "{} and {} differ in length. Write every string in full, with its leading zeros.",
                quote(first),
                quote(item)
            ));
        }
        if !strings.iter().any(|known| known == item) {
            strings.push(item.into());
        }
        if strings.len() > MAX_STRINGS {
            return Err(format!("the limit is {MAX_STRINGS} marked strings."));
        }
    }
    Ok(())
}
