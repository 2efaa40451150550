//! Reading whatever a user types, pastes, drops or opens.

use std::io::{BufReader, Cursor, Read};

use qpuzzle_core::input::{self, Arrival, Found, Hints, Input, ReadError};
use qpuzzle_core::puzzles::Source;
use qpuzzle_core::{Error, Outcome, Puzzle, Run};
use serde::{Deserialize, Serialize};

use super::attached::AttachedFile;
use super::listing::{Listing, Offering};
use crate::outbox::Outbox;
use crate::request::Request;

/// A browser takes seconds to lay out a much longer text in a box.
pub const MAX_SHOWN_BYTES: usize = 64 << 10;
/// The page itself holds the puzzle that is read. A collection may be of any size.
const MAX_MEGABYTES: usize = 8;
/// The page shows a circuit's text whole, and sends it to a worker at each change.
const MAX_CIRCUIT_BYTES: usize = 1 << 20;
const LONG_CIRCUIT: &str = "The page takes a circuit of up to 1 MB. Check this one in a terminal, \
                            with `qpuzzle check`.";
/// Each slice of a file is a call to the browser.
const SLICE_BYTES: usize = 1 << 20;

/// There is always exactly one reply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadText {
    /// Without one, it is the file that the page has sent ahead.
    pub text: Option<String>,
    pub hints: Hints,
    /// Which of several puzzles, from 0.
    pub place: usize,
    pub expected: Expected,
}

/// What a text is taken for, going by where it came in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Expected {
    /// A link or a saved result is welcome too, but a circuit is refused.
    #[default]
    Puzzle,
    Circuit,
    Either,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The decoded text, unless it is binary or too long to show.
    pub text: Option<String>,
    pub content: Result<Content, ReadError>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Content {
    Puzzle {
        puzzle: Puzzle,
        listing: Listing,
    },
    Link {
        run: Run,
        notice: Option<String>,
    },
    /// A hardware run that has already been paid for.
    Result {
        run: Run,
        outcome: Outcome,
    },
    /// OpenQASM, which has yet to be checked.
    Circuit(String),
}

impl Request for ReadText {
    type Reply = Reading;

    fn perform(self, outbox: Outbox<Reading>) -> Result<(), Error> {
        outbox.reply(&self.read());
        Ok(())
    }
}

impl ReadText {
    pub fn read(mut self) -> Reading {
        let stream: Box<dyn Read> = match self.text.take() {
            Some(text) => Box::new(Cursor::new(text)),
            None => Box::new(BufReader::with_capacity(SLICE_BYTES, AttachedFile::default())),
        };
        self.read_from(stream)
    }

    fn read_from(&self, stream: Box<dyn Read>) -> Reading {
        match Arrival::of(stream, &self.hints, MAX_MEGABYTES) {
            Ok(Arrival::Whole(bytes)) => {
                let text = input::decode(&bytes);
                if self.is_circuit(&text) {
                    return Reading {
                        text: None,
                        content: circuit(&bytes).map_err(ReadError::from),
                    };
                }
                let content = self.content_of(Source { bytes: &bytes, text: &text });
                let is_shown = text.len() <= MAX_SHOWN_BYTES && !text.contains('\0');
                Reading { text: is_shown.then(|| text.into()), content }
            }
            Ok(Arrival::Collection(collection)) => {
                let read_as = collection.read_as.clone();
                let notices = collection.notices.clone();
                let puzzles = &mut collection.map(|hinted| Ok(hinted?.puzzle));
                Reading {
                    text: None,
                    content: self.picked(Offering { read_as, notices, total: None, puzzles }),
                }
            }
            Err(error) => Reading { text: None, content: Err(error.into()) },
        }
    }

    fn is_circuit(&self, text: &str) -> bool {
        match self.expected {
            Expected::Puzzle => false,
            Expected::Circuit => true,
            Expected::Either => input::is_circuit(text),
        }
    }

    fn content_of(&self, source: Source) -> Result<Content, ReadError> {
        match input::read_with(source, &self.hints)? {
            Input::Puzzles(Found { read_as, puzzles, notices, .. }) => {
                let total = Some(puzzles.len());
                self.picked(Offering {
                    read_as,
                    notices,
                    total,
                    puzzles: &mut puzzles.into_iter().map(Ok),
                })
            }
            Input::Link(link) => Ok(Content::Link { run: link.run, notice: link.notice }),
            Input::Result(saved) => Ok(Content::Result { run: saved.run, outcome: saved.outcome }),
        }
    }

    fn picked(&self, offering: Offering) -> Result<Content, ReadError> {
        let (puzzle, listing) = offering.pick(self.place)?;
        Ok(Content::Puzzle { puzzle, listing })
    }
}

