//! A search as an arrow that is mirrored twice in each iteration, and so turns.

use std::f64::consts::{PI, TAU};

use qpuzzle_core::solve::report::grover::{GroverReport, Heights, Phase};
use qpuzzle_core::wording::numbers::{grouped, signed, significant};

use crate::figure::{Figure, Sheet};
use crate::grover::{around, blend};
use crate::node::Node;
use crate::table::{Table, row};

/// The room to the right of the circle, for the names of the mirrors.
const NAMES: f64 = 128.0;
const SMALL_NAMES: f64 = 50.0;
/// The radius of the angle's arc, as a share of the circle's.
const ARC: f64 = 0.42;
/// The length of arc beside which a label has room.
const LEAST_WEDGE: f64 = 34.0;
const MAX_TRAIL: u32 = 40;

struct Circle {
    centre: [f64; 2],
    radius: f64,
}

impl Circle {
    fn within(sheet: Sheet) -> Self {
        let names = if sheet.is_small() { SMALL_NAMES } else { NAMES };
        let radius = ((sheet.height - 30.0) / 2.0).min((sheet.width - names - 8.0) / 2.0).max(20.0);
        // In the middle, unless the names need the room.
        let x = (sheet.width / 2.0).min(sheet.width - names - radius);
        Self { centre: [x, sheet.height / 2.0 + 9.0], radius }
    }

    fn at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.centre[0] + self.radius * x, self.centre[1] - self.radius * y]
    }

    fn polar(&self, angle: f64, reach: f64) -> [f64; 2] {
        self.at([reach * libm::cos(angle), reach * libm::sin(angle)])
    }

    fn arc(&self, class: &str, angle: f64, reach: f64) -> Node {
        Node::line(class, (0..=72).map(|part| self.polar(angle * f64::from(part) / 72.0, reach)))
    }

    fn diameter(&self, class: &str, angle: f64) -> Node {
        Node::line(class, [self.polar(angle + PI, 1.0), self.polar(angle, 1.0)])
    }
}

/// The state's components along the unmarked and the marked states.
fn vector(report: &GroverReport, heights: Heights<'_>) -> [f64; 2] {
    let marked = report.marked_count() as f64;
    match heights {
        Heights::Amplitudes([good, bad]) => {
            [bad * (report.states() as f64 - marked).sqrt(), good * marked.sqrt()]
        }
        Heights::Probabilities(_) => {
            let success = report.success_of(heights);
            [(1.0 - success).sqrt(), success.sqrt()]
        }
    }
}

/// The arrow's angle at a step as a multiple of θ, if the search is a pure rotation.
pub(crate) fn multiple(report: &GroverReport, step: u32) -> Option<i64> {
    let is_pure = matches!(report.heights(step), Heights::Amplitudes(_)) && !report.is_duality();
    let turned = 2 * i64::from(step.min(report.last_step()) / 2) + 1;
    is_pure.then_some(if matches!(report.phase(step), Phase::Oracle(_)) { -turned } else { turned })
}

/// `θ = 14.5°`, or `−3θ = −43.4°`.
pub(crate) fn angle_name(report: &GroverReport, multiple: i64) -> String {
    format!("{} = {}", times_theta(multiple), degrees(report, multiple))
}

fn degrees(report: &GroverReport, multiple: i64) -> String {
    format!("{}°", signed(multiple as f64 * report.rotation().theta().to_degrees(), 3))
}

fn times_theta(multiple: i64) -> String {
    let sign = if multiple < 0 { "−" } else { "" };
    match multiple.unsigned_abs() {
        1 => format!("{sign}θ"),
        times => format!("{sign}{}θ", grouped(times)),
    }
}

