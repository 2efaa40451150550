//! qbsolv's `.qubo` format.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::meaning::{Meaning, ascii_json};
use super::writing::{Comments, TooManyCouplers, couplers_within_limit, write_couplers};
use crate::Qubo;

/// One line for each variable and each pair. The format has only weights on numbered bits, so
/// comments hold the rest, in forms that qpuzzle's reader knows.
pub struct QuboText {
    model: Arc<Qubo>,
    couplers: u64,
    notes: Vec<String>,
    meaning: Meaning,
}

impl QuboText {
    pub fn of(
        model: Arc<Qubo>,
        notes: Vec<String>,
        meaning: Meaning,
    ) -> Result<Self, TooManyCouplers> {
        Ok(Self { couplers: couplers_within_limit(&model)?, model, notes, meaning })
    }
}

impl Display for QuboText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { model, couplers, notes, meaning } = self;
        let variables = model.variables();
        writeln!(f, "c constant {} (add it to every energy)", model.constant())?;
        if meaning.is_maximised {
            writeln!(f, "c sense maximise (the objective is minus the energy)")?;
        }
        if meaning.spins {
            writeln!(f, "c vartype SPIN (a bit of 0 stands for -1)")?;
        }
        for (variable, label) in meaning.labels.iter().flatten().enumerate() {
            writeln!(f, "c label {variable} is {}", ascii_json(label))?;
        }
        Comments { mark: "c", notes }.fmt(f)?;
        writeln!(f, "p qubo 0 {variables} {variables} {couplers}")?;
        (0..variables).try_for_each(|i| writeln!(f, "{i} {i} {}", model.linear(i)))?;
        write_couplers(model, |i, j, weight| writeln!(f, "{i} {j} {weight}"))
    }
}
