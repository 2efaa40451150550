//! What the page has to say about a link, file or text that it was given.

use std::fmt;

use qpuzzle_core::Error;

/// Shown across the top of the page until it is dismissed.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The core's remark on a link that it could open.
    AboutLink(String),
    Refused(Error),
    FileTooLarge {
        megabytes: u32,
    },
    FileUnreadable,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AboutLink(remark) => f.write_str(remark),
            Self::Refused(error) => error.fmt(f),
            Self::FileTooLarge { megabytes } => {
                write!(f, "That file is larger than the limit of {megabytes} MB.")
            }
            Self::FileUnreadable => f.write_str("That file could not be read."),
        }
    }
}

/// Shown under the puzzle text.
#[derive(Clone, Debug, PartialEq)]
pub enum DraftError {
    Unreadable(Error),
    /// The page cannot show this kind of puzzle, and the kind says what to do instead.
    Unsupported {
        advice: &'static str,
    },
}

impl fmt::Display for DraftError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => error.fmt(f),
            Self::Unsupported { advice } => f.write_str(advice),
        }
    }
}
