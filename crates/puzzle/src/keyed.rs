//! Text made of lines such as `key: value`, which logic and graphs share.

use crate::text::{MAX_TEXT_BYTES, plain, quote, without_comment};
use crate::{Fit, Sudoku, TextError};

/// What spreadsheets and shells put round a line.
pub(crate) const WRAPPING: [char; 6] = [' ', '\t', ',', ';', '"', '\''];
/// The start of a long text tells what it is meant as.
const HEAD_CHARS: usize = 10_000;
const PENALTIES: std::ops::RangeInclusive<f64> = 1e-6..=1e15;

/// Each spelling of a key, with what it means.
pub(crate) type Keys<K> = [(&'static str, K)];

#[derive(Clone, Debug)]
pub(crate) struct Entry<K> {
    /// From 1.
    pub line: usize,
    /// A line that carries on from the last has none.
    pub key: Option<K>,
    pub value: String,
    pub ends_in_comma: bool,
}

impl<K> Entry<K> {
    pub fn error(&self, cause: impl Into<String>) -> TextError {
        TextError::at(self.line, cause)
    }

    /// Whether it could be a heading, which a text may start with.
    pub fn is_words(&self) -> bool {
        let is_prose = |c: char| c.is_alphanumeric() || " .,'?".contains(c);
        self.key.is_none() && self.value.chars().all(is_prose)
    }

    /// The notice for a line that was taken for a heading.
    pub fn skipped(&self) -> String {
        format!("Line {}, {}, is read as a title.", self.line, quote(&self.value))
    }

    pub fn penalty(&self) -> Result<f64, TextError> {
        self.value.parse().ok().filter(|penalty| PENALTIES.contains(penalty)).ok_or_else(|| {
            self.error(format!(
                "the penalty must be a number from 0.000001 to 1e15, such as 4 or 0.5, not {}.",
                quote(&self.value)
            ))
        })
    }

    /// Fills a slot that only one line may fill.
    pub fn once<T>(&self, slot: &mut Option<T>, value: T, what: &str) -> Result<(), TextError> {
        match slot.replace(value) {
            None => Ok(()),
            Some(_) => {
                Err(self.error(format!("{what} is given twice. Keep one of the two lines.")))
            }
        }
    }
}

/// The entries of a plain text, without titles and comments. A line may hold several.
pub(crate) fn entries<K: Copy>(text: &str, keys: &Keys<K>) -> Vec<Entry<K>> {
    let mut entries = Vec::new();
    for (line, whole) in (1..).zip(text.lines()) {
        let content = without_title(without_comment(whole), keys);
        let mut add = |key: Option<K>, raw: &str| {
            let value = raw.trim_matches(WRAPPING).to_owned();
            if key.is_some() || !value.is_empty() {
                entries.push(Entry { line, key, value, ends_in_comma: raw.trim().ends_with(',') });
            }
        };
        let mut key = None;
        let mut start = 0;
        let mut word_start = 0;
        for (colon, _) in content.match_indices(':') {
            let before = content[word_start..colon].trim_end();
            let word = before.rsplit(WRAPPING).next().unwrap_or_default();
            if let Some(next) = meaning(word, keys) {
                add(key.replace(next), &content[start..word_start + before.len() - word.len()]);
                start = colon + 1;
            }
            word_start = colon + 1;
        }
        add(key, &content[start..]);
    }
    entries
}

/// A title may hold any word, so it runs on until a semicolon with a key after it.
fn without_title<'a, K: Copy>(line: &'a str, keys: &Keys<K>) -> &'a str {
    if opening_key(line, &[("title", ())]).is_none() {
        return line;
    }
    let has_key = |part: &&str| opening_key(part, keys).is_some();
    let titled: usize =
        line.split_inclusive(';').take_while(|part| !has_key(part)).map(str::len).sum();
    &line[titled..]
}

fn meaning<K: Copy>(word: &str, keys: &Keys<K>) -> Option<K> {
    keys.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, key)| key)
}

fn opening_key<K: Copy>(line: &str, keys: &Keys<K>) -> Option<K> {
    meaning(line.split_once(':')?.0.trim_matches(WRAPPING), keys)
}

/// Whether some line starts with a key that `is_telling`.
pub(crate) fn has_key<K: Copy>(text: &str, keys: &Keys<K>, is_telling: fn(K) -> bool) -> bool {
    let wanted = if text.len() > MAX_TEXT_BYTES { HEAD_CHARS } else { MAX_TEXT_BYTES };
    let start = plain(&text.chars().take(wanted).collect::<String>());
    start.lines().filter_map(|line| opening_key(without_title(line, keys), keys)).any(is_telling)
}

/// The fit of a text that has a kind's key. A Sudoku may have a heading such as `Rules: standard`,
/// so the key alone is not enough.
pub(crate) fn fit(text: &str, is_readable: bool) -> Fit {
    Fit::sure_if(is_readable || Sudoku::parse_all(text).is_err())
}

/// The words of a list, however they are separated.
pub(crate) fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(WRAPPING).filter(|word| !word.is_empty())
}

/// A notice, if two of the names differ only in their letter case.
pub(crate) fn case_slip<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut names: Vec<&str> = names.collect();
    let folded = |name: &'a str| name.bytes().map(|byte| byte.to_ascii_lowercase());
    tiny_sort::stable::sort_by(&mut names, |first, second| folded(first).cmp(folded(second)));
    let pair = names.windows(2).find(|pair| pair[0].eq_ignore_ascii_case(pair[1]))?;
    Some(format!(
        "{} and {} are two names, since letter case counts.",
        quote(pair[0]),
        quote(pair[1])
    ))
}
