//! The readers of models, one for each format. docs/models.md describes them.

mod bqm_binary;
mod bqm_json;
mod bqpjson;
mod coo;
mod counted;
mod dictionary;
mod keywords;
mod matrix;
mod python;
mod qbsolv;

use super::ModelFile;
use super::limits::check_length;
use crate::{Contents, Fit, Kind, Reader, Sense, Source, TextError};

type Models = Result<Contents<ModelFile>, TextError>;

pub(super) const ALL: &[Reader<ModelFile>] = &[
    reader("bqm", "dimod’s binary BQM file", bqm_binary::fit, |source| {
        checked(source, bqm_binary::read)
    }),
    reader("bqpjson", "bqpjson", bqpjson::fit, |source| checked(source, bqpjson::read)),
    reader("bqm-json", "dimod’s BQM JSON", bqm_json::fit, |source| {
        checked(source, bqm_json::read)
    }),
    reader("qubo", "qbsolv’s .qubo", qbsolv::fit, |source| checked(source, qbsolv::read)),
    reader("dict", "Ocean’s dictionaries", dictionary::fit, |source| {
        checked(source, dictionary::read)
    }),
    reader("orlib", "OR-Library’s QUBOs, to maximise", counted::fit_several, |source| {
        checked(source, counted::read_several)
    }),
    reader("biqmac", "a Biq Mac QUBO, to minimise", counted::fit_one, |source| {
        checked(source, |source| counted::read_one(source, Sense::Minimise))
    }),
    reader("mqlib", "an MQLib QUBO, to maximise", counted::fit_one, |source| {
        checked(source, |source| counted::read_one(source, Sense::Maximise))
    }),
    reader("coo", "dimod’s COO", coo::fit, |source| checked(source, coo::read)),
    reader("matrix", "a QUBO’s matrix", matrix::fit, |source| checked(source, matrix::read)),
];

const fn reader(
    name: &'static str,
    title: &'static str,
    fit: fn(Source) -> Fit,
    read: fn(Source) -> Models,
) -> Reader<ModelFile> {
    Reader { name, title, fit, read, read_line: None }
}

/// Reads within the limits that all formats share.
fn checked(source: Source, read: fn(Source) -> Models) -> Models {
    check_length(source.bytes)?;
    let contents = read(source)?;
    contents.puzzles.iter().try_for_each(ModelFile::check)?;
    Ok(contents)
}

fn one_with(model: ModelFile, notices: impl IntoIterator<Item = String>) -> Contents<ModelFile> {
    Contents { notices: notices.into_iter().collect(), ..Contents::one(model) }
}

/// Labels that are numbers.
fn numbered<N: ToString>(numbers: impl IntoIterator<Item = N>) -> Option<Vec<String>> {
    Some(numbers.into_iter().map(|number| number.to_string()).collect())
}
