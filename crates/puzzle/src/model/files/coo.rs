//! dimod's COO: a line `u v bias` for each weight, where the numbers are the variables' labels.

use std::collections::BTreeSet;

use super::keywords::{self, Keywords};
use super::{Models, numbered};
use crate::model::limits::check_size;
use crate::scan::{self, Entry, Line, SNIFFED_LINES};
use crate::{Fit, Objective, Source, TextError};

const NO_VARTYPE: &str = "The file has no vartype, so its variables are taken as bits. For spins, \
                          add the line “# vartype=SPIN”.";

fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    scan::listed(keywords::body(text))
}

/// Whether the text has dimod's own header.
pub(super) fn has_header(text: &str) -> bool {
    let is_header = |line: Line| line.text.contains("vartype=") && line.is_comment();
    scan::lines(text).take(SNIFFED_LINES).any(is_header)
}

/// Whether the text starts as a list of entries.
pub(super) fn has_entries(text: &str) -> bool {
    let top: Vec<Line> = content(text).take(SNIFFED_LINES).collect();
    let entries = top.iter().filter(|line| line.entry().is_ok()).count();
    // A fault in one line of many leaves it a list.
    top.first().is_some_and(|line| line.entry().is_ok()) && 4 * entries > 3 * top.len()
}

pub(super) fn fit(source: Source) -> Fit {
    let text = source.text;
    if has_header(text) && content(text).next().is_none_or(|line| line.words().count() <= 3) {
        return Fit::Sure;
    }
    if !has_entries(text) {
        return Fit::No;
    }
    // A Sudoku's rows in threes, or a narrow board of 1 and 0, are lines of three numbers too.
    let top = || content(text).take(SNIFFED_LINES);
    let is_in_threes = top().flat_map(Line::words).all(|word| word.len() == 3);
    let is_weight = |word: &str| !matches!(word, "0" | "1");
    let has_weights = top().filter_map(|line| line.words().nth(2)).any(is_weight);
    let is_matrix = keywords::announce_a_model(text) && top().count() == 3;
    if has_weights && !is_in_threes && !is_matrix { Fit::Possible } else { Fit::No }
}

pub(super) fn read(source: Source) -> Models {
    if source.text.starts_with("%%MatrixMarket") {
        return Err(TextError::whole(
            "This is a Matrix Market file. Save its matrix as CSV, or as dimod’s COO.",
        ));
    }
    let keywords = Keywords::of(source.text)?;
    let mut entries = Vec::new();
    let mut labels = BTreeSet::new();
    for line in content(source.text) {
        let entry = line.entry()?;
        labels.extend([entry.i, entry.j]);
        check_size(labels.len()).map_err(|cause| line.error(cause))?;
        entries.push(entry);
    }
    if entries.is_empty() {
        return Err(TextError::whole(
            "The file has no weights. Each is a line such as “0 1 -1.5”.",
        ));
    }
    let labels: Vec<usize> = labels.into_iter().collect();
    let position = |label: usize| labels.partition_point(|&earlier| earlier < label) as u32;
    let pair = |Entry { i, j, weight }| (position(i), position(j), weight);
    let pairs = entries.into_iter().map(pair).collect();
    let terms = Objective { constant: 0.0, linear: vec![0.0; labels.len()], pairs };
    let notice = keywords.spins.is_none().then(|| NO_VARTYPE.into());
    keywords.contents(source.text, terms, numbered(labels), notice)
}
