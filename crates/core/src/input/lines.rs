//! The lines of a stream, of which only one is held at a time.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::wording::numbers::grouped;

const MAX_LINES: usize = 20_000_000;
const MAX_LINE_BYTES: usize = 64 << 10;

pub(super) struct Lines {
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

    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        if self.is_after_return && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        if self.reader.fill_buf()?.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        if self.number > MAX_LINES {
            return Err(io::Error::other(format!("the limit is {} lines", grouped(MAX_LINES))));
        }
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            self.is_after_return = byte == b'\r';
            if matches!(byte, b'\r' | b'\n') {
                break;
            }
            if line.len() == MAX_LINE_BYTES {
                let kilobytes = MAX_LINE_BYTES >> 10;
                let cause =
                    format!("line {} is longer than the limit of {kilobytes} KB", self.number);
                return Err(io::Error::other(cause));
            }
            line.push(byte);
        }
        String::from_utf8(line).map(Some).map_err(io::Error::other)
    }
}
