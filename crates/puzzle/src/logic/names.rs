//! The variables of a text, in the order of their qubits.

use std::collections::BTreeMap;

use super::MAX_BITS;
use crate::text::quote;

const MAX_NAME_CHARS: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Names {
    pub in_order: Vec<String>,
    positions: BTreeMap<String, usize>,
    /// Whether `bits:` has listed them all.
    pub is_closed: bool,
}

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    /// The position of a name. A new one comes last.
    pub fn position(&mut self, name: &str) -> Result<usize, String> {
        if let Some(&position) = self.positions.get(name) {
            return Ok(position);
        }
        if self.is_closed {
            return Err(format!(
                "{} is not listed under “bits:”. Add it there, or correct its spelling.",
                quote(name)
            ));
        }
        if name.chars().count() > MAX_NAME_CHARS {
            return Err(format!(
                "{} is too long; a name has {MAX_NAME_CHARS} letters at most.",
                quote(name)
            ));
        }
        if self.in_order.len() == MAX_BITS {
            return Err(format!("the limit is {MAX_BITS} variables."));
        }
        self.positions.insert(name.into(), self.in_order.len());
        self.in_order.push(name.into());
        Ok(self.in_order.len() - 1)
    }
}

/// Names that can be looked up quickly, in no order of qubits.
#[derive(Default)]
pub(super) struct NameSet<'a>(Vec<&'a str>);

impl<'a> NameSet<'a> {
    pub fn of(mut names: Vec<&'a str>) -> Self {
        tiny_sort::stable::sort(&mut names);
        Self(names)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.binary_search(&name).is_ok()
    }
}

/// The two names that this one is made of, as `ab` is of `a` and `b`.
pub(super) fn product_of(name: &str, is_name: impl Fn(&str) -> bool) -> Option<[&str; 2]> {
    let mut splits = name.char_indices().skip(1).map(|(at, _)| [&name[..at], &name[at..]]);
    splits.find(|parts| parts.iter().all(|part| is_name(part)))
}

/// Whether a number with this name right after it looks like `1e8`.
pub(super) fn could_be_exponent(name: &str) -> bool {
    name.strip_prefix(['e', 'E']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}
