//! Wires, and the symbols of the gates on them.

use qpuzzle_core::circuit::{Gate, Op};

use crate::lettering::{CHARACTER, width_of};
use crate::node::Node;

const WIDEST_ROW: f64 = 46.0;

/// Some wires of a circuit, one under another.
pub(crate) struct Staff {
    /// In order.
    pub wires: Vec<usize>,
    top: f64,
    row: f64,
}

impl Staff {
    /// Spreads the wires from `top` to `bottom`, or further if their rows would be too tight.
    pub fn new(wires: Vec<usize>, top: f64, bottom: f64, least_row: f64) -> Self {
        let row = ((bottom - top - 2.0) / wires.len().max(1) as f64).clamp(least_row, WIDEST_ROW);
        Self { wires, top, row }
    }

    pub fn y(&self, wire: usize) -> f64 {
        self.top + self.row * (self.wires.partition_point(|&other| other < wire) as f64 + 0.5)
    }

    pub fn bottom(&self) -> f64 {
        self.top + self.row * self.wires.len() as f64
    }

    pub fn boxed(&self, x: f64, wire: usize, letter: &str) -> [Node; 2] {
        let y = self.y(wire);
        [
            Node::rect("gate", [x - 9.0, y - 9.0], [18.0; 2]).with("rx", 3),
            Node::text("value", [x, y], letter),
        ]
    }

    pub fn gate(&self, x: f64, gate: &Gate) -> Vec<Node> {
        let y = self.y(gate.target);
        let mut nodes = vec![Node::line("link", reach(gate).map(|wire| [x, self.y(wire)]))];
        nodes.extend(gate.controls.iter().map(|control| {
            let class = if control.value { "closed" } else { "open" };
            Node::circle(class, [x, self.y(control.qubit)], 4.0)
        }));
        match gate.op {
            Op::X if !gate.controls.is_empty() => nodes.extend([
                Node::circle("open", [x, y], 7.5),
                Node::strokes("link", [[[x - 7.5, y], [x + 7.5, y]], [[x, y - 7.5], [x, y + 7.5]]]),
            ]),
            op => nodes.extend(self.boxed(x, gate.target, &op.spelling().0.to_ascii_uppercase())),
        }
        nodes
    }
}

/// The highest and the lowest wire of a gate.
pub(crate) fn reach(gate: &Gate) -> [usize; 2] {
    [gate.qubits().min().unwrap_or(0), gate.qubits().max().unwrap_or(0)]
}

/// A name, cut short if it is wider than `room`.
pub(crate) fn clipped(name: &str, room: f64) -> String {
    if width_of(name) <= room {
        return name.into();
    }
    let kept = (room / (0.85 * CHARACTER)) as usize;
    name.chars().take(kept.saturating_sub(1)).chain(['…']).collect()
}
