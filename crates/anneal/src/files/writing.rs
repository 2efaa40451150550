//! What the writers share.

use std::fmt::{self, Display, Formatter};

use crate::Qubo;

/// Past this, a file that lists every coupler would be larger than the readers take.
pub const MAX_COUPLERS: u64 = 5_000_000;

/// How many couplers a model has that is past [`MAX_COUPLERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyCouplers(pub u64);

pub(super) fn couplers_within_limit(model: &Qubo) -> Result<u64, TooManyCouplers> {
    match model.coupler_count() {
        couplers @ ..=MAX_COUPLERS => Ok(couplers),
        couplers => Err(TooManyCouplers(couplers)),
    }
}

/// Writes something for each coupler `(i, j, weight)`, without ever holding them all.
pub(super) fn write_couplers(
    model: &Qubo,
    mut write: impl FnMut(u32, u32, &str) -> fmt::Result,
) -> fmt::Result {
    // Spelling a float is slow, and most couplers have the weight of the one before.
    let mut last_weight = f64::NAN;
    let mut spelled = String::new();
    let mut result = Ok(());
    model.each_coupler(|i, j, weight| {
        if result.is_err() {
            return;
        }
        if weight != last_weight {
            last_weight = weight;
            spelled = weight.to_string();
        }
        result = write(i, j, &spelled);
    });
    result
}

/// Notes as comment lines, which nothing in them can end early.
pub(super) struct Comments<'a> {
    pub mark: &'static str,
    pub notes: &'a [String],
}

impl Display for Comments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let printable = |note: &String| note.replace(|c| !matches!(c, ' '..='~'), "?");
        self.notes.iter().try_for_each(|note| writeln!(f, "{} {}", self.mark, printable(note)))
    }
}
