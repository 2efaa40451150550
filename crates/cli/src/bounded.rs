//! Reading a file that has a limit, without reading much past it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// One byte past `limit` tells the caller that the file is too long. `-` is standard input.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = limit as u64 + 1;
    match path == Path::new("-") {
        true => io::stdin().take(most).read_to_end(&mut bytes)?,
        false => File::open(path)?.take(most).read_to_end(&mut bytes)?,
    };
    Ok(bytes)
}
