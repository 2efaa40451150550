//! The search circuit, with named wires and blocks that open into their gates.

use qpuzzle_core::circuit::{Gate, Op};
use qpuzzle_core::solve::oracle::{Block, Oracle, Role};
use qpuzzle_core::solve::report::grover::{GroverReport, Phase};
use qpuzzle_core::wording::numbers::grouped;

use crate::figure::{Figure, Pick, Sheet};
use crate::node::Node;
use crate::plot::CHARACTER;
use crate::table::{Table, row};

const ROW: f64 = 22.0;
const COLUMN: f64 = 22.0;
const BLOCK: f64 = 30.0;
const TOP: f64 = 58.0;
/// The room that the title "Start" needs.
const START_TITLE: f64 = 44.0;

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
    pub fn on_rule(oracle: &Oracle, rule: usize) -> Self {
        Self {
            cells: oracle.checks.get(rule).map(|rule| rule.cells.clone()).unwrap_or_default(),
            rules: vec![rule],
        }
    }

    pub fn on_cells(oracle: &Oracle, cells: &[usize]) -> Self {
        let rules = (0..oracle.checks.len())
            .filter(|&rule| oracle.checks[rule].cells.iter().any(|cell| cells.contains(cell)));
        Self { cells: cells.into(), rules: rules.collect() }
    }

    pub fn on_pick(oracle: &Oracle, pick: Pick) -> Self {
        let owner = |wire: usize| {
            oracle.checks.iter().position(|rule| rule.kept_when.iter().any(|c| c.qubit == wire))
        };
        match pick {
            Pick::Block(block) => match oracle.blocks.get(block as usize).map(|block| block.role) {
                Some(Role::Check(rule) | Role::Undo(rule)) => Self::on_rule(oracle, rule),
                _ => Self::default(),
            },
            Pick::Wire(wire) => match (owner(wire as usize), oracle.wires.get(wire as usize)) {
                (Some(rule), _) => Self::on_rule(oracle, rule),
                (_, wire) => Self::on_cells(oracle, wire.map_or(&[], |wire| &wire.cells)),
            },
            _ => Self::default(),
        }
    }
}

fn height_of(wire: usize) -> f64 {
    TOP + ROW * wire as f64
}

fn boxed(x: f64, wire: usize, letter: &str) -> [Node; 2] {
    let y = height_of(wire);
    [
        Node::rect("gate", [x - 9.0, y - 9.0], [18.0; 2]).with("rx", 3),
        Node::text("value", [x, y], letter),
    ]
}

fn reach(qubits: impl Iterator<Item = usize> + Clone) -> [usize; 2] {
    [qubits.clone().min().unwrap_or(0), qubits.max().unwrap_or(0)]
}

fn gate_at(x: f64, gate: &Gate) -> Vec<Node> {
    let y = height_of(gate.target);
    let mut nodes = vec![Node::line("link", reach(gate.qubits()).map(|wire| [x, height_of(wire)]))];
    let dot = |wire: usize, is_closed: bool| {
        Node::circle(if is_closed { "closed" } else { "open" }, [x, height_of(wire)], 4.0)
    };
    nodes.extend(gate.controls.iter().map(|control| dot(control.qubit, control.value)));
    match gate.op {
        Op::X if !gate.controls.is_empty() => nodes.extend([
            Node::circle("open", [x, y], 7.0),
            Node::strokes("link", [[[x - 7.0, y], [x + 7.0, y]], [[x, y - 7.0], [x, y + 7.0]]]),
        ]),
        op => nodes.extend(boxed(x, gate.target, &op.spelling().0.to_ascii_uppercase())),
    }
    nodes
}

/// Packs gates into columns from `left`, and returns them with their width.
fn packed(gates: &[Gate], wires: usize, left: f64) -> (Vec<Node>, f64) {
    let mut used = vec![0_u32; wires];
    let mut nodes = Vec::new();
    for gate in gates {
        let [top, bottom] = reach(gate.qubits());
        let column = used[top..=bottom].iter().copied().max().unwrap_or(0);
        used[top..=bottom].fill(column + 1);
        nodes.extend(gate_at(left + COLUMN * (f64::from(column) + 0.5), gate));
    }
    (nodes, COLUMN * f64::from(used.into_iter().max().unwrap_or(0)))
}

pub fn block_name(oracle: &Oracle, role: Role) -> String {
    match role {
        Role::Check(rule) => format!("Check rule {}: {}", rule + 1, oracle.checks[rule].name),
        Role::Undo(rule) => format!("Undo rule {}: {}", rule + 1, oracle.checks[rule].name),
        Role::Kickback => "Flip the sign if every rule is kept".into(),
        Role::Diffuser => "Diffuser: reflect about the mean".into(),
        Role::Interference => "Let the control’s two paths interfere".into(),
    }
}

