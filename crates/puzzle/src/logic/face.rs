//! The text, link and answers of a logic problem.

use serde_json::{Map, Value, json};

use super::{Aim, Logic, cnf, parse};
use crate::{Choice, Contents, Kind, Problem, Reader, Sense, TextError};

impl Kind for Logic {
    /// The value of each variable, in the order of the qubits.
    type Answer = Vec<bool>;
    /// Its text.
    type Packed = String;

    const EXAMPLE: &'static str = "rule: (a or b) and not c\nrule: exactly 2 of a, b, c, d";

    const TEXT: Option<Reader<Self>> = Some(Reader {
        name: "logic",
        title: "a logic problem",
        fit: |source| parse::fit(source.text),
        read: |source| {
            let parse::Reading { logic, notices } = parse::read(source.text)?;
            Ok(Contents { notices, ..Contents::one(logic) })
        },
        read_line: None,
    });

    const FILES: &'static [Reader<Self>] = &[Reader {
        name: "cnf",
        title: "a DIMACS CNF formula",
        fit: |source| cnf::fit(source.text),
        read: |source| cnf::read(source.text).map(Contents::one),
        read_line: None,
    }];

    fn maximised(&self) -> Option<Self> {
        let aim = Aim { sense: Sense::Maximise, ..self.aim.clone()? };
        Some(Self { aim: Some(aim), ..self.clone() })
    }

    fn check(&self) -> Result<(), TextError> {
        Ok(())
    }

    fn pack(&self) -> Result<String, TextError> {
        Ok(self.to_text())
    }

    fn unpack(text: String) -> Result<Self, TextError> {
        text.try_into()
    }

    fn answer(&self, filling: &[Choice]) -> Vec<bool> {
        self.bits_of(filling)
    }

    fn accepts(&self, bits: &Vec<bool>) -> bool {
        self.is_kept_by(bits)
    }

    fn lines(&self, bits: &Vec<bool>) -> Vec<String> {
        let line = |(name, &bit): (&String, &bool)| format!("{name} = {}", u8::from(bit));
        self.names.iter().zip(bits).map(line).collect()
    }

    /// The values, and then the rules that they break.
    fn sketch(&self, bits: &Vec<bool>) -> String {
        const MOST_BROKEN: usize = 10;
        let is_whole = bits.len() == self.names.len();
        let broken = self.rule_views().filter(|rule| is_whole && !rule.is_kept_by(bits));
        let broken = broken.take(MOST_BROKEN).map(|rule| format!("\nBroken: {}", rule.text()));
        crate::sketch::wrapped(&self.lines(bits)) + &broken.collect::<String>()
    }

    fn json(&self, bits: &Vec<bool>) -> Value {
        let entry = |(name, &bit): (&String, &bool)| (name.clone(), u8::from(bit).into());
        json!({ "assignment": self.names.iter().zip(bits).map(entry).collect::<Map<_, _>>() })
    }
}
