//! An entry of a QUBO's matrix, explained.

use qpuzzle_solve::model::{Entry, Source};

use super::line::Line;
use super::numbers::energy;

/// Where each share of the weight comes from, then the weight in both forms.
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
        Source::Objective => "the model’s own weight".into(),
    };
    let shares = entry.shares.iter().map(|it| Line::new(source(&it.source), energy(it.weight)));
    let ising = if is_diagonal { "Ising field h" } else { "Ising coupling J" };
    let totals =
        [Line::new("QUBO weight", energy(entry.weight)), Line::new(ising, energy(entry.ising))];
    shares.chain(totals).collect()
}
