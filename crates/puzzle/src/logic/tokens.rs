//! Splits a rule or an objective into names, numbers and operators.

use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::statement::{Connective, Relation};
use crate::text::quote;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Name,
    Number(f64),
    Constant(bool),
    Not,
    Connective(Connective),
    Relation(Relation),
    /// `xor` in a formula, and a power in a sum.
    Caret,
    Power,
    Plus,
    Minus,
    Times,
    Over,
    Open,
    Close,
    Comma,
}

/// A token with the text that it was read from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub token: Token,
    pub text: &'a str,
}

/// Where one spelling starts with another, the longer comes first.
const SYMBOLS: &[(Token, &[&str])] = &[
    (Token::Connective(Connective::Iff), &["<->", "<=>", "↔", "⇔"]),
    (Token::Connective(Connective::Implies), &["->", "=>", "→", "⇒"]),
    (Token::Relation(Relation::AtMost), &["<=", "≤"]),
    (Token::Relation(Relation::AtLeast), &[">=", "≥"]),
    (Token::Relation(Relation::Equal), &["==", "="]),
    (Token::Relation(Relation::Less), &["<"]),
    (Token::Relation(Relation::More), &[">"]),
    (Token::Connective(Connective::And), &["&&", "&", "∧"]),
    (Token::Connective(Connective::Or), &["||", "|", "∨"]),
    (Token::Connective(Connective::Xor), &["⊕"]),
    (Token::Not, &["!", "~", "¬"]),
    (Token::Caret, &["^"]),
    (Token::Power, &["**"]),
    (Token::Plus, &["+"]),
    (Token::Minus, &["-"]),
    (Token::Times, &["*"]),
    (Token::Over, &["/"]),
    (Token::Open, &["("]),
    (Token::Close, &[")"]),
    (Token::Comma, &[",", ";"]),
];

const KEYWORDS: &[(Token, &str)] = &[
    (Token::Not, "not"),
    (Token::Connective(Connective::And), "and"),
    (Token::Connective(Connective::Xor), "xor"),
    (Token::Connective(Connective::Or), "or"),
    (Token::Constant(true), "true"),
    (Token::Constant(false), "false"),
];

type Lexed<'a> = winnow::Result<&'a str, EmptyError>;

/// A letter, then letters and digits, then perhaps an index such as `[3]`.
fn name<'a>(input: &mut &'a str) -> Lexed<'a> {
    let first = one_of(|c: char| c.is_alphabetic() || c == '_');
    let rest = take_while(0.., |c: char| c.is_alphanumeric() || c == '_');
    (first, rest, opt(('[', digit1, ']'))).take().parse_next(input)
}

fn decimal<'a>(input: &mut &'a str) -> Lexed<'a> {
    alt(((digit1, opt(('.', digit0))).take(), ('.', digit1).take())).parse_next(input)
}

fn exponent<'a>(input: &mut &'a str) -> Lexed<'a> {
    (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1).take().parse_next(input)
}

/// `3e+4f` is a number times `f`, or `3*e + 4*f`. This settles which, given the name that would
/// follow the 3 and the text that would follow the number.
type IsVariable<'f> = &'f dyn Fn(&str, &str) -> bool;

pub(super) fn words<'a>(
    mut text: &'a str,
    is_variable: IsVariable,
) -> Result<Vec<Word<'a>>, String> {
    let mut words = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return Ok(words);
        }
        let word = first_word(text, is_variable).ok_or_else(|| misfit(text))?;
        text = &text[word.text.len()..];
        words.push(word);
    }
}

fn first_word<'a>(text: &'a str, is_variable: IsVariable) -> Option<Word<'a>> {
    if let Ok((_, text)) = name.parse_peek(text) {
        let keyword = KEYWORDS.iter().find(|(_, spelling)| spelling.eq_ignore_ascii_case(text));
        return Some(Word { token: keyword.map_or(Token::Name, |&(token, _)| token), text });
    }
    if let Ok((rest, digits)) = decimal.parse_peek(text) {
        let is_weight =
            |after: &str| name.parse_peek(rest).is_ok_and(|(_, name)| is_variable(name, after));
        let power = exponent.parse_peek(rest).ok().filter(|(after, _)| !is_weight(after));
        let text = &text[..digits.len() + power.map_or(0, |(_, power)| power.len())];
        return Some(Word { token: Token::Number(text.parse().ok()?), text });
    }
    if text.starts_with("!=") {
        return None;
    }
    SYMBOLS.iter().find_map(|&(token, spellings)| {
        let text = spellings.iter().find(|spelling| text.starts_with(*spelling))?;
        Some(Word { token, text })
    })
}

fn misfit(text: &str) -> String {
    if text.starts_with("!=") || text.starts_with('≠') {
        return "a sum is compared with =, <= or >=. For two bits that differ, write “a xor b”."
            .into();
    }
    let symbol: String = text.chars().take(1).collect();
    format!("{} has no meaning here. Names are made of letters, digits and _.", quote(&symbol))
}

/// The words that are still to be read.
pub(super) struct Cursor<'w, 'a> {
    rest: &'w [Word<'a>],
    last: Option<Word<'a>>,
}

impl<'w, 'a> Cursor<'w, 'a> {
    pub fn new(words: &'w [Word<'a>]) -> Self {
        Self { rest: words, last: None }
    }

    pub fn peek(&self) -> Option<Word<'a>> {
        self.rest.first().copied()
    }

    pub fn take_if(&mut self, is_wanted: impl Fn(Word) -> bool) -> Option<Word<'a>> {
        let word = self.peek().filter(|&word| is_wanted(word))?;
        self.rest = &self.rest[1..];
        self.last = Some(word);
        Some(word)
    }

    pub fn skip(&mut self, token: Token) -> bool {
        self.take_if(|word| word.token == token).is_some()
    }

    /// Skips a word that has a meaning only where it stands, and is a name elsewhere.
    pub fn skip_spelled(&mut self, spelling: &str) -> bool {
        self.take_if(|word| word.text.eq_ignore_ascii_case(spelling)).is_some()
    }

    /// The error for a place that needs something else.
    pub fn lacks(&self, wanted: &str) -> String {
        let place = match self.last {
            Some(last) => format!("after {}", quote(last.text)),
            None => "at the start".into(),
        };
        match self.peek() {
            Some(next) => format!("{place}, write {wanted}, not {}.", quote(next.text)),
            None => format!("{place}, write {wanted}."),
        }
    }

    pub fn close_bracket(&mut self, operators: &str) -> Result<(), String> {
        if self.skip(Token::Close) {
            Ok(())
        } else {
            Err(self.lacks(&format!("“)” or {operators}")))
        }
    }

    pub fn finish(&self, operators: &str) -> Result<(), String> {
        match self.peek().map(|word| word.token) {
            None => Ok(()),
            Some(Token::Close) => Err("a “)” has no “(” before it.".into()),
            Some(_) => Err(self.lacks(operators)),
        }
    }
}
