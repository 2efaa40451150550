//! Where gates stand when one input is followed through them, and the bits that it has come to.

use std::ops::Range;

use crate::node::Node;

const COLUMN: f64 = 36.0;
/// Room for the sign that more gates follow.
const MORE: f64 = 16.0;

/// A window of gates. There is a gap between those that have acted and the rest.
pub(crate) struct Columns {
    pub gates: Range<usize>,
    pub done: usize,
    pub width: f64,
    left: f64,
    gap: f64,
}

/// The room that a figure has for its gates.
pub(crate) struct Span {
    pub left: f64,
    pub right: f64,
    pub gap: f64,
    /// Columns narrow this far if all the gates then fit.
    pub least_column: f64,
}

impl Columns {
    pub fn within(Span { left, right, gap, least_column }: Span, all: usize, done: usize) -> Self {
        let narrowed = (right - left - gap) / all.max(1) as f64;
        if narrowed >= least_column {
            return Self { gates: 0..all, done, left, gap, width: narrowed.min(COLUMN) };
        }
        let room = (((right - left - gap - MORE) / COLUMN) as usize).max(1);
        let first = done.saturating_sub((2 * room).div_ceil(3)).min(all.saturating_sub(room));
        Self { gates: first..(first + room).min(all), done, left, gap, width: COLUMN }
    }

    /// The left edge of a gate's column.
    pub fn edge(&self, gate: usize) -> f64 {
        let past_gap = if gate >= self.done { self.gap } else { 0.0 };
        self.left + self.width * (gate - self.gates.start) as f64 + past_gap
    }

    pub fn middle(&self, gate: usize) -> f64 {
        self.edge(gate) + self.width / 2.0
    }

    /// The left edge of the gap.
    pub fn gap(&self) -> f64 {
        self.edge(self.done) - self.gap
    }
}

/// What a wire holds, on a disc. A 1 and a minus sign stand out.
pub(crate) fn badge(symbol: char, centre: [f64; 2]) -> [Node; 2] {
    let (disc, text) =
        if matches!(symbol, '1' | '−') { ("dot accent", "inverse") } else { ("open", "strong") };
    [Node::circle(disc, centre, 8.5), Node::text(text, centre, symbol)]
}
