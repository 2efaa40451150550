//! An edge as files list it: between nodes with the file's own numbers.

use super::builder::Builder;
use crate::scan::{number, whole_number};

pub(super) struct Pair<'a> {
    pub numbers: [usize; 2],
    /// As it is written.
    pub weight: Option<&'a str>,
}

impl<'a> Pair<'a> {
    pub fn of(fields: &[&'a str]) -> Option<Self> {
        let (&[first, second], rest) = fields.split_first_chunk()?;
        let numbers = [whole_number(first)?, whole_number(second)?];
        (rest.len() <= 1).then(|| Self { numbers, weight: rest.first().copied() })
    }

    /// The file numbers its nodes from `first`.
    pub fn add_to(&self, builder: &mut Builder, first: usize) -> Result<(), String> {
        let numbers = first..first + builder.parts.nodes.len();
        if let Some(stray) = self.numbers.iter().find(|number| !numbers.contains(number)) {
            return Err(format!(
                "there is no node {stray}: the file promises {}, numbered from {first}.",
                numbers.len()
            ));
        }
        builder
            .join(self.numbers.map(|number| number - first), self.weight.map_or(Ok(1.0), number)?)
    }
}
