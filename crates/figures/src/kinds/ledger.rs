//! A list of rules, each with whether some answer keeps it.

use qpuzzle_core::wording::numbers::grouped;

use crate::lettering::{CHARACTER, shortened};
use crate::node::Node;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    pub rows: Vec<LedgerRow>,
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LedgerRow {
    /// Its position among all the rules.
    pub rule: usize,
    pub text: String,
    /// Not known without an answer.
    pub is_kept: Option<bool>,
}

impl LedgerRow {
    pub fn word(&self) -> &'static str {
        self.is_kept.map_or("", |is_kept| if is_kept { "✓ kept" } else { "✗ broken" })
    }
}

impl Ledger {
    /// The height of a row in a figure.
    pub(crate) const ROW: f64 = 20.0;
    const WORD_WIDTH: f64 = 68.0;

    /// The line that stands for the rules that are left out.
    pub fn rest(&self) -> Option<String> {
        (self.left_out > 0).then(|| format!("and {} more", grouped(self.left_out)))
    }

    /// It takes two rows more than it has rules: the heading, and the rest.
    pub(crate) fn draw(&self, heading: &str, width: f64) -> Node {
        let down = |row: usize| (row as f64 + 0.5) * Self::ROW;
        let fitted = |text: &str, room: f64| shortened(text, (room / (0.9 * CHARACTER)) as usize);
        let mut nodes = vec![Node::text("strong start", [0.0, down(0)], fitted(heading, width))];
        for (place, row) in (1..).zip(&self.rows) {
            let class = if row.is_kept == Some(false) { "of-gap start" } else { "start" };
            let text = fitted(&row.text, width - Self::WORD_WIDTH);
            nodes.push(Node::text(class, [0.0, down(place)], row.word()));
            nodes.push(Node::text("value start", [Self::WORD_WIDTH, down(place)], text));
        }
        let foot = [0.0, down(self.rows.len() + 1)];
        nodes.extend(self.rest().map(|rest| Node::text("start", foot, rest)));
        Node::group("", nodes)
    }
}
