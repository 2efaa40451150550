//! What a model may hold.

use crate::TextError;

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
/// Sums of weights below this cannot overflow.
const MAX_WEIGHT: f64 = 1e100;
/// The same with room for the sums that turn a file's spins into bits.
pub(super) const MAX_SUMMED_WEIGHT: f64 = 1e110;

pub(super) fn check_length(file: &[u8]) -> Result<(), TextError> {
    if file.len() > MAX_FILE_BYTES {
        let megabytes = MAX_FILE_BYTES >> 20;
        return Err(TextError::whole(format!(
            "The file is larger than the limit of {megabytes} MB."
        )));
    }
    Ok(())
}

pub(super) fn check_size(variables: usize) -> Result<(), String> {
    if variables > MAX_VARIABLES {
        return Err(format!("the model has {variables} variables; the limit is {MAX_VARIABLES}."));
    }
    Ok(())
}

pub(super) fn check_weight(weight: f64) -> Result<f64, String> {
    if weight.abs() <= MAX_WEIGHT && (weight == 0.0 || weight.abs() >= MAX_WEIGHT.recip()) {
        Ok(weight)
    } else {
        Err(format!("a weight must be 0, or between 1e-100 and 1e100 in size, not {weight:e}."))
    }
}
