//! Lifts each `{{name = value}}` out of a text, so that Markdown cannot break it up.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::{Markup, OPTIONS};
use crate::flaw::Flaw;

/// Each quote leaves one character of this private plane, which says which it was.
const PLACEHOLDERS: Range<u32> = 0xf_0000..0xf_fffe;
const MAX_QUOTE_BYTES: usize = 200;

/// What stood between the braces.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Written {
    pub line: usize,
    pub text: String,
}

pub(super) struct Lifted {
    pub text: String,
    pub quotes: Vec<Written>,
    pub flaws: Vec<Flaw>,
    /// Where each line after the first starts in `text`, also one that began inside a quote.
    line_starts: Vec<usize>,
}

impl Lifted {
    pub fn from(source: &str) -> Self {
        let source = source.replace(|symbol| position_of(symbol).is_some(), "\u{fffd}");
        let mut lifted = Self {
            text: String::new(),
            quotes: Vec::new(),
            flaws: Vec::new(),
            line_starts: Vec::new(),
        };
        let mut done = 0;
        for (event, range) in Parser::new_ext(&source, OPTIONS).into_offset_iter() {
            let keep = match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::Heading { .. }) => {
                    Self::keep
                }
                Event::InlineMath(_) | Event::DisplayMath(_) => Self::lift_in_maths,
                _ => continue,
            };
            if range.start >= done {
                lifted.lift_in_prose(&source[done..range.start]);
                keep(&mut lifted, &source[range.clone()]);
                done = range.end;
            }
        }
        lifted.lift_in_prose(&source[done..]);
        lifted
    }

    /// The line of the source, from 1, for a byte of the lifted text.
    pub fn line_at(&self, byte: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= byte)
    }

    /// Adds some of the lifted text to a list, with a place for each of its quotes.
    pub fn push_text(&self, children: &mut Vec<Markup>, text: &str) {
        for symbol in text.chars() {
            match position_of(symbol) {
                Some(position) if position < self.quotes.len() => {
                    children.push(Markup::Quote(position));
                }
                // A reference such as `&#xf0000;` can spell a placeholder that no quote left.
                Some(_) => push_symbol(children, char::REPLACEMENT_CHARACTER),
                None => push_symbol(children, symbol),
            }
        }
    }

    fn keep(&mut self, text: &str) {
        let starts = text.match_indices('\n').map(|(at, _)| self.text.len() + at + 1);
        self.line_starts.extend(starts);
        self.text += text;
    }

    fn lift_in_prose(&mut self, text: &str) {
        if let Some(at) = text.find("\\(").or_else(|| text.find("\\[")) {
            let line = self.line_at(self.text.len()) + text[..at].matches('\n').count();
            self.flaws.push(Flaw::warning(line, "If this is a formula, put it between $ and $."));
        }
        self.lift(text, false);
    }

    fn lift_in_maths(&mut self, text: &str) {
        self.lift(text, true);
    }

    fn lift(&mut self, mut rest: &str, in_maths: bool) {
        while let Some((before, opened)) = rest.split_once("{{") {
            self.keep(before);
            let line = self.line_at(self.text.len());
            let close =
                opened.as_bytes().windows(2).take(MAX_QUOTE_BYTES).position(|it| it == b"}}");
            // TeX has double braces of its own.
            let is_quote = |inside: &&str| {
                !inside.contains(['{', '\\'])
                    && (!in_maths || inside.contains(" = ") || is_word(inside))
            };
            let placeholder = PLACEHOLDERS.clone().nth(self.quotes.len()).and_then(char::from_u32);
            match close.map(|close| &opened[..close]).filter(is_quote).zip(placeholder) {
                Some((inside, placeholder)) => {
                    self.text.push(placeholder);
                    self.line_starts.extend(inside.matches('\n').map(|_| self.text.len()));
                    self.quotes.push(Written { line, text: inside.into() });
                    rest = &opened[inside.len() + 2..];
                }
                None => {
                    if !in_maths {
                        self.flaws.push(Flaw::error(line, "This “{{” is not closed by “}}”."));
                    }
                    self.keep("{");
                    rest = &rest[before.len() + 1..];
                }
            }
        }
        self.keep(rest);
    }
}

/// As a fact's name is, and a group of symbols in TeX is not.
fn is_word(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

fn position_of(symbol: char) -> Option<usize> {
    let code = u32::from(symbol);
    PLACEHOLDERS.contains(&code).then(|| (code - PLACEHOLDERS.start) as usize)
}

fn push_symbol(children: &mut Vec<Markup>, symbol: char) {
    match children.last_mut() {
        Some(Markup::Text(text)) => text.push(symbol),
        _ => children.push(Markup::Text(symbol.into())),
    }
}
