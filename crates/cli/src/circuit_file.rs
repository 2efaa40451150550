//! Reads a circuit's text from a file, or from standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use qpuzzle_core::circuit::qasm::MAX_TEXT_BYTES;
use qpuzzle_core::input;

/// The error is a sentence that says what to change.
pub fn read(path: &Path) -> Result<String, String> {
    if path.is_dir() {
        let files = path.join("*.qasm");
        return Err(format!("This is a folder. Name its files, as in {}.", files.display()));
    }
    let mut bytes = Vec::new();
    let most = MAX_TEXT_BYTES as u64 + 1;
    let read = match path == Path::new("-") {
        true => io::stdin().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    read.map_err(|error| format!("The file could not be read: {error}. Check its name."))?;
    input::circuit_text(&bytes).map_err(|error| error.to_string())
}

/// Whether writing to a path would destroy a circuit.
pub fn is_at(path: &Path) -> bool {
    let is_named_so = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("qasm"));
    path.is_file() && (is_named_so || read(path).is_ok_and(|text| input::is_circuit(&text)))
}
