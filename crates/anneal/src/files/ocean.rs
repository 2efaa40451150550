//! A Python script that builds the model in D-Wave's Ocean and samples it.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use serde_json::json;

use super::writing::Comments;
use crate::{Group, Qubo};

/// The squared sums stay whole, which keeps the script short and readable.
pub struct OceanScript {
    pub model: Arc<Qubo>,
    pub notes: Vec<String>,
}

impl Display for OceanScript {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let terms = self.model.terms();
        write!(
            f,
            include_str!("ocean.py.in"),
            notes = Comments { mark: "#", notes: &self.notes },
            constant = terms.constant,
            linear = json!(terms.linear),
            groups = Squares(&terms.groups),
            pairs = Pairs(&terms.pairs),
            tenure = if terms.groups.is_empty() { "None" } else { "min(2, len(LINEAR) // 2)" },
        )
    }
}

struct Squares<'a>(&'a [Group]);

impl Display for Squares<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|Group { weight, target, members }| {
            writeln!(f, "    ({weight}, {target}, {members:?}),")
        })
    }
}

struct Pairs<'a>(&'a [(u32, u32, f64)]);

impl Display for Pairs<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(i, j, weight)| writeln!(f, "    ({i}, {j}, {weight}),"))
    }
}
