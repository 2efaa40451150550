//! The user's own circuit, with one input on its way through it and a place for the next gate.

mod passage;
mod truth;

use qpuzzle_core::check::{Inspection, Level};
use qpuzzle_core::circuit::Control;

use crate::columns::{Columns, Span, badge};
use crate::figure::{Figure, Pick, Sheet};
use crate::gates::{Staff, clipped};
use crate::lettering::{shortened, width_of};
use crate::node::Node;
use passage::{Passage, symbol};

/// Room for the line that says what the last gate did.
const TOP: f64 = 22.0;
const LEAST_ROW: f64 = 22.0;
const LEAST_COLUMN: f64 = 28.0;
/// The widths of the column of bits, of the note on a wrong one, and of the place for a new gate.
const BITS: f64 = 28.0;
const NOTE: f64 = 34.0;
const SLOT: f64 = 34.0;
/// Of more wires than this, only those that matter in the window are drawn.
const MAX_WIRES: usize = 40;

pub struct Workshop<'a> {
    pub inspection: &'a Inspection,
    /// How many gates have acted. A new gate goes after them.
    pub done: usize,
    /// The controls that have been picked for a new gate.
    pub controls: &'a [Control],
    /// What to do next with that gate.
    pub prompt: &'a str,
}

impl Workshop<'_> {
    pub fn draw(&self, sheet: Sheet) -> Figure {
        let inspection = self.inspection;
        let names: Vec<String> = (0..inspection.wires.len()).map(|wire| self.name(wire)).collect();
        let longest = names.iter().map(|name| width_of(name)).fold(30.0, f64::max);
        let margin = longest.min(0.3 * sheet.width) + 12.0;
        let passage = Passage::after(inspection, self.done);
        let faults = passage.as_ref().map(Passage::faults).unwrap_or_default();
        let note = if faults.is_empty() { 0.0 } else { NOTE };
        let span = Span {
            left: margin,
            right: sheet.width,
            gap: BITS + note + SLOT,
            least_column: LEAST_COLUMN,
        };
        let columns = Columns::within(span, inspection.gates.len(), self.done);

        let mut wires = self.wires_in_view(&columns, &faults);
        // The input's sign has a row of its own, under the wires.
        let sign_row = inspection.wires.len();
        wires.extend(passage.as_ref().map(|_| sign_row));
        // The table keeps its room while it is empty, so that no wire moves from under a finger.
        let has_room = passage.is_some()
            && TOP + LEAST_ROW * wires.len() as f64 + truth::HEIGHT <= sheet.height;
        let table_height = if has_room { truth::HEIGHT } else { 0.0 };
        let staff = Staff::new(wires, TOP, sheet.height - table_height, LEAST_ROW);

        let mut nodes = vec![Node::text(
            "label start",
            [0.0, 8.0],
            clipped(&self.news(passage.as_ref()), sheet.width),
        )];
        for &wire in &staff.wires {
            let y = staff.y(wire);
            let name = names.get(wire).map_or("sign", String::as_str);
            let tone = if wire < inspection.search_qubits { "value end" } else { "end" };
            nodes.push(Node::text(tone, [margin - 6.0, y], clipped(name, margin - 11.0)));
            nodes.push(Node::line(
                if wire == sign_row { "grid" } else { "wire" },
                [[margin, y], [sheet.width, y]],
            ));
        }
        nodes.extend(self.ones(&staff, &columns, margin));
        nodes.extend(self.gates(&staff, &columns));
        if let Some(passage) = &passage {
            nodes.extend(levels(&staff, passage, &faults, columns.gap() + BITS / 2.0));
        }
        nodes.extend(self.slots(&staff, columns.edge(self.done) - SLOT / 2.0, sheet.width));
        if self.controls.is_empty() {
            nodes.extend(self.gate_targets(&staff, &columns));
        }
        if has_room && !inspection.columns.is_empty() {
            nodes.push(truth::draw(inspection, sheet.width).at([0.0, staff.bottom() + 2.0]));
        }
        let size = [sheet.width, staff.bottom() + 2.0 + table_height];
        sheet.figure("Your circuit", size, nodes, || truth::table(inspection))
    }

    fn name(&self, wire: usize) -> String {
        let wire = &self.inspection.wires[wire];
        match &wire.meaning {
            Some(meaning) if *meaning != wire.operand => format!("{} {meaning}", wire.operand),
            Some(_) | None => wire.operand.clone(),
        }
    }

    fn wires_in_view(&self, columns: &Columns, faults: &[usize]) -> Vec<usize> {
        let all = 0..self.inspection.wires.len();
        let gates = &self.inspection.gates[columns.gates.clone()];
        let matters = |&wire: &usize| {
            wire < self.inspection.search_qubits
                || faults.iter().take(MAX_WIRES).any(|&faulty| faulty == wire)
                || gates.iter().any(|gate| gate.qubits().any(|qubit| qubit == wire))
        };
        all.clone().filter(|wire| all.len() <= MAX_WIRES || matters(wire)).collect()
    }

    /// What the drawing shows, and what the last gate did.
    fn news(&self, passage: Option<&Passage>) -> String {
        if !self.controls.is_empty() {
            return self.prompt.into();
        }
        let Inspection { gates, gate_count, .. } = self.inspection;
        let Some(last) = self.done.checked_sub(1) else {
            return passage.map_or("No gate has acted.".into(), |it| {
                format!("Input {}, before any gate.", it.bits())
            });
        };
        let place = format!("Gate {} of {gate_count}, line {}", self.done, gates[last].line);
        match passage {
            Some(passage) if passage.is_at_end() => {
                format!("Input {}, after gate {gate_count}, the last.", passage.bits())
            }
            Some(passage) => format!("{place}: {}.", passage.change()),
            None => format!("{place}."),
        }
    }

    /// The stretches of the wires that carry a 1, and those in superposition.
    fn ones(&self, staff: &Staff, columns: &Columns, margin: f64) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut from = margin;
        for done in columns.gates.start..=self.done {
            let Some(passage) = Passage::after(self.inspection, done) else { break };
            let to =
                if done < self.done { columns.middle(done) } else { columns.gap() + BITS / 2.0 };
            for (level, class) in
                [(Level::One, "curve accent thick"), (Level::Mixed, "curve accent thin dashed")]
            {
                let wires =
                    staff.wires.iter().filter(|&&wire| passage.levels.get(wire) == Some(&level));
                nodes.push(Node::strokes(
                    class,
                    wires.map(|&wire| [[from, staff.y(wire)], [to, staff.y(wire)]]),
                ));
            }
            from = to;
        }
        nodes
    }

    fn gates(&self, staff: &Staff, columns: &Columns) -> Vec<Node> {
        let draw = |place: usize| {
            let gate = &self.inspection.gates[place];
            let label = shortened(&gate.label, 4);
            let nodes =
                staff.labelled(columns.middle(place), &label, &gate.controls, &gate.targets);
            Node::group(if place < self.done { "" } else { "ahead" }, nodes)
        };
        columns.gates.clone().map(draw).collect()
    }

    /// A gate can be picked between its highest and its lowest wire.
    fn gate_targets(&self, staff: &Staff, columns: &Columns) -> Vec<Node> {
        let target = |place: usize| {
            let heights = self.inspection.gates[place].qubits().map(|wire| staff.y(wire));
            let top = heights.clone().reduce(f64::min)? - staff.row() / 2.0;
            let bottom = heights.reduce(f64::max)? + staff.row() / 2.0;
            let area =
                Node::rect("target", [columns.edge(place), top], [columns.width, bottom - top]);
            Some(area.picks(Pick::Gate(place as u64)))
        };
        columns.gates.clone().filter_map(target).collect()
    }

    /// Each wire can be tapped along its whole row, and shows where its new gate would stand.
    fn slots(&self, staff: &Staff, x: f64, width: f64) -> Vec<Node> {
        let mut nodes = Vec::new();
        for &wire in staff.wires.iter().filter(|&&wire| wire < self.inspection.wires.len()) {
            let y = staff.y(wire);
            match self.controls.iter().find(|control| control.qubit == wire) {
                Some(&control) => nodes.extend([
                    Node::circle("window chosen", [x, y], 9.0),
                    staff.control(x, control),
                ]),
                None => nodes
                    .extend([Node::circle("slot", [x, y], 8.0), Node::text("", [x, y - 0.5], "+")]),
            }
            let row = Node::rect("target", [0.0, y - staff.row() / 2.0], [width, staff.row()]);
            nodes.push(row.picks(Pick::Wire(wire as u64)));
        }
        nodes
    }
}

/// What each wire holds, and for those that end wrongly what they should hold.
fn levels(staff: &Staff, passage: &Passage, faults: &[usize], x: f64) -> Vec<Node> {
    let mut nodes = Vec::new();
    for &wire in &staff.wires {
        let y = staff.y(wire);
        match (passage.levels.get(wire), passage.sign()) {
            (Some(&level), _) => nodes.extend(badge(symbol(level), [x, y])),
            (None, Some(sign)) => nodes.extend(badge(sign, [x, y])),
            (None, None) => nodes.push(Node::plated("of-gap", [x, y], &passage.angle())),
        }
        if faults.contains(&wire) {
            nodes.push(Node::circle("gap", [x, y], 10.5));
            nodes.push(Node::plated(
                "of-gap start",
                [x + 15.0, y],
                &format!("not {}", passage.wanted(wire)),
            ));
        }
    }
    nodes
}
