//! A model's files and samples.

use serde_json::{Value, json};

use super::limits::{MAX_SUMMED_WEIGHT, MAX_VARIABLES};
use super::packed::Packed;
use super::{ModelFile, files};
use crate::{Choice, Kind, Objective, Reader, TextError};

impl Kind for ModelFile {
    /// The variables that are 1.
    type Answer = Vec<u32>;
    type Packed = Packed;

    const EXAMPLE: &'static str = "p qubo 0 3 3 2\n0 0 -2\n1 1 -3\n2 2 1\n0 1 3\n1 2 -2";

    const TEXT: Option<Reader<Self>> = None;

    const FILES: &'static [Reader<Self>] = files::ALL;

    fn maximised(&self) -> Option<Self> {
        Some(self.with_sense(crate::Sense::Maximise))
    }

    fn check(&self) -> Result<(), TextError> {
        let Objective { constant, linear, pairs } = &*self.terms;
        let size = linear.len();
        let mut weights =
            linear.iter().chain([constant, &self.shift]).chain(pairs.iter().map(|(.., w)| w));
        let is_sound = size <= MAX_VARIABLES
            && weights.all(|weight| weight.abs() <= MAX_SUMMED_WEIGHT)
            && pairs.iter().all(|&(i, j, _)| (i.max(j) as usize) < size)
            && self.labels.as_ref().is_none_or(|labels| labels.len() == size);
        if !is_sound {
            return Err(TextError::whole(
                "This model has a variable, a label or a weight that is out of range.",
            ));
        }
        Ok(())
    }

    fn pack(&self) -> Result<Packed, TextError> {
        Packed::of(self)
    }

    fn unpack(packed: Packed) -> Result<Self, TextError> {
        packed.unpack()
    }

    fn answer(&self, filling: &[Choice]) -> Vec<u32> {
        filling.iter().map(|choice| choice.variable.tag as u32).collect()
    }

    fn accepts(&self, _ones: &Vec<u32>) -> bool {
        true
    }

    fn lines(&self, ones: &Vec<u32>) -> Vec<String> {
        ones.iter().map(|&one| format!("{} is 1", self.name(one as usize))).collect()
    }

    fn sketch(&self, ones: &Vec<u32>) -> String {
        let values = self.values(ones);
        let is_numbered = |variable: usize| self.bare_name(variable) == variable.to_string();
        if (0..values.len()).all(is_numbered) {
            return values.iter().map(i8::to_string).collect::<Vec<_>>().join(" ");
        }
        let named = |(variable, value)| format!("{} = {value}", self.name(variable));
        crate::sketch::wrapped(&values.iter().enumerate().map(named).collect::<Vec<_>>())
    }

    fn json(&self, ones: &Vec<u32>) -> Value {
        let label = |label: &String| label.parse().unwrap_or(Value::Null);
        let labels = self.labels.as_ref().map(|all| all.iter().map(label).collect::<Value>());
        json!({ "sample": self.values(ones), "labels": labels })
    }
}