pub(crate) fn draw(sheet: Sheet, report: &GroverReport, position: f64) -> Figure {
    let circle = Circle::within(sheet);
    let step = position.ceil() as u32;
    let (heights, share) = around(report, position);
    let tip = [0, 1].map(|axis| blend(heights.map(|it| vector(report, it)[axis]), share));
    let mut nodes = vec![circle.arc("grid", TAU, 1.0), circle.diameter("axis", PI / 2.0)];
    nodes.extend(mirrors(sheet, &circle, report, step));

    let reached = (position as u32).min(report.last_step() - 1) / 2;
    let trail = (0..=reached).step_by((reached / MAX_TRAIL + 1) as usize);
    let trail = trail.map(|k| circle.at(vector(report, report.heights(2 * k))));
    nodes.extend(trail.map(|point| Node::circle("dot plain", point, 2.5)));
    let head = if sheet.is_small() { 9.0 } else { 14.0 };
    if matches!(report.phase(step), Phase::Oracle(_) | Phase::Diffuser(_)) {
        let former = circle.at(vector(report, report.heights(step - 1)));
        nodes.push(Node::line("cursor", [former, circle.at(tip)]));
        nodes.push(Node::arrow("plain thin dashed", circle.centre, former, 0.7 * head));
    }
    let multiple = multiple(report, step);
    let style = if multiple.is_some() { "accent thick" } else { "accent thick dashed" };
    nodes.push(Node::arrow(style, circle.centre, circle.at(tip), head));
    if let Some(multiple) = multiple {
        nodes.extend(angle(sheet, &circle, report, multiple, tip));
    }
    let table = || {
        let rows = [row!["marked", significant(tip[1], 6)], row!["others", significant(tip[0], 6)]];
        Table::new(&["direction", "component"], rows)
    };
    sheet.figure("The state turning", sheet.size(), nodes, table)
}

/// The two mirror lines, of which the one in use is bold, and the names of the directions.
fn mirrors(sheet: Sheet, circle: &Circle, report: &GroverReport, step: u32) -> Vec<Node> {
    let theta = report.rotation().theta();
    let (oracle, diffuser) = match report.phase(step) {
        Phase::Oracle(_) => ("curve ink", "mean thin"),
        Phase::Diffuser(_) => ("axis", "mean"),
        Phase::Superposition | Phase::Measurement => ("axis", "mean thin"),
    };
    let are_solutions = !report.has_threshold && report.marked == report.solutions;
    let upwards = if are_solutions { "solutions" } else { "marked" };
    let [right, level] = circle.at([1.0, 0.0]);
    let mut nodes = vec![
        circle.diameter(oracle, 0.0),
        Node::text("label", [circle.centre[0], circle.centre[1] - circle.radius - 12.0], upwards),
        Node::text("label start", [right + 7.0, level], "others"),
    ];
    if report.is_duality() {
        return nodes;
    }
    nodes.push(circle.diameter(diffuser, theta));
    if !sheet.is_small() {
        let [x, y] = circle.polar(theta, 1.0);
        let clear_of_others = (y - 4.0).min(level - 18.0);
        nodes.extend([
            Node::text("start", [right + 7.0, level + 16.0], "the oracle’s mirror"),
            Node::text("of-mean start", [x + 9.0, clear_of_others], "the diffuser’s mirror"),
        ]);
    }
    nodes
}

/// The arc from the level line to the arrow, with its name.
fn angle(
    sheet: Sheet,
    circle: &Circle,
    report: &GroverReport,
    multiple: i64,
    tip: [f64; 2],
) -> [Node; 2] {
    let goal = (multiple as f64 * report.rotation().theta()) % TAU;
    let shown = libm::atan2(tip[1], tip[0]);
    let swept = shown + TAU * ((goal - shown) / TAU).round();
    // In small type, 3θ reads as 30.
    let name =
        if sheet.is_small() { degrees(report, multiple) } else { angle_name(report, multiple) };
    let label = angle_label(circle, goal, report.rotation().theta(), &name);
    [circle.arc("curve accent thin", swept, ARC), label]
}

/// It stands beside the arc and clear of the diffuser's mirror, or in a narrow angle just past the arrow.
fn angle_label(circle: &Circle, goal: f64, theta: f64, name: &str) -> Node {
    let clear_from = if goal > 0.0 { theta.min(goal) } else { 0.0 };
    if (goal - clear_from).abs() * ARC * circle.radius < LEAST_WEDGE {
        let [x, y] = circle.polar(goal, 0.6);
        return Node::plated("lit end", [x, y - 12.0 * goal.signum()], name);
    }
    let middle = (goal + clear_from) / 2.0;
    let side = if libm::cos(middle) < 0.0 { "lit end" } else { "lit start" };
    Node::plated(side, circle.polar(middle, ARC + 10.0 / circle.radius), name)
}
