//! Where the nodes of a graph stand. A place runs from 0 to 1, across and down.

use std::f64::consts::TAU;

use qpuzzle_core::puzzles::graph::{Graph, PLACE_RANGE};

/// The layout is made anew for each drawing, so a larger graph stands in plain rows.
const MOST_RELAXED: usize = 50;
const PASSES: usize = 50;

/// A node that the user has placed stays there.
pub(super) fn places(graph: &Graph) -> Vec<[f64; 2]> {
    let nodes = graph.nodes();
    let drawn =
        |node: usize| Some(nodes[node].place?.map(|at| f64::from(at) / f64::from(PLACE_RANGE)));
    // Very many edges would pull their nodes into a heap.
    let is_tangled = nodes.len() > 12 && graph.edges().len() > 4 * nodes.len();
    let is_relaxed = nodes.len() <= MOST_RELAXED && !is_tangled;
    let start = if is_relaxed { on_circle } else { in_rows };
    let place = |node| drawn(node).unwrap_or_else(|| start(node, nodes.len()));
    let mut places: Vec<[f64; 2]> = (0..nodes.len()).map(place).collect();
    let free = nodes.iter().filter(|node| node.place.is_none()).count();
    if is_relaxed && free > 0 {
        relax(graph, &mut places);
        if free == nodes.len() {
            fill_the_square(&mut places);
        }
    }
    places.iter().map(|place| place.map(|at| at.clamp(0.0, 1.0))).collect()
}

fn on_circle(node: usize, nodes: usize) -> [f64; 2] {
    let angle = TAU * (node as f64 - 0.5) / nodes as f64;
    [0.5 + 0.5 * libm::sin(angle), 0.5 - 0.5 * libm::cos(angle)]
}

fn in_rows(node: usize, nodes: usize) -> [f64; 2] {
    let last = (nodes - 1).isqrt();
    [node % (last + 1), node / (last + 1)].map(|line| line as f64 / last as f64)
}

pub(super) fn distance(from: [f64; 2], to: [f64; 2]) -> f64 {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    libm::sqrt(across * across + down * down)
}

/// Stress majorisation: two nodes come to stand about as far apart as the path between them is long.
fn relax(graph: &Graph, places: &mut [[f64; 2]]) {
    let nodes = places.len();
    let hops = hops(graph);
    let hop_length = 1.0 / hops.iter().fold(1.0, |most, &hops| f64::max(most, hops));
    for node in (0..PASSES * nodes).map(|turn| turn % nodes) {
        if graph.nodes()[node].place.is_some() {
            continue;
        }
        let mut sum = [0.0; 2];
        let mut weights = 0.0;
        for other in (0..nodes).filter(|&other| other != node) {
            let wanted = hop_length * hops[node * nodes + other];
            let stretch = wanted / distance(places[node], places[other]).max(1e-6);
            let weight = 1.0 / (wanted * wanted);
            for axis in 0..2 {
                let away = places[node][axis] - places[other][axis];
                sum[axis] += weight * (places[other][axis] + stretch * away);
            }
            weights += weight;
        }
        if weights > 0.0 {
            places[node] = sum.map(|sum| sum / weights);
        }
    }
}

/// The edges on the shortest path between each two nodes. With no path, it is a little over the most.
fn hops(graph: &Graph) -> Vec<f64> {
    let nodes = graph.nodes().len();
    let mut hops = vec![f64::INFINITY; nodes * nodes];
    for edge in graph.edges() {
        let [first, second] = edge.ends;
        hops[first * nodes + second] = 1.0;
        hops[second * nodes + first] = 1.0;
    }
    for via in 0..nodes {
        for pair in 0..nodes * nodes {
            let detour = hops[pair / nodes * nodes + via] + hops[via * nodes + pair % nodes];
            hops[pair] = hops[pair].min(detour);
        }
    }
    let most =
        hops.iter().filter(|hops| hops.is_finite()).fold(1.0, |most, &it| f64::max(most, it));
    hops.iter().map(|hops| hops.min(most + 0.5)).collect()
}

/// An axis is stretched at most twice as much as the other, so that a path stays a line.
fn fill_the_square(places: &mut [[f64; 2]]) {
    let bounds = [0, 1].map(|axis| {
        let widened =
            |[low, high]: [f64; 2], it: &[f64; 2]| [low.min(it[axis]), high.max(it[axis])];
        places.iter().fold([f64::MAX, f64::MIN], widened)
    });
    let spans = bounds.map(|[low, high]| high - low);
    let least_span = (spans[0].max(spans[1]) / 2.0).max(1e-6);
    for place in places {
        *place = [0, 1].map(|axis| {
            let middle = bounds[axis][0] + spans[axis] / 2.0;
            0.5 + (place[axis] - middle) / spans[axis].max(least_span)
        });
    }
}