fn block_at(
    left: f64,
    block: &Block,
    wires: usize,
    is_open: bool,
    is_lit: bool,
) -> (Vec<Node>, f64) {
    let qubits = || block.gates.iter().flat_map(Gate::qubits);
    let [top, bottom] = reach(qubits()).map(height_of);
    let (inside, width) =
        if is_open { packed(&block.gates, wires, left + 3.0) } else { (Vec::new(), BLOCK - 6.0) };
    let class = format!(
        "block{}{}",
        if is_open { " opened" } else { "" },
        if is_lit { " lit" } else { "" }
    );
    let mut nodes = vec![
        Node::rect(&class, [left, top - 11.0], [width + 6.0, bottom - top + 22.0]).with("rx", 5),
    ];
    let middle = left + 3.0 + width / 2.0;
    if !is_open {
        let touched = (0..wires).filter(|wire| qubits().any(|qubit| qubit == *wire));
        nodes.extend(touched.map(|wire| Node::circle("dot plain", [middle, height_of(wire)], 3.0)));
    }
    let label = match block.role {
        Role::Check(rule) => (rule + 1).to_string(),
        Role::Undo(rule) => format!("{}†", rule + 1),
        Role::Kickback => "±".into(),
        Role::Diffuser => "D".into(),
        Role::Interference => "H".into(),
    };
    nodes.push(Node::text("value", [middle, TOP - 21.0], label));
    nodes.extend(inside);
    (nodes, width + 6.0)
}

/// One iteration between the setup and the measurement. It may be wider than its sheet.
pub(crate) fn draw(sheet: Sheet, report: &GroverReport, open: &[usize], focus: &Focus) -> Figure {
    let oracle = &report.oracle;
    let is_duality = report.is_duality();
    let wires = oracle.wires.len();
    let name = |wire: usize| &oracle.wires[wire].name;
    let left = 12.0
        + 0.92
            * CHARACTER
            * (0..wires).map(|wire| name(wire).chars().count()).max().unwrap_or(0) as f64;
    let (mut gates, width) = packed(&oracle.setup(), wires, left + 4.0);
    let mut edges = vec![left, left + (width + 10.0).max(START_TITLE)];
    let mut x = edges[1] + 6.0;
    for (number, block) in oracle.blocks.iter().enumerate() {
        if !block.role.is_in_oracle() {
            edges.push(x + 2.0);
            x += 8.0;
        }
        if block.gates.is_empty() {
            continue;
        }
        let is_lit = match block.role {
            Role::Check(rule) | Role::Undo(rule) => focus.rules.contains(&rule),
            Role::Kickback | Role::Diffuser | Role::Interference => false,
        };
        let padding = if block.role.is_in_oracle() { 0.0 } else { 14.0 };
        let (nodes, width) = block_at(x + padding, block, wires, open.contains(&number), is_lit);
        gates.push(Node::group("pickable", nodes).picks(Pick::Block(number as u64)));
        x += width + 4.0 + 2.0 * padding;
    }
    edges.extend([x + 2.0, x + 66.0]);
    let measured = (0..oracle.search_qubits).chain(is_duality.then_some(wires - 1));
    gates.extend(measured.flat_map(|wire| boxed(x + 34.0, wire, "M")));

    let height = height_of(wires) - 4.0;
    let mut nodes = Vec::new();
    let oracle_title = format!("Oracle (× {})", grouped(report.iterations));
    let after_oracle = if is_duality { "Interfere" } else { "Diffuser" };
    let titles = ["Start", &oracle_title, after_oracle, "Measure"];
    for (part, (span, title)) in edges.windows(2).zip(titles).enumerate() {
        let class = format!("part {}", PARTS[part]);
        nodes.push(
            Node::rect(&class, [span[0], 2.0], [span[1] - span[0], height - 2.0]).with("rx", 6),
        );
        nodes.push(Node::text("label start", [span[0] + 6.0, 14.0], title));
    }
    for (number, wire) in oracle.wires.iter().enumerate() {
        let is_flag = |&rule: &usize| {
            oracle
                .checks
                .get(rule)
                .is_some_and(|rule| rule.kept_when.iter().any(|control| control.qubit == number))
        };
        let is_about = number < oracle.search_qubits
            && wire.cells.iter().any(|cell| focus.cells.contains(cell));
        let y = height_of(number);
        let lit = if is_about || focus.rules.iter().any(is_flag) { " lit" } else { "" };
        let kind = if number < oracle.search_qubits { "wire" } else { "wire scratch" };
        nodes.push(Node::line(&format!("{kind}{lit}"), [[left, y], [edges[4], y]]));
        nodes.push(
            Node::text(&format!("end{lit}"), [left - 6.0, y], name(number))
                .picks(Pick::Wire(number as u64)),
        );
    }
    nodes.extend(gates);
    sheet.figure("The circuit", [edges[4] + 4.0, height + 2.0], nodes, || {
        let spelled = |gate: &Gate| {
            let controls: Vec<String> = gate
                .controls
                .iter()
                .map(|c| format!("{} = {}", name(c.qubit), u8::from(c.value)))
                .collect();
            row![
                gate.op.spelling().0.to_ascii_uppercase(),
                name(gate.target),
                controls.join(" and ")
            ]
        };
        let rows = oracle.blocks.iter().flat_map(|b| {
            b.gates.iter().map(|gate| [row![block_name(oracle, b.role)], spelled(gate)].concat())
        });
        Table::new(&["block", "gate", "on", "when"], rows)
    })
}
