//! qbsolv's `.qubo` format.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::writing::{Comments, TooManyCouplers, couplers_within_limit, write_couplers};
use crate::Qubo;

/// One line for each variable and each pair. The format has no constant, so a comment holds it.
pub struct QuboText {
    model: Arc<Qubo>,
    couplers: u64,
    notes: Vec<String>,
}

impl QuboText {
    pub fn of(model: Arc<Qubo>, notes: Vec<String>) -> Result<Self, TooManyCouplers> {
        Ok(Self { couplers: couplers_within_limit(&model)?, model, notes })
    }
}

impl Display for QuboText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { model, couplers, notes } = self;
        let variables = model.variables();
        writeln!(f, "c constant {} (add it to every energy)", model.constant())?;
        Comments { mark: "c", notes }.fmt(f)?;
        writeln!(f, "p qubo 0 {variables} {variables} {couplers}")?;
        (0..variables).try_for_each(|i| writeln!(f, "{i} {i} {}", model.linear(i)))?;
        write_couplers(model, |i, j, weight| writeln!(f, "{i} {j} {weight}"))
    }
}
