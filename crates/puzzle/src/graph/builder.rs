//! Gathers the edges that a reader meets, and says what became of loops and repeats.

use std::collections::BTreeMap;

use super::{Edge, Graph, Node, Parts, check_size, check_weight};
use crate::scoring::tidied;
use crate::{Contents, TextError};

/// What an edge means when it is listed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repeats {
    /// Files for colouring often list each edge both ways.
    AreTheSame,
    AddUp,
}

pub(super) struct Builder {
    pub parts: Parts,
    repeats: Repeats,
    places: BTreeMap<[usize; 2], usize>,
    added_up: usize,
    loops: usize,
}

pub(super) struct Reading {
    pub graph: Graph,
    pub notices: Vec<String>,
}

impl Builder {
    pub fn new(repeats: Repeats) -> Self {
        Self { parts: Parts::default(), repeats, places: BTreeMap::new(), added_up: 0, loops: 0 }
    }

    /// Starts with nodes that are named by these numbers.
    pub fn numbered(numbers: std::ops::Range<usize>, repeats: Repeats) -> Self {
        let mut builder = Self::new(repeats);
        let node = |number: usize| Node { name: number.to_string(), ..Node::default() };
        builder.parts.nodes = numbers.map(node).collect();
        builder
    }

    pub fn join(&mut self, [first, second]: [usize; 2], weight: f64) -> Result<(), String> {
        check_weight(weight)?;
        check_size(0, self.parts.edges.len() + 1)?;
        if first == second {
            self.loops += 1;
            return Ok(());
        }
        let edges = &mut self.parts.edges;
        let place =
            *self.places.entry([first.min(second), first.max(second)]).or_insert(edges.len());
        match edges.get_mut(place) {
            None => edges.push(Edge { ends: [first, second], weight }),
            Some(edge) if self.repeats == Repeats::AddUp => {
                edge.weight = tidied(edge.weight + weight);
                self.added_up += 1;
            }
            Some(edge) if edge.weight == weight => {}
            Some(_) => {
                return Err("this edge is listed before, with another weight. Keep one.".into());
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Reading, TextError> {
        let mut notices = Vec::new();
        if self.added_up > 0 {
            notices.push(
                "Some edges are listed more than once, so their weights are added up.".into(),
            );
        }
        if self.loops > 0 {
            notices.push("Edges from a node to itself are left out.".into());
        }
        Ok(Reading { graph: Graph::new(self.parts)?, notices })
    }
}

impl From<Reading> for Contents<Graph> {
    fn from(Reading { graph, notices }: Reading) -> Self {
        Self { notices, ..Self::one(graph) }
    }
}
