//! What the editor can do to a graph.

use qpuzzle_core::puzzles::TextError;
use qpuzzle_core::puzzles::graph::{Edge, Goal, Graph, Node};
use qpuzzle_figures::kinds::graph::{Canvas, MOST_DETAILED};

pub fn is_editable(graph: &Graph) -> bool {
    graph.nodes().len() <= MOST_DETAILED
}

/// Nodes and edges are given by their positions in the graph's lists.
pub enum Change {
    Add([u8; 2]),
    Move {
        node: usize,
        to: [u8; 2],
    },
    /// Adds the edge between two nodes, or removes it.
    Join([usize; 2]),
    Remove(usize),
    Rename {
        node: usize,
        name: String,
    },
    Give {
        node: usize,
        colour: Option<u8>,
    },
    Weigh {
        edge: usize,
        weight: f64,
    },
    Aim(Goal),
}

impl Change {
    /// A position that the graph no longer has changes nothing.
    pub fn applied_to(self, graph: &Graph) -> Result<Graph, TextError> {
        let mut parts = graph.parts().clone();
        if is_editable(graph) {
            // Or the automatic layout would move every node at each change.
            let canvas = Canvas::new(graph, 1.0);
            for (node, &centre) in parts.nodes.iter_mut().zip(&canvas.centres) {
                node.place = Some(canvas.place_at(centre));
            }
        }
        let nodes = parts.nodes.len();
        match self {
            Self::Add(place) => {
                parts.nodes.push(Node {
                    name: unused_name(graph),
                    given: None,
                    place: Some(place),
                });
            }
            Self::Move { node, to } if node < nodes => parts.nodes[node].place = Some(to),
            Self::Join(ends) => {
                let is_it = |edge: &Edge| ends.iter().all(|end| edge.ends.contains(end));
                match parts.edges.iter().position(is_it) {
                    Some(edge) => _ = parts.edges.remove(edge),
                    None => parts.edges.push(Edge { ends, weight: 1.0 }),
                }
            }
            Self::Remove(node) if node < nodes => {
                parts.nodes.remove(node);
                parts.edges.retain(|edge| !edge.ends.contains(&node));
                for edge in &mut parts.edges {
                    edge.ends = edge.ends.map(|end| end - usize::from(end > node));
                }
            }
            Self::Rename { node, name } if node < nodes => parts.nodes[node].name = name,
            Self::Give { node, colour } if node < nodes => parts.nodes[node].given = colour,
            Self::Weigh { edge, weight } if edge < parts.edges.len() => {
                parts.edges[edge].weight = weight
            }
            Self::Aim(goal) => {
                let colours = if let Goal::Colours(colours) = goal { colours } else { 0 };
                parts
                    .nodes
                    .iter_mut()
                    .for_each(|it| it.given = it.given.filter(|&it| it <= colours));
                parts.penalty = parts.penalty.filter(|_| colours > 0);
                parts.goal = Some(goal);
            }
            Self::Move { .. }
            | Self::Remove(_)
            | Self::Rename { .. }
            | Self::Give { .. }
            | Self::Weigh { .. } => {}
        }
        Graph::new(parts)
    }
}

/// The first free one of A to Z, A2 to Z2, and so on.
fn unused_name(graph: &Graph) -> String {
    let name = |number: usize| {
        let letter = char::from(b'A' + (number % 26) as u8);
        if number < 26 { letter.into() } else { format!("{letter}{}", number / 26 + 1) }
    };
    let is_free = |name: &String| graph.nodes().iter().all(|node| node.name != *name);
    (0..).map(name).find(is_free).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use qpuzzle_core::puzzles::Problem;

    use super::*;

    fn after(changes: impl IntoIterator<Item = Change>) -> String {
        let text = "edges: A-B, B-C 2\ncolours: 3\ngiven: C = 3\nat: A 0 0, B 33 67, C 100 100";
        let change = |graph: Graph, change: Change| change.applied_to(&graph).unwrap();
        changes.into_iter().fold(Graph::from_text(text).unwrap(), change).to_text()
    }

    #[test]
    fn a_removed_node_takes_its_edges_and_frees_its_name() {
        assert_eq!(
            after([Change::Remove(0), Change::Add([5, 6]), Change::Join([1, 2])]),
            "edges: B-C 2, C-A\ncolours: 3\ngiven: C = 3\nat: B 33 67, C 100 100, A 5 6"
        );
    }

    #[test]
    fn a_cut_drops_the_given_colours_and_joining_twice_parts() {
        assert_eq!(
            after([Change::Aim(Goal::MaxCut), Change::Join([2, 1]), Change::Remove(7)]),
            "nodes: A, B, C\nedges: A-B\ncut: max\nat: A 0 0, B 33 67, C 100 100"
        );
    }
}
