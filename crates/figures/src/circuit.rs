//! The search circuit, with named wires and blocks that open into their gates.

use qpuzzle_core::circuit::Gate;
use qpuzzle_core::solve::oracle::{Block, Oracle, Role};
use qpuzzle_core::solve::report::grover::{GroverReport, Phase};
use qpuzzle_core::wording::numbers::count;
use qpuzzle_core::wording::trace::block_name;

use crate::figure::{Figure, Pick, Sheet};
use crate::gates::{Staff, clipped, reach};
use crate::lettering::width_of;
use crate::node::Node;
use crate::table::{Table, row};

const LEAST_ROW: f64 = 19.0;
const COLUMN: f64 = 22.0;
const BLOCK_WIDTHS: [f64; 2] = [22.0, 48.0];
/// The heights of the bracket over the iteration, of the parts' titles, and of the first wire's row.
const BRACKET: f64 = 9.0;
const TITLES: f64 = 32.0;
const TOP: f64 = 44.0;
/// The room that the title of a part needs.
const PART: f64 = 58.0;

const PARTS: [&str; 4] = ["prepare", "oracle", "diffuser", "measure"];

/// The part of the circuit that a step is in. A style sheet marks it, so a scrub redraws nothing.
pub fn part_at(report: &GroverReport, step: u32) -> &'static str {
    PARTS[match report.phase(step) {
        Phase::Superposition => 0,
        Phase::Oracle(_) => 1,
        Phase::Diffuser(_) => 2,
        Phase::Measurement => 3,
    }]
}

/// The cells and rules that are lit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Focus {
    pub cells: Vec<usize>,
    pub rules: Vec<usize>,
}

impl Focus {
    pub fn on_role(oracle: &Oracle, role: Role) -> Self {
        match role {
            Role::Check(rule) | Role::Undo(rule) => {
                Self { cells: oracle.checks[rule].cells.clone(), rules: vec![rule] }
            }
            Role::Kickback | Role::Diffuser | Role::Interference | Role::Own => Self::default(),
        }
    }

    /// On the rule of the last gate to act.
    pub fn after_gates(oracle: &Oracle, done: usize) -> Self {
        let role = done.checked_sub(1).and_then(|last| Some(oracle.stops().get(last)?.role));
        role.map(|role| Self::on_role(oracle, role)).unwrap_or_default()
    }

    pub fn on_cells(oracle: &Oracle, cells: &[usize]) -> Self {
        let rules = (0..oracle.checks.len())
            .filter(|&rule| oracle.checks[rule].cells.iter().any(|cell| cells.contains(cell)));
        Self { cells: cells.into(), rules: rules.collect() }
    }

    pub fn on_pick(oracle: &Oracle, pick: Pick) -> Self {
        let focus = match pick {
            Pick::Block(block) => {
                oracle.blocks.get(block as usize).map(|block| Self::on_role(oracle, block.role))
            }
            Pick::Wire(wire) => match rule_of(oracle, wire as usize) {
                Some(rule) => Some(Self::on_role(oracle, Role::Check(rule))),
                None => oracle.wires.get(wire as usize).map(|it| Self::on_cells(oracle, &it.cells)),
            },
            _ => None,
        };
        focus.unwrap_or_default()
    }
}

/// The rule whose verdict a scratch wire holds.
fn rule_of(oracle: &Oracle, wire: usize) -> Option<usize> {
    oracle.checks.iter().position(|rule| rule.kept_when.iter().any(|it| it.qubit == wire))
}

/// Some nodes side by side, and the room that they take.
struct Stretch {
    nodes: Vec<Node>,
    width: f64,
}

/// Packs gates into columns from `left`.
fn packed(staff: &Staff, gates: &[Gate], left: f64) -> Stretch {
    let mut used = vec![0_u32; staff.wires.len()];
    let mut nodes = Vec::new();
    for gate in gates {
        let [top, bottom] = reach(gate);
        let column = used[top..=bottom].iter().copied().max().unwrap_or(0);
        used[top..=bottom].fill(column + 1);
        nodes.extend(staff.gate(left + COLUMN * (f64::from(column) + 0.5), gate));
    }
    Stretch { nodes, width: COLUMN * f64::from(used.into_iter().max().unwrap_or(0)) }
}

struct Layout<'a> {
    oracle: &'a Oracle,
    staff: Staff,
    open: &'a [usize],
    focus: &'a Focus,
    /// Of a closed block.
    block_width: f64,
    /// Where a block's name stands. In a tall circuit that is near the top, in sight.
    name_span: [f64; 2],
}

impl Layout<'_> {
    /// A bar with the block's name along it, followed by its gates if it is open.
    fn block(&self, left: f64, number: usize, block: &Block) -> Stretch {
        let is_open = self.open.contains(&number);
        let name_width = if is_open { BLOCK_WIDTHS[0] } else { self.block_width };
        let gates =
            packed(&self.staff, if is_open { &block.gates } else { &[] }, left + name_width);
        let width = name_width + gates.width + if is_open { 4.0 } else { 0.0 };
        let is_lit = Focus::on_role(self.oracle, block.role)
            .rules
            .iter()
            .any(|it| self.focus.rules.contains(it));
        let lit = if is_lit { " lit" } else { "" };
        let bar = |class: &str, width: f64| {
            Node::rect(&format!("{class}{lit}"), [left, TOP], [width, self.staff.bottom() - TOP])
                .with("rx", 5)
        };
        let [top, bottom] = self.name_span;
        let name = clipped(&block_name(self.oracle, block.role), bottom - top - 8.0);
        let mut nodes: Vec<Node> =
            is_open.then(|| bar("block opened", width)).into_iter().collect();
        nodes.push(bar("block", name_width));
        nodes.push(Node::upright("value", [left + name_width / 2.0, (top + bottom) / 2.0], name));
        nodes.extend(gates.nodes);
        Stretch {
            nodes: vec![Node::group("pickable", nodes).picks(Pick::Block(number as u64))],
            width,
        }
    }

    fn wire(&self, number: usize, [left, right]: [f64; 2]) -> [Node; 2] {
        let wire = &self.oracle.wires[number];
        let is_search = number < self.oracle.search_qubits;
        let is_lit = match is_search {
            true => wire.cells.iter().any(|cell| self.focus.cells.contains(cell)),
            false => rule_of(self.oracle, number).is_some_and(|it| self.focus.rules.contains(&it)),
        };
        let lit = if is_lit { " lit" } else { "" };
        let y = self.staff.y(number);
        let tone = if is_search { "value " } else { "" };
        let name = Node::text(
            &format!("{tone}end{lit}"),
            [left - 6.0, y],
            clipped(&wire.name, left - 8.0),
        );
        [
            Node::line(&format!("wire{lit}"), [[left, y], [right, y]]),
            name.picks(Pick::Wire(number as u64)),
        ]
    }
}

