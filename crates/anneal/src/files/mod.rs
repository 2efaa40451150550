//! Model files: qbsolv's `.qubo`, dimod's BQM JSON, and a script for Ocean.

mod bqm_json;
mod ocean;
mod qubo_text;

use serde::{Deserialize, Serialize};

use crate::{Qubo, Terms};
pub use bqm_json::to_bqm_json;
pub use ocean::to_ocean;
pub use qubo_text::to_qubo_text;

pub const MAX_FILE_BYTES: usize = 128 << 20;
pub const MAX_VARIABLES: usize = 30_000;
/// Past this, a file that lists every coupler would pass [`MAX_FILE_BYTES`].
const MAX_COUPLERS: u64 = 5_000_000;
/// Sums of weights below this cannot overflow.
const MAX_WEIGHT: f64 = 1e100;

/// A model as read from a file, always over bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    pub terms: Terms,
    /// Whether the file's own variables are spins, so that a 0 stands for -1.
    pub spins: bool,
    /// The file's name for each variable, as JSON, if it names them.
    pub labels: Option<Vec<String>>,
}

impl ModelFile {
    /// A sample in the file's own values: bits or spins.
    pub fn values(&self, ones: &[u32]) -> Vec<i8> {
        let mut values = vec![-i8::from(self.spins); self.terms.linear.len()];
        ones.iter().for_each(|&one| values[one as usize] = 1);
        values
    }

    /// Whether a text is meant as a model rather than a puzzle.
    pub fn looks_like(text: &str) -> bool {
        is_json(text) || lines(text).any(|(_, line)| qubo_text::is_header(line))
    }
}

impl std::str::FromStr for ModelFile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_FILE_BYTES {
            return Err(format!(
                "The file is larger than the limit of {} MB.",
                MAX_FILE_BYTES >> 20
            ));
        }
        if is_json(text) { bqm_json::parse(without_mark(text)) } else { qubo_text::parse(text) }
    }
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn is_json(text: &str) -> bool {
    without_mark(text).trim_start().starts_with('{')
}

/// The lines that are not blank, with their numbers, whatever ends them.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = without_mark(text).lines().flat_map(|line| line.split('\r'));
    (1..).zip(all.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn check_size(variables: usize) -> Result<(), String> {
    if variables > MAX_VARIABLES {
        return Err(format!("the model has {variables} variables; the limit is {MAX_VARIABLES}."));
    }
    Ok(())
}

fn check_weight(weight: f64) -> Result<f64, String> {
    if weight.abs() <= MAX_WEIGHT && (weight == 0.0 || weight.abs() >= MAX_WEIGHT.recip()) {
        Ok(weight)
    } else {
        Err(format!("a weight must be 0, or between 1e-100 and 1e100 in size, not {weight:e}."))
    }
}

fn expanded_within_limit(model: &Qubo) -> Result<Terms, String> {
    match model.coupler_count() {
        ..=MAX_COUPLERS => Ok(model.expanded()),
        couplers => Err(format!(
            "This model has {couplers} couplers; the limit for this format is {MAX_COUPLERS}. \
             The Ocean script has none."
        )),
    }
}

/// Notes as comment lines, which nothing in them can end early.
fn comments(mark: &str, notes: &[String]) -> String {
    let printable = |note: &String| note.replace(|c| !matches!(c, ' '..='~'), "?");
    notes.iter().map(|note| format!("{mark} {}\n", printable(note))).collect()
}
