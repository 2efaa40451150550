//! Lines such as `sense: maximise`, which say what a matrix, a dictionary or a COO list cannot.

use std::collections::BTreeSet;

use super::{Models, one_with, python};
use crate::model::ModelFile;
use crate::scan::{self, Line, is_space};
use crate::text::quote;
use crate::{Objective, Sense, TextError};

const NAMES: [&str; 6] = ["sense", "vartype", "labels", "offset", "shift", "title"];
const MAXIMISING_WORDS: [&str; 6] =
    ["max", "maximise", "maximize", "maximum", "maximised", "maximized"];
const SPIN_WORDS: [&str; 3] = ["ising", "spin", "spins"];

#[derive(Default)]
pub(super) struct Keywords {
    sense: Option<Sense>,
    pub spins: Option<bool>,
    labels: Option<Vec<String>>,
    offset: Option<f64>,
    shift: Option<f64>,
}

/// A keyword in lower case, and its value.
fn split(line: Line<'_>) -> Option<(&'static str, &str)> {
    if let Some(word) = bare_sense(line) {
        return Some(("sense", word));
    }
    // dimod's COO has its vartype in a comment.
    let bare = line.text.trim_start_matches(['#', ' ', '"']);
    let starts = |name: &&str| bare.get(..name.len()).is_some_and(|s| s.eq_ignore_ascii_case(name));
    let name = NAMES.into_iter().find(starts)?;
    let value = bare[name.len()..].trim_start_matches(is_space).strip_prefix([':', '='])?;
    let value = value.trim_matches(|c| is_space(c) || c == ',' || c == ';');
    (!line.is_comment() || name == "vartype").then_some((name, value))
}

/// A line such as `maximise:`, which would otherwise pass for a heading.
fn bare_sense(line: Line<'_>) -> Option<&str> {
    let word = line.text.trim_matches([':', ',', ';', '"', ' ']);
    (word.len() <= "maximise".len() && sense(word).is_ok()).then_some(word)
}

/// The lines that are neither keyword lines nor comments.
pub(super) fn body(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    scan::lines(text).filter(|&line| !line.is_comment() && split(line).is_none())
}

/// Some lines as one text, in which each keeps its number.
pub(super) fn joined<'a>(lines: impl Iterator<Item = Line<'a>>) -> String {
    let mut text = String::new();
    let mut number = 1;
    for line in lines {
        text.extend(std::iter::repeat_n('\n', line.number - number));
        text += line.text;
        number = line.number;
    }
    text
}

/// Whether a keyword near the top shows that the text is meant as a model.
pub(super) fn announce_a_model(text: &str) -> bool {
    let top = scan::lines(text).take(scan::SNIFFED_LINES);
    // A polynomial may follow a bare sense as well.
    top.filter(|&line| bare_sense(line).is_none())
        .filter_map(split)
        .any(|(name, _)| name != "title")
}

impl Keywords {
    pub fn of(text: &str) -> Result<Self, TextError> {
        let mut keywords = Self::default();
        for line in scan::lines(text) {
            if let Some((name, value)) = split(line) {
                keywords.set(name, value).map_err(|cause| line.error(cause))?;
            }
        }
        Ok(keywords)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let word = value.split('#').next().unwrap_or(value).trim().trim_matches(['"', '\'']);
        let number = || python::weight_in(word).map_or_else(|| scan::number(word), Ok);
        let is_repeat = match name {
            "sense" => self.sense.replace(sense(word)?).is_some(),
            "vartype" => self.spins.replace(are_spins(word)?).is_some(),
            "labels" => self.labels.replace(python::labels(value)?).is_some(),
            "offset" => self.offset.replace(number()?).is_some(),
            "shift" => self.shift.replace(number()?).is_some(),
            _ => false,
        };
        if is_repeat { Err(format!("“{name}” is given twice. Keep one.")) } else { Ok(()) }
    }

    /// Notices for the headings and comments that speak of a sense or a vartype which nothing sets.
    fn unheeded(&self, text: &str) -> Vec<String> {
        let remarks = || {
            let top = scan::lines(text).take(scan::SNIFFED_LINES);
            top.filter(|line| (line.is_comment() || line.is_title()) && split(*line).is_none())
        };
        let mention = |words: &[&str]| {
            remarks().find(|line| {
                let mut own = line.text.split(|c: char| is_space(c) || "#,;:".contains(c));
                own.any(|word| words.iter().any(|it| it.eq_ignore_ascii_case(word)))
            })
        };
        let notice = |line: Line, keyword: &str| {
            format!(
                "Line {}, {}, is only a remark. If it should count, add the line “{keyword}”.",
                line.number,
                quote(line.text)
            )
        };
        let of_sense = mention(&MAXIMISING_WORDS).filter(|_| self.sense.is_none());
        let of_spins = mention(&SPIN_WORDS).filter(|_| self.spins.is_none());
        let of_sense = of_sense.map(|line| notice(line, "sense: maximise"));
        of_sense.into_iter().chain(of_spins.map(|line| notice(line, "vartype: spin"))).collect()
    }

    /// The model with these weights. `labels` and `notices` are those that came with them in `text`.
    pub fn contents(
        self,
        text: &str,
        mut stated: Objective,
        labels: Option<Vec<String>>,
        notices: impl IntoIterator<Item = String>,
    ) -> Models {
        let notices = notices.into_iter().chain(self.unheeded(text));
        if labels.is_some() && self.labels.is_some() {
            return Err(TextError::whole(
                "This model names its variables already. Remove the line “labels:”.",
            ));
        }
        let labels = labels.or(self.labels);
        if let Some(labels) = &labels {
            check_labels(labels, stated.linear.len()).map_err(TextError::whole)?;
        }
        stated.constant += self.offset.unwrap_or(0.0);
        let plain = ModelFile::from_terms(stated, self.spins.unwrap_or(false));
        let model = ModelFile { labels, shift: self.shift.unwrap_or(0.0), ..plain };
        Ok(one_with(model.with_sense(self.sense.unwrap_or_default()), notices))
    }
}

pub(super) fn sense(word: &str) -> Result<Sense, String> {
    match word.to_lowercase().as_str() {
        "min" | "minimise" | "minimize" => Ok(Sense::Minimise),
        "max" | "maximise" | "maximize" => Ok(Sense::Maximise),
        _ => Err(format!("the sense must be minimise or maximise, not {}.", quote(word))),
    }
}

/// dimod's scripts spell a vartype as `dimod.SPIN` or `Vartype.SPIN` too.
pub(super) fn are_spins(word: &str) -> Result<bool, String> {
    match word.rsplit('.').next().unwrap_or(word).to_lowercase().as_str() {
        "binary" => Ok(false),
        "spin" => Ok(true),
        _ => Err(format!("the vartype must be BINARY or SPIN, not {}.", quote(word))),
    }
}

fn check_labels(labels: &[String], variables: usize) -> Result<(), String> {
    if labels.len() != variables {
        return Err(format!("There are {} labels for {variables} variables.", labels.len()));
    }
    let mut seen = BTreeSet::new();
    match labels.iter().find(|&label| !seen.insert(label)) {
        Some(label) => {
            Err(format!("Two variables have the label {}.", quote(label.trim_matches('"'))))
        }
        None => Ok(()),
    }
}