/// One iteration between the setup and the measurement. It may be larger than its sheet.
pub(crate) fn draw(sheet: Sheet, report: &GroverReport, open: &[usize], focus: &Focus) -> Figure {
    let oracle = &*report.oracle;
    let wires = oracle.wires.len();
    let longest = oracle.wires.iter().map(|wire| width_of(&wire.name)).fold(0.0, f64::max);
    // A wire that is named after a long rule must not push the gates out of sight.
    let left = 8.0 + longest.min((0.36 * sheet.width).max(150.0));
    let spare = (sheet.width - left - 3.0 * PART - 16.0) / (oracle.blocks.len() - 1).max(1) as f64;
    let staff = Staff::new((0..wires).collect(), TOP, sheet.height - 4.0, LEAST_ROW);
    let layout = Layout {
        oracle,
        name_span: [TOP, staff.bottom().min(sheet.height.max(240.0))],
        staff,
        open,
        focus,
        block_width: (0.7 * spare).clamp(BLOCK_WIDTHS[0], BLOCK_WIDTHS[1]),
    };
    let gap = (spare - layout.block_width).clamp(4.0, 28.0);

    let is_drawn = |block: &Block| !block.gates.is_empty() || block.role == Role::Own;
    let mut gates = packed(&layout.staff, &oracle.setup(), left + 6.0).nodes;
    let mut edges = vec![left, left + PART];
    let mut x = edges[1] + 4.0 + gap / 2.0;
    for (number, block) in oracle.blocks.iter().enumerate().filter(|(_, it)| is_drawn(it)) {
        if !block.role.is_in_oracle() {
            edges.push((x + 4.0 - gap / 2.0).max(edges[1] + PART));
            x = edges[2] + ((PART - layout.block_width) / 2.0).max(8.0);
        }
        let stretch = layout.block(x, number, block);
        gates.extend(stretch.nodes);
        x += stretch.width + if block.role.is_in_oracle() { gap } else { 8.0 };
    }
    edges.resize(3, x);
    let end_of_iteration = x.max(edges[2] + PART);
    edges.extend([end_of_iteration, end_of_iteration + PART]);
    let measured = (0..oracle.search_qubits).chain(report.is_duality().then_some(wires - 1));
    gates.extend(measured.flat_map(|wire| layout.staff.boxed(edges[3] + PART / 2.0, wire, "M")));

    let height = layout.staff.bottom() + 4.0;
    let mut nodes = titles(report, &edges, height);
    nodes.extend((0..wires).flat_map(|wire| layout.wire(wire, [left, edges[4]])));
    nodes.extend(gates);
    sheet.figure("The circuit", [edges[4] + 2.0, height], nodes, || gate_table(oracle))
}

/// The four parts, and a bracket over the two that are repeated.
fn titles(report: &GroverReport, edges: &[f64], height: f64) -> Vec<Node> {
    let after_oracle = if report.is_duality() { "Interfere" } else { "Diffuser" };
    let titles = ["Start", "Oracle", after_oracle, "Measure"];
    let mut nodes = Vec::new();
    for ((span, title), part) in edges.windows(2).zip(titles).zip(PARTS) {
        let top = TITLES - 11.0;
        let band =
            Node::rect(&format!("part {part}"), [span[0], top], [span[1] - span[0], height - top]);
        nodes.push(band.with("rx", 6));
        let middle = span[0] + (span[1] - span[0]).min(300.0) / 2.0;
        nodes.push(Node::text("label", [middle, TITLES], title));
    }
    if !report.is_duality() {
        let [from, to] = [edges[1] + 2.0, edges[3] - 2.0];
        let corners = [[from, BRACKET + 8.0], [from, BRACKET], [to, BRACKET], [to, BRACKET + 8.0]];
        let label = format!("both run {}", count(report.iterations, "time"));
        nodes.push(Node::line("link", corners));
        nodes.push(Node::plated("strong", [from + (to - from).min(360.0) / 2.0, BRACKET], &label));
    }
    nodes
}

fn gate_table(oracle: &Oracle) -> Table {
    let name = |wire: usize| &oracle.wires[wire].name;
    let line = |block: &Block, gate: &Gate| {
        let controls =
            gate.controls.iter().map(|it| format!("{} = {}", name(it.qubit), u8::from(it.value)));
        row![
            block_name(oracle, block.role),
            gate.op.spelling().0.to_ascii_uppercase(),
            name(gate.target),
            controls.collect::<Vec<_>>().join(" and ")
        ]
    };
    let rows =
        oracle.blocks.iter().flat_map(|block| block.gates.iter().map(|gate| line(block, gate)));
    Table::new(&["block", "gate", "on", "when"], rows)
}
