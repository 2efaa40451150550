//! qbsolv's `.qubo` format.

use super::writing::{TooManyCouplers, comments, expanded_within_limit};
use crate::{Qubo, Terms};

/// One line for each variable and each pair. The format has no constant, so a comment holds it.
pub fn to_qubo_text(model: &Qubo, notes: &[String]) -> Result<String, TooManyCouplers> {
    let Terms { constant, linear, pairs, .. } = expanded_within_limit(model)?;
    let mut text =
        format!("c constant {constant} (add it to every energy)\n") + &comments("c", notes);
    text += &format!("p qubo 0 {0} {0} {1}\n", linear.len(), pairs.len());
    let diagonal = (0..).zip(linear).map(|(i, weight)| (i, i, weight));
    text.extend(diagonal.chain(pairs).map(|(i, j, weight)| format!("{i} {j} {weight}\n")));
    Ok(text)
}
