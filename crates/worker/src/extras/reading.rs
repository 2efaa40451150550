//! Reading whatever a user types, pastes, drops or opens.

use qpuzzle_core::input::{self, Input};
use qpuzzle_core::{Error, Outcome, Puzzle, Run};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;

/// A browser takes seconds to lay out a much longer text in a box.
pub const MAX_SHOWN_BYTES: usize = 64 << 10;
const MAX_LISTED_PUZZLES: usize = 500;

/// The bytes of a text or a file. There is always exactly one reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadText(#[serde(with = "serde_bytes")] pub Vec<u8>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The decoded text, unless it is too long to show.
    pub text: Option<String>,
    pub content: Result<Content, Unreadable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Content {
    /// `first` holds at least one of the `total`, and no more than a list can offer.
    Puzzles {
        first: Vec<Puzzle>,
        total: usize,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unreadable {
    Refused(Error),
    /// A QUBO, or a saved result of one. The page cannot show it, and it may be very large.
    ModelFile,
}

impl Request for ReadText {
    type Reply = Reading;

    fn perform(self, outbox: Outbox<Reading>) -> Result<(), Error> {
        outbox.reply(&read(&self.0));
        Ok(())
    }
}

fn read(bytes: &[u8]) -> Reading {
    let text = input::decode(bytes);
    let content = content_of(&text);
    Reading { text: (text.len() <= MAX_SHOWN_BYTES).then(|| text.into()), content }
}

fn content_of(text: &str) -> Result<Content, Unreadable> {
    let input = input::read(text).map_err(|error| Unreadable::Refused(error.into()))?;
    if holds_model(&input) {
        return Err(Unreadable::ModelFile);
    }
    Ok(match input {
        Input::Puzzles(input::Found { mut puzzles, .. }) => {
            let total = puzzles.len();
            puzzles.truncate(MAX_LISTED_PUZZLES);
            Content::Puzzles { first: puzzles, total }
        }
        Input::Link(link) => Content::Link { run: link.run, notice: link.notice },
        Input::Result(saved) => Content::Result { run: saved.run, outcome: saved.outcome },
    })
}

fn holds_model(input: &Input) -> bool {
    let is_model = |puzzle: &Puzzle| matches!(puzzle, Puzzle::Model(_));
    match input {
        Input::Puzzles(found) => found.puzzles.iter().any(is_model),
        Input::Link(link) => is_model(&link.run.puzzle),
        Input::Result(saved) => is_model(&saved.run.puzzle),
    }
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

    #[test]
    fn a_file_in_utf_16_is_decoded_and_read() {
        let marked = format!("\u{feff}{SUDOKU}");
        let bytes: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let content = Ok(Content::Puzzles { first: vec![SUDOKU.parse().unwrap()], total: 1 });
        assert_eq!(read(&bytes), Reading { text: Some(SUDOKU.into()), content });
    }

    #[test]
    fn only_the_first_500_puzzles_are_sent_but_all_are_counted() {
        let content = read(SUDOKU.repeat(501).as_bytes()).content;
        let first = vec![SUDOKU.parse().unwrap(); 500];
        assert_eq!(content, Ok(Content::Puzzles { first, total: 501 }));
    }

    #[test]
    fn a_text_of_more_than_64_kb_is_not_sent_back() {
        assert!(read(&[b'x'; 65_536]).text.is_some());
        assert!(read(&[b'x'; 65_537]).text.is_none());
    }

    #[test]
    fn bad_text_comes_back_with_its_refusal() {
        let content = Err(Unreadable::Refused("12345".parse::<Puzzle>().unwrap_err()));
        assert_eq!(read(b"12345"), Reading { text: Some("12345".into()), content });
    }

    #[test]
    fn an_empty_or_binary_file_is_refused() {
        let files: [&[u8]; 4] = [b"", b" \n", b"\x89PNG\r\n\x1a\n\0\xff", b"\xff\xfe\x00\xd8\x31"];
        for bytes in files {
            assert!(matches!(read(bytes).content, Err(Unreadable::Refused(_))), "{bytes:?}");
        }
    }

    #[test]
    fn a_link_that_was_cut_short_is_refused() {
        let link = Run::preset("5x8").unwrap().to_link().unwrap();
        let content = read(&link.as_bytes()[..link.len() - 3]).content;
        assert!(matches!(content, Err(Unreadable::Refused(_))), "{content:?}");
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
    fn a_model_is_only_reported() {
        let models: [&[u8]; 3] = [
            frozen!("puzzles/small.qubo"),
            frozen!("puzzles/spins.json"),
            frozen!("results/qbsolv-model.json"),
        ];
        for bytes in models {
            assert_eq!(read(bytes).content, Err(Unreadable::ModelFile));
        }
    }
}
