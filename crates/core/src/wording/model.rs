//! An entry of a QUBO's matrix, explained.

use qpuzzle_solve::model::{Entry, Share, Source};

use super::line::Line;
use super::numbers::{energy, signed};

/// Where the weight of an entry comes from, as a sentence.
pub fn reason(entry: &Entry) -> String {
    let is_diagonal = entry.at[0] == entry.at[1];
    let weight = signed(entry.weight, 8);
    let sources = listed(&entry.shares);
    match is_diagonal {
        true if entry.shares.is_empty() => "On its own, it does not change the energy.".into(),
        true => format!("On its own, it changes the energy by {weight}: {sources}."),
        false if entry.shares.is_empty() => "They share no rule, so the entry is 0.".into(),
        false => format!("Choosing both adds {weight} to the energy: {sources}."),
    }
}

/// Neighbouring shares of one size are told together, so that a large piece's list stays short.
fn listed(shares: &[Share]) -> String {
    let clause = |alike: &[Share]| {
        let each = signed(alike[0].weight, 8);
        let names: Vec<&str> = alike.iter().map(|share| name(&share.source)).collect();
        match names[..] {
            [only] => format!("{each} for {only}"),
            [first, second] => format!("{each} each for {first} and {second}"),
            _ => format!("{each} each for {} and {} more", names[0], names.len() - 1),
        }
    };
    let is_alike =
        |a: &Share, b: &Share| a.weight == b.weight && noun(&a.source) == noun(&b.source);
    shares.chunk_by(is_alike).map(clause).collect::<Vec<_>>().join(", and ")
}

fn name(source: &Source) -> &str {
    match source {
        Source::Square { counted, .. } => counted,
        Source::Pair { .. } => "breaking a rule about pairs",
        Source::Charge { rule } => rule,
        Source::Objective => "the objective",
    }
}

/// What sort of thing a source is, such as a cell.
fn noun(source: &Source) -> &str {
    name(source).split(' ').next().unwrap_or_default()
}

/// Each share of the weight with its arithmetic, then the weight in both forms.
pub fn entry(entry: &Entry) -> Vec<Line> {
    let is_diagonal = entry.at[0] == entry.at[1];
    let source = |source: &Source| match source {
        Source::Square { counted, weight, target } if is_diagonal => {
            format!("{counted}: {} × (1 − 2 × {target})", energy(*weight))
        }
        Source::Square { counted, weight, .. } => {
            format!("both count for {counted}: 2 × {}", energy(*weight))
        }
        Source::Pair { rule } => format!("together they break the rule that {rule}"),
        Source::Charge { rule } => format!("the penalty of the rule {rule}"),
        Source::Objective => "the objective".into(),
    };
    let shares = entry.shares.iter().map(|it| Line::new(source(&it.source), energy(it.weight)));
    let ising = if is_diagonal { "Ising field h" } else { "Ising coupling J" };
    let totals =
        [Line::new("QUBO weight", energy(entry.weight)), Line::new(ising, energy(entry.ising))];
    shares.chain(totals).collect()
}
