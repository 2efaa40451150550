//! A Python script that builds the model in D-Wave's Ocean and samples it.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use serde_json::json;

use super::meaning::{Meaning, python};
use super::writing::Comments;
use crate::{Group, Qubo};

/// The squared sums stay whole, which keeps the script short and readable.
pub struct OceanScript {
    /// If the variables are spins, it has the weights on spins, and no squared sums.
    pub model: Arc<Qubo>,
    pub notes: Vec<String>,
    pub meaning: Meaning,
}

impl OceanScript {
    /// The lines that give the variables their labels.
    fn relabelling(&self) -> String {
        let Some(labels) = &self.meaning.labels else { return String::new() };
        let listed: String =
            labels.iter().map(|label| format!("    {},\n", python(label))).collect();
        format!("\nLABELS = [\n{listed}]\nbqm.relabel_variables(dict(enumerate(LABELS)))\n")
    }

    /// The lines that print the objective, if it is not the energy.
    fn objective(&self) -> &'static str {
        if self.meaning.is_maximised {
            "    # Ocean minimises, so the energy is minus the objective that is to be maximised.\n    \
             print(\"objective:\", -best.energy)\n"
        } else {
            ""
        }
    }

    /// Python for the variables that are 1. Labels of mixed types cannot be sorted.
    fn ones(&self) -> &'static str {
        if self.meaning.labels.is_some() || self.meaning.spins {
            "[v for v in bqm.variables if best.sample[v] == 1]"
        } else {
            "sorted(v for v, value in best.sample.items() if value)"
        }
    }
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
            vartype = self.meaning.vartype(),
            relabelling = self.relabelling(),
            objective = self.objective(),
            ones = self.ones(),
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
