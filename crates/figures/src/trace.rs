//! One filling on its way through the oracle: a window of gates, with the bit on each wire.

use qpuzzle_core::solve::oracle::{Oracle, Passage, Stop};
use qpuzzle_core::wording::trace::block_name;

use crate::columns::{Columns, Span, badge};
use crate::figure::{Figure, Pick, Sheet};
use crate::gates::{Staff, clipped};
use crate::lettering::width_of;
use crate::node::Node;
use crate::table::{Table, row};

const VERB_GAP: f64 = 2.0;
const LEAST_COLUMN: f64 = 21.0;
/// Room for a block's name on two lines.
const TOP: f64 = 36.0;
const LEAST_ROW: f64 = 19.0;
/// The column in which the bits stand.
const BITS: f64 = 34.0;

/// `done` gates have acted on `state`.
pub(crate) fn draw(sheet: Sheet, oracle: &Oracle, state: u64, done: usize) -> Figure {
    let stops = oracle.stops();
    let done = done.min(stops.len());
    let longest = oracle.wires.iter().map(|wire| width_of(&wire.name)).fold(0.0, f64::max);
    let margin = longest.min(0.36 * sheet.width) + 8.0;
    let span = Span { left: margin, right: sheet.width, gap: BITS, least_column: LEAST_COLUMN };
    let columns = Columns::within(span, stops.len(), done);
    let bits = columns.gap() + BITS / 2.0;
    let wires = wires_in_view(sheet, oracle, &stops[columns.gates.clone()]);
    let staff = Staff::new(wires, TOP, sheet.height, LEAST_ROW);
    let right = columns.edge(columns.gates.end);

    let mut nodes = blocks(oracle, &stops, &columns, staff.bottom());
    for &wire in &staff.wires {
        let y = staff.y(wire);
        nodes.push(Node::line("wire", [[margin, y], [right, y]]));
        nodes.push(Node::text(
            "end",
            [margin - 6.0, y],
            clipped(wire_name(oracle, wire), margin - 8.0),
        ));
        if columns.gates.end < stops.len() {
            nodes.push(Node::text("start", [right + 2.0, y - 4.0], "…"));
        }
    }
    let mut passage = oracle.passage(state, columns.gates.start);
    let mut from = margin;
    for (gate, stop) in stops.iter().enumerate().take(done).skip(columns.gates.start) {
        let to = columns.middle(gate);
        nodes.push(ones(&staff, &passage, [from, to]));
        passage.pass(stop.gate);
        from = to;
    }
    nodes.push(ones(&staff, &passage, [from, bits]));
    for gate in columns.gates.clone() {
        let left = columns.edge(gate);
        let class = if gate < done { "" } else { "ahead" };
        nodes.push(Node::group(class, staff.gate(columns.middle(gate), stops[gate].gate)));
        let target = Node::rect("target", [left, TOP], [columns.width, staff.bottom() - TOP]);
        nodes.push(target.picks(Pick::Gate(gate as u64)));
    }
    nodes.extend(
        staff.wires.iter().flat_map(|&wire| badge(symbol(&passage, wire), [bits, staff.y(wire)])),
    );

    let title = format!("The filling {} in the oracle", oracle.code.label(state));
    sheet.figure(&title, [sheet.width, staff.bottom() + 2.0], nodes, || {
        let line = |wire: usize| row![wire_name(oracle, wire), symbol(&passage, wire)];
        Table::new(&["wire", "holds"], (0..oracle.wires.len()).map(line))
    })
}

/// All the wires if there is room, or else those that the gates in view touch.
fn wires_in_view(sheet: Sheet, oracle: &Oracle, stops: &[Stop]) -> Vec<usize> {
    let all = 0..oracle.wires.len();
    let has_room = TOP + LEAST_ROW * all.len() as f64 <= 1.3 * sheet.height;
    let is_touched = |wire| stops.iter().any(|stop| stop.gate.qubits().any(|qubit| qubit == wire));
    all.filter(|&wire| has_room || is_touched(wire)).collect()
}

/// A named band behind the gates of each block. That of the last gate to act is lit.
fn blocks(oracle: &Oracle, stops: &[Stop], columns: &Columns, bottom: f64) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut first = columns.gates.start;
    let mut free_from = 0.0;
    for block in stops[columns.gates.clone()].chunk_by(|a, b| a.role == b.role) {
        let end = first + block.len();
        let left = columns.edge(first) + 1.5;
        let width = columns.edge(end - 1) + columns.width - 1.5 - left;
        let is_lit = (first + 1..=end).contains(&columns.done);
        let (band, text) = if is_lit { ("chosen", "lit") } else { ("band", "") };
        nodes.push(Node::rect(band, [left, 1.0], [width, bottom - 1.0]).with("rx", 6));
        let name = block_name(oracle, block[0].role);
        let (verb, subject) = name.split_once(' ').unwrap_or((&name, ""));
        let middle = left + width / 2.0;
        let verb = verb.trim_end_matches(':');
        // Over blocks of one gate the verbs would run together, so some are left out.
        let reach = width_of(verb) / 2.0;
        if middle - reach >= free_from {
            nodes.push(Node::text(text, [middle, 11.0], verb));
            free_from = middle + reach + VERB_GAP;
        }
        if width > 2.0 * LEAST_COLUMN {
            nodes.push(Node::text(text, [middle, 26.0], clipped(subject, width - 4.0)));
        }
        first = end;
    }
    nodes
}

/// The stretch of each wire that carries a 1.
fn ones(staff: &Staff, passage: &Passage, [from, to]: [f64; 2]) -> Node {
    let set = staff.wires.iter().filter(|&&wire| passage.bits[wire]);
    Node::strokes(
        "curve accent thick",
        set.map(|&wire| [[from, staff.y(wire)], [to, staff.y(wire)]]),
    )
}

/// The last wire stands for the sign of the filling's amplitude.
fn wire_name(oracle: &Oracle, wire: usize) -> &str {
    if wire + 1 == oracle.wires.len() { "sign" } else { &oracle.wires[wire].name }
}

fn symbol(passage: &Passage, wire: usize) -> char {
    match wire + 1 == passage.bits.len() {
        true if passage.is_negated => '−',
        true => '+',
        false if passage.bits[wire] => '1',
        false => '0',
    }
}
