//! Lines, words and numbers, as people and their tools write them.

use crate::TextError;
use crate::text::{COMMENT_MARKS, quote};

/// How many lines a reader looks at to tell whether a text is in its format.
pub(crate) const SNIFFED_LINES: usize = 20;
/// Sums of weights below this cannot overflow.
const MAX_WEIGHT: f64 = 1e100;
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Without the space around it.
    pub text: &'a str,
    /// With that space, in which a tab may stand for an empty cell.
    pub whole: &'a str,
}

impl<'a> Line<'a> {
    pub fn error(self, cause: impl Into<String>) -> TextError {
        TextError::at(self.number, cause)
    }

    pub fn is_comment(self) -> bool {
        let text = self.text.trim_start_matches('"');
        let starts = |mark: &&str| text.starts_with(mark);
        COMMENT_MARKS.iter().any(starts) && !SPREADSHEET_ERRORS.iter().any(starts)
    }

    /// A heading, which a line of numbers with one stray letter is not.
    pub fn is_title(self) -> bool {
        let mut start = self.text.trim_start_matches(QUOTES).chars();
        let mut is_letter = || start.next().is_some_and(char::is_alphabetic);
        is_letter() && (is_letter() || !self.text.contains(|c: char| c.is_ascii_digit()))
    }

    /// The words of a line that starts with a whole number. So a comma in or after its first word
    /// separates, and any other is a decimal comma.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        let is_gap = |c: char| is_space(c) || c == ';';
        let has_commas = self.text.split(is_gap).next().is_some_and(|first| first.contains(','));
        let mut is_quoted = false;
        let separates = move |c: char| {
            is_quoted ^= c == '"';
            is_gap(c) || (c == ',' && has_commas && !is_quoted)
        };
        let words = self.text.split(separates).map(|word| word.trim_matches(QUOTES));
        words.filter(|word| !word.is_empty())
    }

    /// Exactly so many whole numbers.
    pub fn counts<const N: usize>(self) -> Option<[usize; N]> {
        let counts: Option<Vec<usize>> = self.words().take(N + 1).map(whole_number).collect();
        counts?.try_into().ok()
    }

    /// Two variables and their weight, and whether more text follows them.
    pub fn entry_and_rest(self) -> Result<(Entry, bool), TextError> {
        let mut words = self.words();
        let (Some(i), Some(j), Some(weight)) = (words.next(), words.next(), words.next()) else {
            return Err(self.error("expected three numbers: two variables and a weight."));
        };
        let (Some(i), Some(j)) = (whole_number(i), whole_number(j)) else {
            return Err(
                self.error("expected two variable numbers and a weight, such as “1 2 -1.5”.")
            );
        };
        let weight = number(weight).map_err(|cause| self.error(cause))?;
        Ok((Entry { i, j, weight }, words.next().is_some_and(|word| !word.starts_with('#'))))
    }

    /// Two variables and their weight, and nothing else but a comment.
    pub fn entry(self) -> Result<Entry, TextError> {
        match self.entry_and_rest()? {
            (entry, false) => Ok(entry),
            (_, true) => {
                Err(self.error("expected only three numbers: two variables and a weight."))
            }
        }
    }
}

/// A weight with its variables, numbered as in the file.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub i: usize,
    pub j: usize,
    pub weight: f64,
}

/// White space, and the invisible marks that editors and web pages leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// The lines that are not blank, whatever ends them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.lines().flat_map(|line| line.split('\r'));
    let line = |(number, whole)| Line { number, text: str::trim_matches(whole, is_space), whole };
    (1..).zip(all).map(line).filter(|line| !line.text.is_empty())
}

/// The lines of a list of numbers, without comments, a spreadsheet's empty rows, or headings on top.
pub(crate) fn listed<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = Line<'a>> {
    let content = lines.filter(|line| !line.is_comment() && line.words().next().is_some());
    let is_heading = |(place, line): &(usize, Line)| *place < SNIFFED_LINES && line.is_title();
    content.enumerate().skip_while(is_heading).map(|(_, line)| line)
}

/// A count or a variable's number. NumPy's `savetxt` writes even those as floats.
pub(crate) fn whole_number(word: &str) -> Option<usize> {
    let as_float = || {
        let float: f64 = word.parse().ok()?;
        (float.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&float)).then_some(float as u32)
    };
    word.parse().ok().or_else(as_float).map(|number| number as usize)
}

/// A weight, perhaps with a typeset minus or a decimal comma.
pub(crate) fn number(word: &str) -> Result<f64, String> {
    if let Ok(weight) = word.parse() {
        return check_weight(weight);
    }
    if may_have_thousands(word, ',') {
        return Err(format!(
            "the comma in {} could mark decimals or thousands. Write a decimal point, or no mark.",
            quote(word)
        ));
    }
    let plain: String = word.chars().map(plain_form).collect();
    check_weight(plain.parse().map_err(|_| format!("expected a number, not {}.", quote(word)))?)
}

pub(crate) fn check_weight(weight: f64) -> Result<f64, String> {
    if weight.abs() <= MAX_WEIGHT && (weight == 0.0 || weight.abs() >= MAX_WEIGHT.recip()) {
        Ok(weight)
    } else {
        Err(format!("a weight must be 0, or between 1e-100 and 1e100 in size, not {weight:e}."))
    }
}

fn plain_form(c: char) -> char {
    const FULL_WIDTH_SHIFT: u32 = 0xfee0;
    match c {
        '−' | '–' => '-',
        ',' => '.',
        '＋' | '－' | '．' | '０'..='９' => {
            char::from_u32(u32::from(c) - FULL_WIDTH_SHIFT).unwrap_or(c)
        }
        _ => c,
    }
}

/// Whether the mark stands where a separator of thousands would.
pub(crate) fn may_have_thousands(word: &str, mark: char) -> bool {
    let Some((before, after)) = word.trim_start_matches(['-', '+', '−', '–']).split_once(mark)
    else {
        return false;
    };
    let are_digits = before.chars().chain(after.chars()).all(|c| c.is_ascii_digit());
    are_digits && (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3
}
