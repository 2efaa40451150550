//! What the writers share.

use crate::{Qubo, Terms};

/// Past this, a file that lists every coupler would be larger than the readers take.
pub const MAX_COUPLERS: u64 = 5_000_000;

/// How many couplers a model has that is past [`MAX_COUPLERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyCouplers(pub u64);

pub(super) fn expanded_within_limit(model: &Qubo) -> Result<Terms, TooManyCouplers> {
    match model.coupler_count() {
        ..=MAX_COUPLERS => Ok(model.expanded()),
        couplers => Err(TooManyCouplers(couplers)),
    }
}

/// Notes as comment lines, which nothing in them can end early.
pub(super) fn comments(mark: &str, notes: &[String]) -> String {
    let printable = |note: &String| note.replace(|c| !matches!(c, ' '..='~'), "?");
    notes.iter().map(|note| format!("{mark} {}\n", printable(note))).collect()
}
