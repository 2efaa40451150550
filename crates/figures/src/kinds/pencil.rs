//! The symbols that a square may hold, each as large as it is likely.

use crate::node::{Node, Px};

/// A less likely symbol would be a speck.
const LEAST_LIKELY: f64 = 0.012;
/// The size of a certain symbol, as a share of its square.
pub(super) const FULL_SIZE: f64 = 0.6;

pub(super) struct Mark {
    pub symbol: char,
    /// Its place among the `of` symbols that the square can hold.
    pub place: usize,
    pub of: usize,
    pub probability: f64,
}

impl Mark {
    /// Its area is its probability. It leaves its own corner for the middle as it wins.
    pub fn draw(&self, corner: [f64; 2], unit: f64) -> Option<Node> {
        let columns = (self.of - 1).isqrt() + 1;
        let rows = self.of.div_ceil(columns);
        let home = [
            ((self.place % columns) as f64 + 0.5) / columns as f64,
            ((self.place / columns) as f64 + 0.5) / rows as f64,
        ];
        let lead = (2.0 * self.probability - 1.0).max(0.0);
        let centre =
            [0, 1].map(|axis| corner[axis] + unit * (home[axis] + lead * (0.5 - home[axis])));
        (self.probability >= LEAST_LIKELY).then(|| {
            Node::text("sized filled", centre, self.symbol)
                .with("font-size", Px(FULL_SIZE * unit * self.probability.sqrt()))
                .with("opacity", format!("{:.2}", 0.6 + 0.4 * self.probability))
        })
    }
}
