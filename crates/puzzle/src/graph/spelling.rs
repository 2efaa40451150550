//! A graph as text that reads back the same.

use super::{Edge, Goal, Graph, Node};

impl Graph {
    pub(super) fn spelled(&self) -> String {
        let nodes = self.nodes();
        let edge = |edge: &Edge| {
            let [first, second] = edge.ends.map(|end| &nodes[end].name);
            let weight =
                if edge.weight == 1.0 { String::new() } else { format!(" {}", edge.weight) };
            format!("{first}-{second}{weight}")
        };
        let given = |node: &Node| Some(format!("{} = {}", node.name, node.given?));
        let place = |node: &Node| node.place.map(|[x, y]| format!("{} {x} {y}", node.name));
        let listed = if self.is_ordered_by_edges() { &[] } else { nodes };
        let lines = [
            line("nodes", listed.iter().map(|node| node.name.clone())),
            line("edges", self.edges().iter().map(edge)),
            self.parts.goal.map(|goal| match goal {
                Goal::Colours(colours) => format!("colours: {colours}"),
                Goal::MaxCut => "cut: max".into(),
            }),
            line("given", nodes.iter().filter_map(given)),
            self.parts.penalty.map(|penalty| format!("penalty: {penalty}")),
            line("at", nodes.iter().filter_map(place)),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// Whether the edges alone name every node, and in the right order.
    fn is_ordered_by_edges(&self) -> bool {
        let mut ends = self.edges().iter().flat_map(|edge| edge.ends);
        let meet =
            |seen: usize, end: usize| (end <= seen).then_some(seen + usize::from(end == seen));
        ends.try_fold(0, meet) == Some(self.nodes().len())
    }
}

fn line(key: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("{key}: {}", items.join(", ")))
}
