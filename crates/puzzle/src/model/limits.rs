//! What a model may hold.

use crate::{TextError, text};

pub const MAX_FILE_BYTES: usize = 128 << 20;
pub const MAX_VARIABLES: usize = 30_000;
/// Over all the problems of one file.
pub(super) const MAX_VARIABLES_IN_ALL: usize = 1_000_000;
/// A matrix's cells are all held while it is read.
pub(super) const MAX_MATRIX_SIDE: usize = 3000;
/// Python's values take some tens of times the room of their text.
pub(super) const MAX_PYTHON_BYTES: usize = 16 << 20;
/// Brackets within brackets in Python's values.
pub(super) const MAX_NESTING: usize = 16;
/// The largest weight that is read, with room for the sums that turn a file's spins into bits.
pub(super) const MAX_SUMMED_WEIGHT: f64 = 1e110;

pub(super) fn check_length(file: &[u8]) -> Result<(), TextError> {
    text::check_length(file, MAX_FILE_BYTES)
}

pub(super) fn check_size(variables: usize) -> Result<(), String> {
    if variables > MAX_VARIABLES {
        return Err(format!("the model has {variables} variables; the limit is {MAX_VARIABLES}."));
    }
    Ok(())
}
