//! The lines of a stream, of which only one is held at a time.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use qpuzzle_core::input::{MAX_LINE_BYTES, MAX_LINES};
use qpuzzle_core::wording::numbers::grouped;

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    /// The number of the latest line, from 1.
    pub number: usize,
    /// A line feed after a carriage return ends no further line.
    is_after_return: bool,
}

impl Lines {
    pub fn of(bytes: impl Read + 'static) -> Self {
        let mut decoding = DecodeReaderBytesBuilder::new();
        let decoded = decoding.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        Self { reader: BufReader::new(Box::new(decoded)), number: 0, is_after_return: false }
    }

    pub fn next_line(&mut self) -> Result<Option<String>> {
        if self.is_after_return && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        if self.reader.fill_buf()?.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        ensure!(self.number <= MAX_LINES, "The limit is {} lines a file.", grouped(MAX_LINES));
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            self.is_after_return = byte == b'\r';
            if matches!(byte, b'\r' | b'\n') {
                break;
            }
            line.push(byte);
            ensure!(
                line.len() <= MAX_LINE_BYTES,
                "Line {}: it is longer than the limit of {} KB.",
                self.number,
                MAX_LINE_BYTES >> 10
            );
        }
        Ok(Some(String::from_utf8(line)?))
    }
}
