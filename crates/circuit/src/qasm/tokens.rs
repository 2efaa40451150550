//! Splits a text into names, numbers and symbols, one at a time.

use winnow::ascii::{digit0, digit1, hex_digit1};
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, rest, take_till, take_until, take_while};

use super::error::{Fault, Result, ends_line, quote};
use super::syntax::{Name, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sort {
    Name,
    Number(Number),
    Quoted,
    Symbol(char),
    Arrow,
    Power,
    /// It takes the rest of the text, which is then searched for its end only once.
    EndlessComment,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub sort: Sort,
    pub text: &'a str,
    pub byte: usize,
}

/// A text with a look at its next token.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    pub next: Token<'a>,
    /// Where the last token that was taken ends.
    pub taken_until: usize,
}

type Scanned<T> = winnow::Result<T, EmptyError>;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, next: token_at(text, 0), taken_until: 0 }
    }

    pub fn take(&mut self) -> Token<'a> {
        self.taken_until = self.next.byte + self.next.text.len();
        std::mem::replace(&mut self.next, token_at(self.text, self.taken_until))
    }

    /// Takes all that is left of the next token's line.
    pub fn take_line(&mut self) -> &'a str {
        let line = self.text[self.next.byte..].split(ends_line).next().unwrap_or_default();
        self.next.text = line;
        self.take().text
    }

    pub fn is_at(&self, symbol: char) -> bool {
        self.next.sort == Sort::Symbol(symbol)
    }

    /// Whether a line ends between the last token and the next.
    pub fn is_at_new_line(&self) -> bool {
        self.text[self.taken_until..self.next.byte].contains(ends_line)
    }

    pub fn takes(&mut self, symbol: char) -> bool {
        self.takes_if(self.is_at(symbol))
    }

    pub fn takes_word(&mut self, word: &str) -> bool {
        self.takes_if(self.next.text == word)
    }

    pub fn takes_if(&mut self, is_wanted: bool) -> bool {
        if is_wanted {
            self.take();
        }
        is_wanted
    }

    pub fn expect(&mut self, symbol: char) -> Result<()> {
        if self.takes(symbol) { Ok(()) } else { Err(self.lacking(&format!("“{symbol}”"))) }
    }

    /// `wanted` says what the name is of.
    pub fn name(&mut self, wanted: &str) -> Result<Name<'a>> {
        if self.next.sort != Sort::Name {
            return Err(self.lacking(wanted));
        }
        let Token { text, byte, .. } = self.take();
        Ok(Name { text, byte })
    }

    /// Items with commas between them, up to and with the closing symbol.
    pub fn list<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(close) {
            items.push(item(self)?);
            if !self.takes(',') && !self.is_at(close) {
                return Err(self.lacking(&format!("“,” or “{close}”")));
            }
        }
        Ok(items)
    }

    /// The fault of finding something other than what is wanted.
    pub fn lacking(&self, wanted: &str) -> Fault {
        let Token { sort, text, byte } = self.next;
        match sort {
            Sort::EndlessComment => Fault::at(byte, "this comment never ends. Close it with “*/”."),
            Sort::End => Fault::at(self.taken_until, format!("the text ends here. Add {wanted}.")),
            _ => Fault::at(byte, format!("found {}. Write {wanted} here.", quote(text))),
        }
    }
}

fn token_at(text: &str, from: usize) -> Token<'_> {
    let mut unread = &text[from..];
    let _: Scanned<()> = repeat(0.., gap).parse_next(&mut unread);
    let byte = text.len() - unread.len();
    let (sort, text) = sort.with_taken().parse_next(&mut unread).unwrap_or((Sort::End, ""));
    Token { sort, text, byte }
}

/// Space or a comment. The fence of a Markdown block counts as one, since it is often copied too.
fn gap(input: &mut &str) -> Scanned<()> {
    let is_space = |symbol: char| {
        symbol.is_whitespace()
            || matches!(symbol, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
    };
    alt((
        take_while(1.., is_space).void(),
        (alt(("//", "```")), take_till(0.., ends_line)).void(),
        ("/*", take_until(0.., "*/"), "*/").void(),
    ))
    .parse_next(input)
}

fn sort(input: &mut &str) -> Scanned<Sort> {
    let starts_name = |symbol: char| symbol.is_alphabetic() || matches!(symbol, '_' | '$');
    let is_in_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let ends_quotation = |symbol: char| QUOTES.contains(&symbol) || ends_line(symbol);
    alt((
        (one_of(starts_name), take_while(0.., is_in_name)).value(Sort::Name),
        number.map(Sort::Number),
        delimited(one_of(QUOTES), take_till(0.., ends_quotation), one_of(QUOTES))
            .value(Sort::Quoted),
        alt(("->", "→")).value(Sort::Arrow),
        ("/*", rest).value(Sort::EndlessComment),
        "**".value(Sort::Power),
        any.map(|symbol| Sort::Symbol(plain_form(symbol))),
    ))
    .parse_next(input)
}

fn number(input: &mut &str) -> Scanned<Number> {
    let in_base = |base| move |digits: &str| u64::from_str_radix(digits, base).ok();
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let decimal = (digits, opt(exponent)).take().verify_map(|text: &str| {
        Some(Number { value: text.parse().ok()?, is_whole: !text.contains(['.', 'e', 'E']) })
    });
    let prefixed = alt((
        preceded("0b", digit1).verify_map(in_base(2)),
        preceded("0x", hex_digit1).verify_map(in_base(16)),
    ));
    alt((prefixed.map(|whole| Number::whole(whole as f64)), decimal)).parse_next(input)
}

/// What a word processor or an East Asian keyboard makes of a symbol.
fn plain_form(symbol: char) -> char {
    match symbol {
        '−' | '–' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((symbol as u32 - 0xfee0) as u8),
        _ => symbol,
    }
}
