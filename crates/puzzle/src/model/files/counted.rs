//! The benchmark libraries' layout: `variables entries`, then a line `i j weight` for each entry in
//! one triangle of a symmetric matrix, numbered from 1. OR-Library has several, after their count.

use super::{Models, numbered};
use crate::model::ModelFile;
use crate::model::limits::{MAX_VARIABLES_IN_ALL, check_size};
use crate::scan::{self, Entry, Line};
use crate::{Contents, Fit, Objective, Sense, Source, TextError};

const MIRRORED: &str = "Some pairs are listed in both triangles. Each is taken as the two halves of \
                        a symmetric matrix, and is not doubled again.";

fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    scan::listed(scan::lines(text))
}

/// Whether the text starts with two counts and an entry, as a graph's file does too.
pub(super) fn has_counts(text: &str) -> bool {
    starts_a_problem(&mut content(text))
}

fn starts_a_problem<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> bool {
    lines.next().and_then(Line::counts::<2>).is_some()
        && lines.next().is_some_and(|line| line.words().take(4).count() == 3)
}

/// With no diagonal, such a list is a graph.
pub(super) fn fit_one(source: Source) -> Fit {
    let is_diagonal = |line: Line| {
        let mut variables = line.words().map(scan::whole_number);
        variables.next().is_some_and(|first| first.is_some() && variables.next() == Some(first))
    };
    let fits = has_counts(source.text) && content(source.text).skip(1).any(is_diagonal);
    if fits { Fit::Possible } else { Fit::No }
}

pub(super) fn fit_several(source: Source) -> Fit {
    let mut lines = content(source.text);
    let fits = lines.next().and_then(Line::counts::<1>).is_some() && starts_a_problem(&mut lines);
    if fits { Fit::Possible } else { Fit::No }
}

pub(super) fn read_one(source: Source, sense: Sense) -> Models {
    read_problems(content(source.text), 1, sense)
}

pub(super) fn read_several(source: Source) -> Models {
    let mut lines = content(source.text);
    let first = lines.next();
    let Some([count @ (1..)]) = first.and_then(Line::counts) else {
        let line = first.map_or(1, |line| line.number);
        return Err(TextError::at(line, "expected the number of problems, alone on its line."));
    };
    read_problems(lines, count, Sense::Maximise)
}

fn read_problems<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    count: usize,
    sense: Sense,
) -> Models {
    let mut contents = Contents::all(Vec::new());
    let mut variables_in_all = 0;
    for found in 0..count {
        let header = lines.next().ok_or_else(|| {
            TextError::whole(format!("The file ends after {found} of its {count} problems."))
        })?;
        let Problem { variables, mut entries } = Problem::read(header, &mut lines)?;
        variables_in_all += variables;
        if variables_in_all > MAX_VARIABLES_IN_ALL {
            return Err(header.error(format!(
                "the problems pass the limit of {MAX_VARIABLES_IN_ALL} variables in one file."
            )));
        }
        if drop_mirror_images(&mut entries)? {
            contents.notices = vec![MIRRORED.into()];
        }
        contents.puzzles.push(model_of(variables, &entries).with_sense(sense));
    }
    match lines.next() {
        Some(line) => {
            Err(line.error("this line is past the entries that the counts above promise."))
        }
        None => Ok(contents),
    }
}

struct Problem {
    variables: usize,
    entries: Vec<Listed>,
}

struct Listed {
    line: usize,
    entry: Entry,
}

impl Problem {
    fn read<'a>(
        header: Line,
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<Self, TextError> {
        let Some([variables @ (1..), promised]) = header.counts() else {
            return Err(header.error("expected two counts: the variables and the entries."));
        };
        check_size(variables).map_err(|cause| header.error(cause))?;
        let mut entries = Vec::new();
        for line in lines.take(promised) {
            let entry = line.entry()?;
            if let Some(stray) = [entry.i, entry.j].iter().find(|it| !(1..=variables).contains(it))
            {
                return Err(line.error(format!(
                    "variable {stray} is out of range: this format numbers them from 1 to {variables}."
                )));
            }
            entries.push(Listed { line: line.number, entry });
        }
        if entries.len() < promised {
            return Err(header.error(format!(
                "this line promises {promised} entries, but only {} follow.",
                entries.len()
            )));
        }
        Ok(Self { variables, entries })
    }
}

/// Keeps one entry of each pair that is given in both triangles, and says whether there was any.
/// Any other repeat could replace the first entry or add to it, so it is refused.
fn drop_mirror_images(entries: &mut Vec<Listed>) -> Result<bool, TextError> {
    let pair = |Listed { entry: Entry { i, j, .. }, .. }: &Listed| [*i.min(j), *i.max(j)];
    tiny_sort::stable::sort_by_key(entries, pair);
    for same in entries.chunk_by(|a, b| pair(a) == pair(b)) {
        match same {
            [a, b] if a.entry.i != b.entry.i && a.entry.weight == b.entry.weight => {}
            [first, .., last] => {
                let cause = format!("this pair is on line {} too. List each once.", first.line);
                return Err(TextError::at(last.line, cause));
            }
            _ => {}
        }
    }
    let listed = entries.len();
    entries.dedup_by_key(|listed| pair(listed));
    Ok(entries.len() < listed)
}

fn model_of(variables: usize, entries: &[Listed]) -> ModelFile {
    let pair = |&Listed { entry: Entry { i, j, weight }, .. }: &Listed| {
        let copies = if i == j { 1.0 } else { 2.0 };
        (i as u32 - 1, j as u32 - 1, copies * weight)
    };
    let pairs = entries.iter().map(pair).collect();
    let terms = Objective { constant: 0.0, linear: vec![0.0; variables], pairs };
    ModelFile { labels: numbered(1..=variables), ..ModelFile::from_terms(terms, false) }
}
