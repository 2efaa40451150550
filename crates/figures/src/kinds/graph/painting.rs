//! The marks of a graph's picture: edges below, then nodes, then names.

use qpuzzle_core::puzzles::graph::Edge;
use qpuzzle_core::wording::numbers::signed;

use super::canvas::{Canvas, MOST_DETAILED, clockwise, label};
use crate::node::{Node, Px};

const TINTS: usize = 12;
/// Past these numbers, names and weights would hide the graph.
const MOST_NAMED: usize = 30;
const MOST_WEIGHED: usize = 30;
/// Of each sort of edge, a picture has at most so many for each pixel of its side.
const EDGES_PER_PIXEL: f64 = 4.0;
/// The least radius of a node that holds a number, and of one that has its name.
const NUMBERED_RADIUS: f64 = 4.0;
const NAMED_RADIUS: f64 = 11.0;

/// A colour or a side that a node may have.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub value: u8,
    pub probability: f64,
}

impl Canvas<'_> {
    /// `values` is an answer, if there is one to judge the edges by.
    pub(super) fn paint(
        &self,
        values: Option<&[u8]>,
        shares: &dyn Fn(usize) -> Vec<Share>,
    ) -> Node {
        let nodes = self.centres.len();
        let mut marks = self.edges(values);
        if nodes <= MOST_DETAILED {
            marks.extend((0..nodes).map(|node| self.disc(node, &shares(node))));
        } else {
            marks.extend(self.specks(shares));
        }
        if nodes <= MOST_NAMED && self.radius >= NAMED_RADIUS {
            marks.extend(self.weights());
            marks.extend(self.names());
        }
        Node::group("", marks)
    }

    fn is_cut(&self) -> bool {
        self.graph.colours().is_none()
    }

    fn tint(&self, value: u8) -> usize {
        (usize::from(value) + TINTS - usize::from(!self.is_cut())) % TINTS
    }

    /// Those that clash, or are cut, stand out.
    fn edges(&self, values: Option<&[u8]>) -> Vec<Node> {
        let stands_out = |edge: &Edge| {
            let [first, second] = edge.ends.map(|end| values.map_or(0, |values| values[end]));
            if self.is_cut() { first != second } else { first == second && first != 0 }
        };
        let all = self.graph.edges();
        let crowding = libm::sqrt(all.len() as f64 / 20.0).max(1.0);
        let width = ((self.side / 170.0).max(0.7) / crowding).max(0.3);
        let stride = all.len().div_ceil((EDGES_PER_PIXEL * self.side) as usize + 1).max(1);
        let lines = |class: &str, is_special: bool, stride: usize, width: f64| {
            let chosen = all.iter().filter(|edge| stands_out(edge) == is_special).step_by(stride);
            let opacity = if is_special { 1.0 } else { (1.2 / crowding).clamp(0.5, 1.0) };
            Node::strokes(class, chosen.map(|edge| self.course(edge)))
                .with("stroke-opacity", Px(opacity))
                .with("stroke-width", Px(width))
        };
        if self.is_cut() {
            let uncut = if values.is_some() && width > 1.0 { "tie dashed" } else { "tie" };
            return vec![
                lines(uncut, false, stride, width),
                lines("severed", true, stride, 1.8 * width),
            ];
        }
        // A rare clash must not be among the edges that are left out.
        let clashes = all.iter().filter(|edge| stands_out(edge)).count();
        let mut marks = vec![
            lines("tie", false, stride, width),
            lines("clashing", true, (stride * clashes / all.len().max(1)).max(1), 2.4 * width),
        ];
        if self.centres.len() <= MOST_NAMED {
            let arm = 0.2 * self.radius;
            for edge in all.iter().filter(|edge| stands_out(edge)) {
                let [x, y] = self.middle(edge);
                let cross = [-arm, arm].map(|slant| [[x - arm, y - slant], [x + arm, y + slant]]);
                marks.push(Node::circle("overlap", [x, y], 2.3 * arm));
                marks.extend((self.radius >= NAMED_RADIUS).then(|| Node::strokes("cross", cross)));
            }
        }
        marks
    }

    fn middle(&self, edge: &Edge) -> [f64; 2] {
        let course = self.course(edge);
        course[course.len() / 2]
    }

    fn weights(&self) -> Vec<Node> {
        let edges = self.graph.edges();
        let is_weighed = edges.len() <= MOST_WEIGHED && edges.iter().any(|edge| edge.weight != 1.0);
        let weight = |edge| label(self.middle(edge), 0.68 * self.radius, &signed(edge.weight, 3));
        edges.iter().filter(|_| is_weighed && self.is_cut()).map(weight).collect()
    }

    /// A pie, with a numbered slice for each share. A given colour has a heavy rim.
    fn disc(&self, node: usize, shares: &[Share]) -> Node {
        let centre = self.centres[node];
        let at = |turn: f64, reach: f64| {
            let way = clockwise(turn);
            [0, 1].map(|axis| centre[axis] + reach * self.radius * way[axis])
        };
        // In a QUBO a node can have several colours at once.
        let total = shares.iter().map(|share| share.probability).sum::<f64>().max(1.0);
        let mut marks = vec![Node::circle("band", centre, self.radius)];
        let mut numbers = Vec::new();
        let mut start = 0.0;
        for share in shares {
            let part = share.probability / total;
            let tint = format!("p{}", self.tint(share.value));
            let pieces = (32.0 * part).ceil().max(1.0);
            let arc =
                (0..=pieces as u8).map(|piece| at(start + part * f64::from(piece) / pieces, 1.0));
            marks.push(match part > 0.999 {
                true => Node::circle(&tint, centre, self.radius),
                false => Node::line(&tint, arc.chain([centre])),
            });
            let size = 1.15 * self.radius * libm::sqrt(part);
            if size >= 1.15 * NUMBERED_RADIUS && part > 0.1 {
                let middle = at(start + part / 2.0, (1.1 * (1.0 - part)).min(0.56));
                numbers.push(Node::text("letter", middle, share.value).with("font-size", Px(size)));
            }
            start += part;
        }
        let is_given = self.graph.nodes()[node].given.is_some();
        let (class, weight) = if is_given { ("rim hollow", 0.16) } else { ("tie hollow", 0.06) };
        marks.push(
            Node::circle(class, centre, self.radius).with("stroke-width", Px(weight * self.radius)),
        );
        marks.extend(numbers);
        Node::group("node", marks)
    }

    /// One path for each tint, however many nodes have it.
    fn specks(&self, shares: &dyn Fn(usize) -> Vec<Share>) -> Vec<Node> {
        let side = 0.5 * self.side / libm::sqrt(self.centres.len() as f64);
        let mut corners = vec![Vec::new(); TINTS + 1];
        for (node, centre) in self.centres.iter().enumerate() {
            let likely = shares(node).into_iter().find(|share| share.probability > 0.5);
            corners[likely.map_or(TINTS, |it| self.tint(it.value))]
                .push(centre.map(|at| at - side / 2.0));
        }
        let class = |tint| if tint == TINTS { "bar plain".into() } else { format!("p{tint}") };
        (0..)
            .zip(corners)
            .map(|(tint, corners)| Node::squares(&class(tint), corners, side))
            .collect()
    }
}