fn circuit(bytes: &[u8]) -> Result<Content, Error> {
    if bytes.len() > MAX_CIRCUIT_BYTES {
        return Err(Error::new(LONG_CIRCUIT));
    }
    input::circuit_text(bytes).map(Content::Circuit)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SUDOKU: &str = "..34341221434321\n";

    macro_rules! frozen {
        ($name:literal) => {
            include_bytes!(concat!("../../../../tests/formats/release-1/", $name))
        };
    }

    fn read(bytes: &[u8]) -> Reading {
        ReadText::default().read_from(Box::new(Cursor::new(bytes.to_vec())))
    }

    fn pick(text: &str, place: usize) -> Result<(Puzzle, Listing), ReadError> {
        match (ReadText { text: Some(text.into()), place, ..ReadText::default() }).read().content? {
            Content::Puzzle { puzzle, listing } => Ok((puzzle, listing)),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_file_in_utf_16_is_decoded_and_read() {
        let marked = format!("\u{feff}{SUDOKU}");
        let bytes: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&bytes), read(SUDOKU.as_bytes()));
        assert_eq!(read(&bytes).text.as_deref(), Some(SUDOKU));
    }

    #[test]
    fn only_the_500_puzzles_around_the_picked_one_are_listed() {
        let text = SUDOKU.repeat(501);
        let (_, listing) = pick(&text, 2).unwrap();
        assert_eq!((listing.first, listing.summaries.len(), listing.total), (0, 500, Some(501)));
        assert!(listing.account.contains("problem 3 of 501"), "{}", listing.account);
        let (_, listing) = pick(&text, 500).unwrap();
        assert_eq!((listing.first, listing.summaries), (500, vec!["501: ..34341221434321".into()]));
        assert!(pick(&text, 501).unwrap_err().to_string().contains("only 501 puzzles"));
    }

    #[test]
    fn a_long_collection_is_read_no_further_than_its_list() {
        let text = SUDOKU.repeat(70_000) + "1234\n";
        assert_eq!(pick(&text, 600).unwrap().1.total, None);
        assert!(pick(&text, 70_000).unwrap_err().to_string().starts_with("Line 70001"));
    }

    #[test]
    fn a_text_of_more_than_64_kb_is_not_sent_back() {
        assert!(read(&[b'x'; 65_536]).text.is_some());
        assert!(read(&[b'x'; 65_537]).text.is_none());
    }

    #[test]
    fn bad_text_comes_back_with_its_refusal() {
        let content = Err(input::read("12345").unwrap_err());
        assert_eq!(read(b"12345"), Reading { text: Some("12345".into()), content });
    }

    #[test]
    fn an_empty_or_binary_file_is_refused() {
        let files: [&[u8]; 4] = [b"", b" \n", b"\x89PNG\r\n\x1a\n\0\xff", b"\xff\xfe\x00\xd8\x31"];
        for bytes in files {
            assert!(read(bytes).content.is_err(), "{bytes:?}");
        }
    }

    #[test]
    fn a_link_that_was_cut_short_is_refused() {
        let link = Run::preset("5x8").unwrap().to_link().unwrap();
        let content = read(&link.as_bytes()[..link.len() - 3]).content;
        assert!(matches!(content, Err(ReadError::Refused(_))), "{content:?}");
    }

    #[test]
    fn every_sort_of_reading_survives_the_way_to_the_page() {
        let link = Run::preset("5x8").unwrap().to_link().unwrap();
        let files: [&[u8]; 5] = [
            frozen!("puzzles/tiling.txt"),
            link.as_bytes(),
            frozen!("results/whole-tiling.json"),
            frozen!("puzzles/small.qubo"),
            b"12345",
        ];
        for reading in files.map(read) {
            assert_eq!(postcard::from_bytes(&crate::outbox::encoded(&reading)), Ok(reading));
        }
    }

    #[test]
    fn a_link_gives_its_run() {
        let link = Run::preset("5x8").unwrap().to_link().unwrap();
        let run = Run::from_link(&link).unwrap().run;
        assert_eq!(read(link.as_bytes()).content, Ok(Content::Link { run, notice: None }));
    }

    #[test]
    fn a_saved_result_gives_its_receipt() {
        let content = read(frozen!("results/hybrid-sudoku.json")).content;
        let Ok(Content::Result { outcome, .. }) = content else { panic!("{content:?}") };
        assert!(outcome.receipt().is_some());
    }

    #[test]
    fn a_model_can_be_maximised_and_a_sudoku_cannot() {
        let model = std::str::from_utf8(frozen!("puzzles/small.qubo")).unwrap();
        assert!(pick(model, 0).unwrap().1.can_maximise);
        assert!(!pick(SUDOKU, 0).unwrap().1.can_maximise);
    }
}
