//! Why a source gave no puzzle. A question is a value, so that each shell can ask it in its own way.

use std::fmt;

use qpuzzle_puzzle::Missing;
use serde::{Deserialize, Serialize};

use super::ReadAs;
use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReadError {
    /// It has a fault, or it is something other than a puzzle.
    Refused(Error),
    /// It is not even near a format.
    Unknown(Error),
    /// It does not say that it is in any of these formats, which differ in meaning.
    Ambiguous(Vec<ReadAs>),
    Lacks(Missing),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) | Self::Unknown(error) => error.fmt(f),
            Self::Ambiguous(formats) => {
                f.write_str("This text could be read")?;
                for (place, format) in formats.iter().enumerate() {
                    write!(f, "{} as {}", if place == 0 { "" } else { ", or" }, format.title)?;
                }
                f.write_str(match formats.len() {
                    1 => ", but it does not say so.",
                    _ => ". These differ in meaning, and the text does not say which it is.",
                })
            }
            Self::Lacks(Missing::Colours) => {
                f.write_str("This graph does not say how many colours it may have.")
            }
        }
    }
}

impl std::error::Error for ReadError {}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Refused(error) | ReadError::Unknown(error) => error,
            question => Self::new(question),
        }
    }
}
