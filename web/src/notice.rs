//! What the page has to say about a link, file or text that it was given.

use std::fmt;

use qpuzzle_core::Error;

use crate::failure::Failure;

/// Shown over the top of the page until it is dismissed.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The core's remark on a link that it could open.
    AboutLink(String),
    Refused(Error),
    Text(TextFault),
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
            Self::Text(fault) => fault.fmt(f),
            Self::FileTooLarge { megabytes } => {
                write!(
                    f,
                    "That file is larger than the limit of {megabytes} MB, which is for saved \
                     results. Puzzle text may have up to 1 MB."
                )
            }
            Self::FileUnreadable => f.write_str("That file could not be read."),
        }
    }
}

/// Why a text gave no puzzle.
#[derive(Clone, Debug, PartialEq)]
pub enum TextFault {
    Refused(Error),
    ModelFile,
    Unread(Failure),
}

impl fmt::Display for TextFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(f),
            Self::ModelFile => f.write_str(
                "This is a QUBO file, which has no puzzle to draw. \
                 Solve it with “qpuzzle solve FILE”.",
            ),
            Self::Unread(failure) => failure.fmt(f),
        }
    }
}
