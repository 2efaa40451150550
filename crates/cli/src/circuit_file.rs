//! Reads a circuit's text from a file, or from standard input.

use std::path::Path;

use qpuzzle_core::circuit::qasm::MAX_TEXT_BYTES;
use qpuzzle_core::input;

use crate::bounded::read_at_most;

/// The error is a sentence that says what to change.
pub fn read(path: &Path) -> Result<String, String> {
    if path.is_dir() {
        let files = path.join("*.qasm");
        return Err(format!("This is a folder. Name its files, as in {}.", files.display()));
    }
    let bytes = read_at_most(path, MAX_TEXT_BYTES)
        .map_err(|error| format!("The file could not be read: {error}. Check its name."))?;
    input::circuit_text(&bytes).map_err(|error| error.to_string())
}

/// Whether writing to a path would destroy a circuit.
pub fn is_at(path: &Path) -> bool {
    let is_named_so = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("qasm"));
    path.is_file() && (is_named_so || read(path).is_ok_and(|text| input::is_circuit(&text)))
}
