//! Marked bit strings: the textbook's first example of Grover's search.

mod face;
mod lowering;
mod parse;

use serde::{Deserialize, Serialize};

use crate::{Choice, TextError};

pub const MAX_BITS: usize = 64;
pub const MAX_STRINGS: usize = 1000;

/// Some strings of one length, out of all that there are. The task is to find any of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marked {
    /// Of `0` and `1`, with q0 on the left. There is at least one, and none comes twice.
    strings: Vec<String>,
}

impl Marked {
    /// Reads one line, in which `marked:` may be left out. An error names no line.
    pub fn from_list(list: &str) -> Result<Self, TextError> {
        let unnumbered =
            |error: TextError| TextError::whole(format!("In the list, {}", error.cause));
        let keyword = if parse::has_keyword(list) { "" } else { "marked: " };
        parse::parse(&format!("{keyword}{list}")).map_err(unnumbered)
    }

    pub fn strings(&self) -> &[String] {
        &self.strings
    }

    /// The length of each string.
    pub fn bits(&self) -> usize {
        self.strings.first().map_or(0, String::len)
    }

    fn spelled(&self, filling: &[Choice]) -> String {
        let is_set = |bit| filling.iter().any(|choice| choice.variable.tag == bit);
        (0..self.bits()).map(|bit| if is_set(bit) { '1' } else { '0' }).collect()
    }
}
