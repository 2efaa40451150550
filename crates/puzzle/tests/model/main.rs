//! Reading models. Writing them is tested in the core, which sees both directions.

mod faults;
mod formats;
mod round_trips;

use qpuzzle_puzzle::{
    Contents, Fit, Kind, ModelFile, Objective, Problem, Reader, Source, TextError,
};

fn reader(name: &str) -> &'static Reader<ModelFile> {
    ModelFile::FILES.iter().find(|reader| reader.name == name).unwrap()
}

fn read(name: &str, text: &str) -> Result<Contents<ModelFile>, TextError> {
    (reader(name).read)(text.into())
}

/// The formats that would be chosen among, with no word from the user.
fn chosen(source: Source) -> Vec<&'static str> {
    let with = |fit| ModelFile::FILES.iter().filter(move |reader| (reader.fit)(source) == fit);
    match with(Fit::Sure).next() {
        Some(reader) => vec![reader.name],
        None => with(Fit::Possible).map(|reader| reader.name).collect(),
    }
}

/// The model of a text that only this format fits.
#[track_caller]
fn model(name: &str, text: &str) -> ModelFile {
    assert_eq!(chosen(text.into()), [name], "{text}");
    read(name, text).unwrap_or_else(|error| panic!("{error}\n{text}")).puzzles.remove(0)
}

/// The objective in every state, with the first variable as the lowest bit.
fn values(model: &ModelFile) -> Vec<f64> {
    let Objective { constant, linear, pairs } = &*model.terms;
    let value = |state: u32| {
        let bit = |variable: u32| f64::from(state >> variable & 1);
        let alone: f64 = (0..).zip(linear).map(|(i, weight)| weight * bit(i)).sum();
        let coupled: f64 = pairs.iter().map(|&(i, j, weight)| weight * bit(i) * bit(j)).sum();
        model.scoring().unwrap().value_of(constant + alone + coupled)
    };
    (0..1 << linear.len()).map(value).collect()
}

/// The labels as JSON, with spaces between them.
fn labels(model: &ModelFile) -> String {
    model.labels.clone().unwrap_or_default().join(" ")
}
