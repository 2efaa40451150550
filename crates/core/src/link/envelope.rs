//! The outer layer of every sort and version of link: packing, base64 and a checksum.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::error::Error;

const PLAIN: u8 = b'p';
const DEFLATED: u8 = b'z';
/// The letter, the version's digit, and how the payload is packed.
const HEAD_CHARS: usize = 3;
const CHECKSUM_CHARS: usize = 8;
const MAX_LINK_CHARS: usize = 16_384;
const MAX_PAYLOAD_BYTES: usize = 65_536;

pub struct Envelope {
    /// Says what the link holds: `q` for a run.
    pub letter: char,
    pub version: u8,
    pub payload: Vec<u8>,
}

impl Envelope {
    pub fn seal(&self) -> Result<String, Error> {
        let Self { letter, version, payload } = self;
        if payload.len() > MAX_PAYLOAD_BYTES {
            return Err(too_long());
        }
        let deflated = miniz_oxide::deflate::compress_to_vec(payload, 9);
        let (form, bytes) =
            if deflated.len() < payload.len() { (DEFLATED, &deflated) } else { (PLAIN, payload) };
        let body =
            format!("{letter}{version}{}{}", char::from(form), URL_SAFE_NO_PAD.encode(bytes));
        if body.len() + CHECKSUM_CHARS > MAX_LINK_CHARS {
            return Err(too_long());
        }
        Ok(format!("{body}{}", checksum(&body)))
    }

    /// Opens a link of the sort that `letter` names, up to the version `newest`.
    pub fn open(link: &str, letter: char, newest: u8) -> Result<Self, Error> {
        if link.len() > 4 * MAX_LINK_CHARS {
            return Err(too_long());
        }
        let fragment = fragment(link, letter);
        if fragment.len() > MAX_LINK_CHARS {
            return Err(too_long());
        }
        let body = checked_body(&fragment).ok_or_else(damaged)?;
        let [first, digit @ b'1'..=b'9', form @ (PLAIN | DEFLATED), encoded @ ..] = body.as_bytes()
        else {
            return Err(too_new());
        };
        let version = digit - b'0';
        if char::from(*first) != letter || version > newest {
            return Err(too_new());
        }
        let mut payload = URL_SAFE_NO_PAD.decode(encoded).map_err(|_| damaged())?;
        if *form == DEFLATED {
            payload =
                miniz_oxide::inflate::decompress_to_vec_with_limit(&payload, MAX_PAYLOAD_BYTES)
                    .map_err(|_| too_long())?;
        }
        Ok(Self { letter, version, payload })
    }
}

pub(super) fn looks_like(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}<(\"'".contains(c));
    let bare = text.trim_start_matches('#');
    let is_bare = matches!(bare.as_bytes(), [b'q', b'1'..=b'9', PLAIN | DEFLATED, ..])
        && bare.len() >= HEAD_CHARS + CHECKSUM_CHARS;
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let has_fragment =
        first_word.as_bytes().windows(3).any(|three| matches!(three, [b'#', b'q', b'1'..=b'9']));
    text.starts_with("http://") || text.starts_with("https://") || is_bare || has_fragment
}

fn damaged() -> Error {
    Error::new("This link is damaged: part of it is missing or changed. Ask for it again.")
}

pub(super) fn too_new() -> Error {
    Error::new("This link was made by a newer qpuzzle. Reload the page, or update the program.")
}

fn too_long() -> Error {
    Error::new(format!(
        "A link has a limit of {MAX_LINK_CHARS} characters, and {MAX_PAYLOAD_BYTES} bytes \
         unpacked. Share the puzzle, and any circuit, as a file."
    ))
}

fn checksum(body: &str) -> String {
    const CRC32: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
    format!("{:08x}", CRC32.checksum(body.as_bytes()))
}

/// The fragment without percent-encoding, line wraps, or whatever was added after it.
fn fragment(link: &str, letter: char) -> String {
    let mut decoded = String::new();
    let mut rest = link;
    while let Some((before, after)) = rest.split_once('%') {
        let byte = after.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        decoded += before;
        decoded.push(byte.map_or('%', char::from));
        rest = if byte.is_some() { &after[2..] } else { after };
    }
    decoded += rest;
    let start = decoded.find(&format!("#{letter}")).map_or(0, |hash| hash + 1);
    let unwrapped = decoded[start..]
        .chars()
        .filter(|c| !c.is_whitespace() && !"\u{200b}\u{feff}\u{ad}<>(\"'".contains(*c));
    unwrapped.take_while(|&c| c.is_ascii_alphanumeric() || c == '-' || c == '_').collect()
}

/// The longest start of `fragment` that is followed by its own checksum.
fn checked_body(fragment: &str) -> Option<&str> {
    let last = fragment.len().checked_sub(CHECKSUM_CHARS)?;
    let bodies =
        (last.saturating_sub(200).max(HEAD_CHARS)..=last).rev().map(|end| fragment.split_at(end));
    bodies.into_iter().find(|(body, rest)| rest.starts_with(&checksum(body))).map(|(body, _)| body)
}
