//! Homework with no server: a link gives each student their own variant of a sheet, their page saves
//! a hand-in, and the lecturer's computer works every answer out again.

mod hand_in;
mod marking;
mod register;
pub mod roster;
mod sheets;

use qpuzzle_core::{Envelope, Error};
use serde::{Deserialize, Serialize};

pub use hand_in::{HandIn, MAX_HAND_IN_BYTES};
pub use marking::{FIRST_COLUMNS, Mark, Received, Record, Standing, mark_class, table_of};
pub use register::Register;
pub use sheets::HomeworkSheet;

use crate::digest::digest;
use crate::lesson::Lesson;

const LETTER: char = 'h';
const VERSION: u8 = 1;

/// One student's homework. It is all that their link holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub sheet: HomeworkSheet,
    pub student: String,
    /// The seed of the student's own numbers.
    pub variant: u64,
}

impl Assignment {
    /// A variant depends on nobody else in the class, so a late student changes no other link.
    pub fn new(sheet: HomeworkSheet, student: &str, secret: &str) -> Self {
        Self { sheet, student: student.into(), variant: digest([secret, sheet.name(), student]) }
    }

    /// The fragment of the student's address.
    pub fn to_link(&self) -> Result<String, Error> {
        let payload = postcard::to_allocvec(self).map_err(Error::new)?;
        Envelope { letter: LETTER, version: VERSION, payload }.seal()
    }

    pub fn from_link(link: &str) -> Result<Self, Error> {
        let Envelope { payload, .. } = Envelope::open(link, LETTER, VERSION)?;
        let too_new = "This homework was set with a newer qpuzzle. Reload the page, or update it.";
        postcard::from_bytes(&payload).map_err(|_| Error::new(too_new))
    }

    /// The student's variant, with its answers. The page asks only for its open cards.
    pub fn lesson(&self) -> Result<Lesson, Error> {
        Ok(Lesson::read(&self.sheet.markdown(self.variant)?))
    }
}
