//! `precompress FOLDER` puts a `.br` copy beside each file.
//!
//! The best Brotli takes seconds, so it is done once here and not each time a server starts.

use std::fs::File;

use anyhow::{Context, Result};
use brotli::CompressorReader;

const BUFFER_BYTES: usize = 4096;
const QUALITY: u32 = 11;
const WINDOW_BITS: u32 = 22;

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).context("Name the folder to compress.")?;
    let entries: Vec<_> = std::fs::read_dir(folder)?.collect::<Result<_, _>>()?;
    for path in entries.iter().map(|entry| entry.path()).filter(|path| path.is_file()) {
        let plain = File::open(&path)?;
        let mut compressed = CompressorReader::new(plain, BUFFER_BYTES, QUALITY, WINDOW_BITS);
        let mut name = path.into_os_string();
        name.push(".br");
        std::io::copy(&mut compressed, &mut File::create(name)?)?;
    }
    Ok(())
}
