//! The geometry of a graph's picture, which its editor shares.

use std::f64::consts::TAU;

use qpuzzle_core::puzzles::graph::{Edge, Graph, PLACE_RANGE};

use super::layout::{distance, places};
use crate::lettering::width_of;
use crate::node::{Node, Px};

/// The picture is a square, this many units wide.
pub const SQUARES: f64 = 6.0;
/// As shares of its side: the room outside the outermost centres, and the largest radius of a node.
const MARGIN: f64 = 0.1;
const RADIUS: f64 = 0.07;
/// In a larger graph the edges are straight, and the nodes are specks.
pub const MOST_DETAILED: usize = 100;
/// The size of the type for which `width_of` holds.
const LABEL_SIZE: f64 = 12.5;

pub struct Canvas<'a> {
    pub(super) graph: &'a Graph,
    pub(super) side: f64,
    pub radius: f64,
    pub centres: Vec<[f64; 2]>,
}

impl<'a> Canvas<'a> {
    pub fn new(graph: &'a Graph, unit: f64) -> Self {
        let side = SQUARES * unit;
        let radius =
            side * RADIUS.min(0.24 / libm::sqrt(graph.nodes().len() as f64 - 0.9).min(7.0));
        let centre = |place: [f64; 2]| place.map(|at| side * (MARGIN + (1.0 - 2.0 * MARGIN) * at));
        Self { graph, side, radius, centres: places(graph).into_iter().map(centre).collect() }
    }

    /// The nearest place that a node can have.
    pub fn place_at(&self, point: [f64; 2]) -> [u8; 2] {
        let share = |at: f64| ((at / self.side - MARGIN) / (1.0 - 2.0 * MARGIN)).clamp(0.0, 1.0);
        point.map(|at| (share(at) * f64::from(PLACE_RANGE)).round() as u8)
    }

    /// The nearest node, if a new one at this point would touch it.
    pub fn node_at(&self, point: [f64; 2]) -> Option<usize> {
        let point = point.map(|at| at.clamp(MARGIN * self.side, (1.0 - MARGIN) * self.side));
        let mut nearest = None;
        let mut least = 2.0 * self.radius;
        for (node, &centre) in self.centres.iter().enumerate() {
            if distance(point, centre) < least {
                least = distance(point, centre);
                nearest = Some(node);
            }
        }
        nearest
    }

    /// A ring round each of some nodes.
    pub fn rings(&self, nodes: &[usize]) -> Node {
        let centres = nodes.iter().filter_map(|&node| self.centres.get(node));
        let ring = |&centre| Node::circle("window hollow", centre, 1.22 * self.radius);
        Node::group("", centres.take(MOST_DETAILED).map(ring))
    }

    /// A node with its edges, picked out from the rest.
    pub fn selection(&self, node: usize) -> Node {
        let edges = self.graph.edges().iter().filter(|edge| edge.ends.contains(&node));
        let lines = Node::strokes("curve accent", edges.map(|edge| self.course(edge)));
        Node::group("", [lines, self.rings(&[node])])
    }

    /// An odd number of points from rim to rim. It bends if it would seem to end at a third node.
    pub(super) fn course(&self, edge: &Edge) -> Vec<[f64; 2]> {
        let [from, to] = edge.ends.map(|end| self.centres[end]);
        if self.centres.len() > MOST_DETAILED {
            return vec![from, to];
        }
        let length = distance(from, to).max(1e-6);
        let along = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
        // How far a point is along the edge, and how far to its right.
        let seen = |[x, y]: [f64; 2]| {
            let [x, y] = [x - from[0], y - from[1]];
            [x * along[0] + y * along[1], y * along[0] - x * along[1]]
        };
        let is_in_the_way = |&centre: &[f64; 2]| {
            let [ahead, aside] = seen(centre);
            (self.radius..length - self.radius).contains(&ahead) && aside.abs() < 1.1 * self.radius
        };
        // It bends towards the middle, where there is room.
        let bend = match self.centres.iter().any(is_in_the_way) {
            true => (1.3 * self.radius + 0.05 * length).copysign(seen([self.side / 2.0; 2])[1]),
            false => 0.0,
        };
        let pieces = if bend == 0.0 { 2 } else { 12 };
        let hidden = (0.9 * self.radius / length).min(0.5);
        let point = |piece: u8| {
            let share = hidden + (1.0 - 2.0 * hidden) * f64::from(piece) / f64::from(pieces);
            let [ahead, aside] = [share * length, 4.0 * share * (1.0 - share) * bend];
            [
                from[0] + ahead * along[0] - aside * along[1],
                from[1] + ahead * along[1] + aside * along[0],
            ]
        };
        (0..=pieces).map(point).collect()
    }
}

/// The direction after this share of a turn from the top.
pub(super) fn clockwise(share: f64) -> [f64; 2] {
    [libm::sin(TAU * share), -libm::cos(TAU * share)]
}

/// The width and height that a text takes.
pub(super) fn plate(text: &str, size: f64) -> [f64; 2] {
    [width_of(text) * 1.1 * size / LABEL_SIZE + 0.2 * size, 1.1 * size]
}

/// Text on a plate, which hides the edges behind it.
pub(super) fn label(at: [f64; 2], size: f64, text: &str) -> Node {
    let plate = plate(text, size);
    let corner = [0, 1].map(|axis| at[axis] - plate[axis] / 2.0);
    let text = Node::text("label", at, text).with("font-size", Px(size));
    Node::group("", [Node::rect("plate", corner, plate).with("rx", Px(size / 3.0)), text])
}
