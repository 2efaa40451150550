//! The nodes' names, each on the side of its node where it hides least.

use super::canvas::{Canvas, clockwise, label, plate};
use super::layout::distance;
use crate::lettering::shortened;
use crate::node::Node;

const NAME_CHARS: usize = 12;

/// The room that a name takes.
#[derive(Clone, Copy)]
struct Spot {
    middle: [f64; 2],
    half: [f64; 2],
}

impl Spot {
    /// The room between two, which is negative if they overlap.
    fn gap_to(self, other: Self) -> f64 {
        let gap = |axis: usize| {
            (self.middle[axis] - other.middle[axis]).abs() - self.half[axis] - other.half[axis]
        };
        gap(0).max(gap(1))
    }
}

impl Canvas<'_> {
    pub(super) fn names(&self) -> Vec<Node> {
        let size = self.radius * if self.centres.len() <= 12 { 0.72 } else { 0.62 };
        let disc = |&middle| Spot { middle, half: [0.75 * self.radius; 2] };
        let mut taken: Vec<Spot> = self.centres.iter().map(disc).collect();
        let mut names = Vec::new();
        for (node, own) in self.graph.nodes().iter().enumerate() {
            let name = shortened(&own.name, NAME_CHARS);
            let spot = self.best_spot(node, plate(&name, size).map(|side| side / 2.0), &taken);
            taken.push(spot);
            names.push(label(spot.middle, size, &name));
        }
        names
    }

    /// Of eight round a node: one that covers nothing `taken`, and is far from the node's edges.
    fn best_spot(&self, node: usize, half: [f64; 2], taken: &[Spot]) -> Spot {
        let centre = self.centres[node];
        let own_edges = self.graph.edges().iter().filter(|edge| edge.ends.contains(&node));
        let ways_out: Vec<[f64; 2]> = own_edges
            .map(|edge| {
                let other = self.centres[edge.ends[0] + edge.ends[1] - node];
                let length = distance(centre, other).max(1e-6);
                [0, 1].map(|axis| (other[axis] - centre[axis]) / length)
            })
            .collect();
        let mut best = Spot { middle: centre, half };
        let mut best_merit = f64::MIN;
        for eighth in 0..8 {
            let way = clockwise(f64::from(eighth) / 8.0);
            let middle = [0, 1].map(|axis| {
                let reach = 1.15 * self.radius * way[axis] + half[axis] * way[axis].round();
                (centre[axis] + reach).max(half[axis]).min(self.side - half[axis])
            });
            let spot = Spot { middle, half };
            let overlap: f64 = taken.iter().map(|&other| -spot.gap_to(other).min(0.0)).sum();
            let clearance = ways_out.iter().fold(1.0, |least, &out| distance(way, out).min(least));
            let merit = clearance - 8.0 * overlap / self.radius;
            if merit > best_merit + 1e-6 {
                best_merit = merit;
                best = spot;
            }
        }
        best
    }
}
