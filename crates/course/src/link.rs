//! A whole lesson in a link.

use qpuzzle_core::{Envelope, Error};

const LETTER: char = 'l';
const VERSION: u8 = 1;

/// The fragment of an address that holds this Markdown.
pub fn to_link(text: &str) -> Result<String, Error> {
    let envelope = Envelope { letter: LETTER, version: VERSION, payload: text.into() };
    envelope
        .seal()
        .map_err(|_| Error::new("This lesson is too long for a link. Share it as a file."))
}

pub fn from_link(link: &str) -> Result<String, Error> {
    Ok(String::from_utf8_lossy(&Envelope::open(link, LETTER, VERSION)?.payload).into())
}
