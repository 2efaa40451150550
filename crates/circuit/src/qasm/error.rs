//! Faults in a text, and where they are.

use std::fmt;

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Where some text ends that starts here.
    pub fn after(mut self, text: &str) -> Self {
        let mut previous = ' ';
        for symbol in text.chars() {
            match symbol {
                '\n' if previous == '\r' => {}
                '\u{feff}' => {}
                _ if ends_line(symbol) => self = Self { line: self.line + 1, column: 1 },
                _ => self.column += 1,
            }
            previous = symbol;
        }
        self
    }
}

pub(super) fn ends_line(symbol: char) -> bool {
    matches!(symbol, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QasmError {
    pub place: Place,
    /// What is wrong and what to change. It starts in lower case.
    pub cause: String,
}

impl fmt::Display for QasmError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}, column {}: {}", self.place.line, self.place.column, self.cause)
    }
}

impl std::error::Error for QasmError {}

/// An error whose line has not yet been counted.
#[derive(Debug)]
pub(super) struct Fault {
    pub byte: usize,
    pub cause: String,
}

pub(super) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn at(byte: usize, cause: impl Into<String>) -> Self {
        Self { byte, cause: cause.into() }
    }

    pub fn located(self, text: &str) -> QasmError {
        QasmError { place: Place::START.after(&text[..self.byte]), cause: self.cause }
    }
}

/// A short quotation of the user's text.
pub(super) fn quote(text: &str) -> String {
    const MOST: usize = 40;
    let printable = |symbol: char| if symbol.is_control() { '\u{fffd}' } else { symbol };
    let more = text.chars().nth(MOST).map(|_| '…');
    format!("“{}”", text.chars().take(MOST).map(printable).chain(more).collect::<String>())
}

/// `1 qubit`, `2 qubits`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
