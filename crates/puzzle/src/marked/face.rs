//! The text, link and answers of marked strings.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Marked, parse};
use crate::{Choice, Contents, Fit, Kind, Problem, Reader, TextError};

/// The strings as a link holds them.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    bits: u8,
    numbers: Vec<u64>,
}

impl Kind for Marked {
    type Answer = String;
    type Packed = Packed;

    const EXAMPLE: &'static str = "marked: 101, 110";

    const TEXT: Option<Reader<Self>> = Some(Reader {
        name: "marked",
        title: "marked strings",
        fit: |source| Fit::sure_if(parse::looks_like(source.text)),
        read: |source| parse::parse(source.text).map(Contents::one),
        read_line: None,
    });

    /// The reader has every test, so a sound puzzle is one that reads back as itself.
    fn check(&self) -> Result<(), TextError> {
        if parse::parse(&self.to_text())? != *self {
            return Err(TextError::whole("Marked strings must differ, and hold only 0 and 1."));
        }
        Ok(())
    }

    fn pack(&self) -> Result<Packed, TextError> {
        let number = |string: &String| u64::from_str_radix(string, 2).ok();
        let numbers = self.strings.iter().filter_map(number).collect();
        Ok(Packed { bits: self.bits() as u8, numbers })
    }

    fn unpack(Packed { bits, numbers }: Packed) -> Result<Self, TextError> {
        let spell = |number| format!("{number:0width$b}", width = bits.into());
        let marked = Self { strings: numbers.into_iter().map(spell).collect() };
        marked.check().map(|()| marked)
    }

    fn answer(&self, filling: &[Choice]) -> String {
        self.spelled(filling)
    }

    fn accepts(&self, string: &String) -> bool {
        self.strings.contains(string)
    }

    fn lines(&self, string: &String) -> Vec<String> {
        vec![string.clone()]
    }

    fn sketch(&self, string: &String) -> String {
        string.clone()
    }

    fn json(&self, string: &String) -> Value {
        json!({ "bits": string })
    }
}
