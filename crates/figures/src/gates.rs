//! Wires, and the symbols of the gates on them.

use qpuzzle_core::circuit::{Control, Gate};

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

    pub fn boxed(&self, x: f64, wire: usize, label: &str) -> [Node; 2] {
        let y = self.y(wire);
        let width = (width_of(label) + 4.0).max(18.0);
        [
            Node::rect("gate", [x - width / 2.0, y - 9.0], [width, 18.0]).with("rx", 3),
            Node::text("value", [x, y], label),
        ]
    }

    pub fn gate(&self, x: f64, gate: &Gate) -> Vec<Node> {
        self.labelled(x, &gate.op.spelling().0.to_ascii_uppercase(), &gate.controls, &[gate.target])
    }

    /// A gate with its label on each target. A controlled X has the usual ⊕ instead.
    pub fn labelled(
        &self,
        x: f64,
        label: &str,
        controls: &[Control],
        targets: &[usize],
    ) -> Vec<Node> {
        let wires = controls.iter().map(|control| control.qubit).chain(targets.iter().copied());
        let mut nodes = vec![Node::line("link", wires.map(|wire| [x, self.y(wire)]))];
        nodes.extend(controls.iter().map(|&control| self.control(x, control)));
        for &target in targets {
            let y = self.y(target);
            nodes.extend(match label {
                "X" if !controls.is_empty() => [
                    Node::circle("open", [x, y], 7.5),
                    Node::strokes(
                        "link",
                        [[[x - 7.5, y], [x + 7.5, y]], [[x, y - 7.5], [x, y + 7.5]]],
                    ),
                ],
                _ => self.boxed(x, target, label),
            });
        }
        nodes
    }

    pub fn control(&self, x: f64, control: Control) -> Node {
        Node::circle(if control.value { "closed" } else { "open" }, [x, self.y(control.qubit)], 4.0)
    }

    /// The height of a wire's row.
    pub fn row(&self) -> f64 {
        self.row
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
