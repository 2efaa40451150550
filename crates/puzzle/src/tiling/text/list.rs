//! Reads a list of named pieces, such as `L4 x2, T4` or `F I L P N`.

use std::ops::Range;

use super::values::{copies, unwrapped};
use crate::text::{SEPARATORS, quote};
use crate::tiling::CATALOGUE;
use crate::tiling::shape::SETS;

/// One way to settle what a list leaves open. The board's area chooses among them.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// The size of an `I`, `L`, `T` or `Z` that has none.
    pub size: u8,
    /// Whether the `X5` of `U5 X5` means five copies, and not the X pentomino.
    pub x5_is_a_count: bool,
}

/// Some pieces of the catalogue.
pub(super) struct Named {
    pub positions: Range<usize>,
    pub copies: Option<u32>,
}

/// The pieces of some lists, and what had to be guessed about them.
#[derive(Default)]
pub(super) struct Listed {
    pub named: Vec<Named>,
    /// A letter could be of several sizes.
    pub has_open_size: bool,
    /// The sizes of the letters that have only one.
    pub fixed_sizes: Vec<u8>,
    pub has_open_x5: bool,
}

impl Named {
    pub fn area(&self) -> u64 {
        let size = |position: usize| CATALOGUE[position].1.matches('#').count() as u64;
        self.positions.clone().map(size).sum::<u64>() * u64::from(self.copies.unwrap_or(1))
    }
}

impl Listed {
    pub fn read(&mut self, list: &str, guess: Guess) -> Result<(), String> {
        let list = list.replace("\tx", " x");
        for entry in list.split(SEPARATORS).map(unwrapped).filter(|entry| !entry.is_empty()) {
            let words: Vec<&str> = entry.split_whitespace().collect();
            let is_digit = |c: char| c.is_ascii_digit();
            let joins_numbers =
                words.windows(2).any(|it| it[0].ends_with(is_digit) && it[1].starts_with(is_digit));
            let wrapping = ['[', ']', '"', '\''];
            let bare = words.concat().replace(wrapping, "");
            // A dash starts an item of a list in YAML or Markdown.
            if joins_numbers || !self.read_entry(bare.trim_start_matches('-'), guess)? {
                return Err(format!(
                    "{} is not a known piece. Separate pieces with commas, and name each by \
                     letter and size (L4, F5) or as a set (tetrominoes, pentominoes).",
                    quote(entry)
                ));
            }
        }
        Ok(())
    }

    /// Gives false if the entry is not made of names and counts.
    fn read_entry(&mut self, entry: &str, guess: Guess) -> Result<bool, String> {
        let (count, mut rest) = split_digits(entry);
        if !count.is_empty() {
            // As in `2 L4`, `2x L4` and `2 X5`.
            let after_sign = rest.strip_prefix(['x', 'X', '*']);
            rest = after_sign.filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or(rest);
            let Some((positions, "")) = self.name(rest, guess) else { return Ok(false) };
            self.named.push(Named { positions, copies: Some(copies(count)?) });
            return Ok(true);
        }
        while !rest.is_empty() {
            let Some((positions, after_name)) = self.name(rest, guess) else { return Ok(false) };
            let has_capitals = rest.starts_with(|c: char| c.is_ascii_uppercase());
            let mut named = Named { positions, copies: None };
            rest = after_name;
            if let Some((count, after)) = rest.strip_prefix(['x', 'X', '*']).map(split_digits) {
                // The x of `U5 x5` is set apart by its case. A set of pentominoes has its X.
                let is_set_apart = rest.starts_with('*') || (has_capitals && rest.starts_with('x'));
                let is_open = count == "5" && !is_set_apart && named.positions.len() == 1;
                self.has_open_x5 |= is_open;
                if !count.is_empty() && (!is_open || guess.x5_is_a_count) {
                    named.copies = Some(copies(count)?);
                    rest = after;
                }
            }
            self.named.push(named);
        }
        Ok(true)
    }

    /// The set or piece that a text starts with, and the rest of the text.
    fn name<'a>(&mut self, text: &'a str, guess: Guess) -> Option<(Range<usize>, &'a str)> {
        for (name, positions) in SETS {
            let stem = name.trim_end_matches("es");
            for name in [name, &format!("{stem}s")] {
                if text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)) {
                    return Some((positions, &text[name.len()..]));
                }
            }
        }
        let (letter, rest) = text.split_at_checked(1)?;
        let (digits, rest) = split_digits(rest);
        let has_letter =
            |position: &usize| CATALOGUE[*position].0[..1].eq_ignore_ascii_case(letter);
        let size_of = |position: usize| CATALOGUE[position].0.as_bytes()[1] - b'0';
        // Bare letters name the large pieces, so an O is the square of four.
        let namesakes = || (0..CATALOGUE.len()).filter(has_letter);
        let large: Vec<usize> = namesakes().filter(|&position| size_of(position) >= 4).collect();
        let size = match (digits, &large[..]) {
            ("", &[only]) => {
                self.fixed_sizes.push(size_of(only));
                size_of(only)
            }
            ("", _) => {
                self.has_open_size = true;
                guess.size
            }
            _ => digits.parse().ok()?,
        };
        let position = namesakes().find(|&position| size_of(position) == size)?;
        Some((position..position + 1, rest))
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
