//! The one file that a student hands in. docs/formats.md describes it.

use std::collections::BTreeMap;

use qpuzzle_core::Error;
use qpuzzle_core::input::decode;
use serde::{Deserialize, Serialize};

use super::Assignment;
use crate::digest::digest;

pub const MAX_HAND_IN_BYTES: usize = 1 << 20;
const FORMAT: &str = "qpuzzle-hand-in";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub assignment: Assignment,
    /// When it was saved, by the student's own clock, as in `2027-01-31T09:30:00.000Z`.
    pub saved: String,
    /// By the names of the steps.
    pub answers: BTreeMap<String, String>,
}

/// The link comes early, so that a file that was cut short still says whose it is.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    link: String,
    /// For people to read. The link says whose work it is.
    #[serde(default)]
    id: String,
    #[serde(default)]
    saved: String,
    answers: BTreeMap<String, String>,
    #[serde(default)]
    checksum: String,
}

/// A hand-in that could be read.
pub(super) struct Opened {
    pub hand_in: HandIn,
    /// Whether its answers are as the page saved them.
    pub is_intact: bool,
}

pub(super) struct Damage {
    /// Whose it is, if that much can be read.
    pub assignment: Option<Assignment>,
    pub reason: String,
}

impl HandIn {
    pub fn to_text(&self) -> Result<String, Error> {
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            link: format!("#{}", self.assignment.to_link()?),
            id: self.assignment.student.clone(),
            saved: self.saved.clone(),
            answers: self.answers.clone(),
            checksum: self.checksum(),
        };
        serde_json::to_string_pretty(&stored).map(|text| text + "\n").map_err(Error::new)
    }

    /// It shows damage, and is no defence against a student who means to change the file.
    fn checksum(&self) -> String {
        let texts = self.answers.iter().flat_map(|(name, answer)| [name.as_str(), answer]);
        format!("{:016x}", digest(texts))
    }

    /// For a student who goes on with their work on another device.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Self::open(bytes).map(|opened| opened.hand_in).map_err(|damage| Error::new(damage.reason))
    }

    pub(super) fn open(bytes: &[u8]) -> Result<Opened, Damage> {
        let text = decode(&bytes[..bytes.len().min(MAX_HAND_IN_BYTES)]);
        let link = text.split('"').find(|part| part.starts_with("#h"));
        let assignment = link.and_then(|link| Assignment::from_link(link).ok());
        let damage =
            |reason: &str| Damage { assignment: assignment.clone(), reason: reason.into() };
        if bytes.len() > MAX_HAND_IN_BYTES {
            return Err(damage("The file is over 1 MB, which is too large for a hand-in."));
        }
        let stored: Stored = serde_json::from_str(&text).map_err(|_| match bytes {
            [] => damage("The file is empty."),
            [b'P', b'K', 3, 4, ..] => damage("The file is a zip archive. Unpack it first."),
            _ if text.contains(FORMAT) => damage("The hand-in has been cut short or garbled."),
            _ => damage("The file is not a hand-in that the page saved."),
        })?;
        if stored.format != FORMAT || stored.version > VERSION {
            return Err(damage("The file is not a hand-in that this qpuzzle can read. Update it."));
        }
        let unknown = || damage("The hand-in’s link is damaged, so its student is not known.");
        let assignment = Assignment::from_link(&stored.link).map_err(|_| unknown())?;
        let hand_in = Self { assignment, saved: stored.saved, answers: stored.answers };
        Ok(Opened { is_intact: hand_in.checksum() == stored.checksum, hand_in })
    }
}
