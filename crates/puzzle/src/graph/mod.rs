//! Graphs: colour the nodes so that neighbours differ, or split them for the heaviest cut.

mod builder;
mod colouring;
mod dimacs;
mod edge_list;
mod face;
mod lowering;
mod pair;
mod parse;
mod search;
mod spelling;

use serde::{Deserialize, Serialize};

use crate::exact::is_quickly_listed;
use crate::scoring::tidied;
use crate::text::quote;
use crate::{Problem, Sudoku, TextError};

pub const MAX_NODES: usize = 30_000;
pub const MAX_EDGES: usize = 2_000_000;
pub const MAX_COLOURS: u8 = 250;
pub const MAX_NAME_CHARS: usize = 40;
/// A node's place runs from 0 to this, across and down.
pub const PLACE_RANGE: u8 = 100;
const WEIGHTS: std::ops::RangeInclusive<f64> = 1e-15..=1e15;

/// It is only ever made by [`Graph::new`], and is stored as its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Graph {
    parts: Parts,
    /// Whether Grover's search can take it, and so is its usual method.
    is_searched: bool,
}

/// What a graph is made of. An editor changes these, and makes a new graph of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    /// In the order of their qubits.
    pub nodes: Vec<Node>,
    /// No two join the same nodes.
    pub edges: Vec<Edge>,
    /// A file may leave it to the user, and then the graph cannot be solved yet.
    pub goal: Option<Goal>,
    /// The weight of a broken rule of a colouring, in place of the run's A and B.
    pub penalty: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub name: String,
    /// A colour that is fixed, from 1.
    pub given: Option<u8>,
    /// Where it was drawn, across and down. No result depends on that.
    pub place: Option<[u8; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Positions in the list of nodes.
    pub ends: [usize; 2],
    /// A colouring does not use it.
    pub weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Colours(u8),
    MaxCut,
}

impl Graph {
    pub fn new(parts: Parts) -> Result<Self, TextError> {
        parts.check().map_err(TextError::whole)?;
        let mut graph = Self { parts, is_searched: false };
        if let Some(colours) = graph.colours() {
            let qubits_each = u32::from(colours).next_power_of_two().ilog2() as usize;
            graph.is_searched = is_quickly_listed(&graph, qubits_each * graph.open_nodes().count());
        }
        Ok(graph)
    }

    /// Reads qpuzzle's own text, and no other format.
    pub fn from_text(text: &str) -> Result<Self, TextError> {
        Ok(parse::read(text)?.graph)
    }

    /// A node for each cell, and an edge between two cells that share a row, a column or a box.
    /// The digits are the colours.
    pub fn of_sudoku(sudoku: &Sudoku) -> Result<Self, TextError> {
        let side = sudoku.side();
        let along = |line: usize| (line * usize::from(PLACE_RANGE) / (side - 1)) as u8;
        let node = |(cell, &digit): (usize, &u8)| Node {
            name: sudoku.cell_name(cell),
            given: (digit > 0).then_some(digit),
            place: Some([along(cell % side), along(cell / side)]),
        };
        let cells = sudoku.cells().len();
        let pairs =
            (0..cells).flat_map(|first| (first + 1..cells).map(move |other| [first, other]));
        let joined = pairs.filter(|&[first, other]| sudoku.shared_unit(first, other).is_some());
        Self::new(Parts {
            nodes: sudoku.cells().iter().enumerate().map(node).collect(),
            edges: joined.map(|ends| Edge { ends, weight: 1.0 }).collect(),
            goal: Some(Goal::Colours(side as u8)),
            penalty: None,
        })
    }

    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    pub fn nodes(&self) -> &[Node] {
        &self.parts.nodes
    }

    pub fn edges(&self) -> &[Edge] {
        &self.parts.edges
    }

    /// Whether the two differ at most in where their nodes are drawn.
    pub fn is_rearrangement_of(&self, other: &Self) -> bool {
        let [own, other] = [&self.parts, &other.parts];
        let is_same =
            |(own, other): (&Node, &Node)| own.name == other.name && own.given == other.given;
        own.goal == other.goal
            && own.penalty == other.penalty
            && own.edges == other.edges
            && own.nodes.len() == other.nodes.len()
            && own.nodes.iter().zip(&other.nodes).all(is_same)
    }

    /// A cut has none.
    pub fn colours(&self) -> Option<u8> {
        match self.parts.goal {
            Some(Goal::Colours(colours)) => Some(colours),
            Some(Goal::MaxCut) | None => None,
        }
    }

    /// The weight of the edges whose ends are on different sides.
    pub fn cut(&self, sides: &[u8]) -> f64 {
        let is_cut = |edge: &&Edge| sides.get(edge.ends[0]) != sides.get(edge.ends[1]);
        tidied(self.edges().iter().filter(is_cut).fold(0.0, |cut, edge| cut + edge.weight))
    }

    /// The edges whose ends have one colour. A colour of 0 is none.
    pub fn clashes<'a>(&'a self, colours: &'a [u8]) -> impl Iterator<Item = &'a Edge> {
        self.edges().iter().filter(|edge| {
            let [first, second] = edge.ends.map(|end| colours.get(end).copied().unwrap_or(0));
            first == second && first != 0
        })
    }

    /// The positions of the nodes with no given colour.
    fn open_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes().len()).filter(|&node| self.nodes()[node].given.is_none())
    }

    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.nodes().len()];
        for &Edge { ends: [first, second], .. } in self.edges() {
            neighbours[first].push(second);
            neighbours[second].push(first);
        }
        neighbours
    }
}

impl Parts {
    /// An error is a whole sentence.
    fn check(&self) -> Result<(), String> {
        check_size(self.nodes.len(), self.edges.len())
            .map_err(|cause| format!("Too large: {cause}"))?;
        if self.nodes.is_empty() {
            return Err("The graph has no node. Add a line such as “edges: A-B, B-C”.".into());
        }
        if matches!(self.goal, Some(Goal::Colours(colours)) if !(1..=MAX_COLOURS).contains(&colours))
        {
            return Err(format!("The number of colours must be from 1 to {MAX_COLOURS}."));
        }
        if self.goal == Some(Goal::MaxCut) && self.penalty.is_some() {
            return Err("A cut has no rule to break. Remove the line “penalty:”.".into());
        }
        self.nodes.iter().try_for_each(|node| node.check(self.goal))?;
        if let Some(name) = repeat_among(self.nodes.iter().map(|node| node.name.as_str()).collect())
        {
            return Err(format!("Two nodes are named {}.", quote(name)));
        }
        let mut pairs = Vec::new();
        for &Edge { ends: [first, second], weight } in &self.edges {
            check_weight(weight).map_err(|cause| format!("In this graph, {cause}"))?;
            pairs.push([first.min(second), first.max(second)]);
        }
        let is_astray = |&[low, high]: &[usize; 2]| low == high || high >= self.nodes.len();
        if pairs.iter().any(is_astray) || repeat_among(pairs).is_some() {
            return Err("Each edge must join two nodes that no other edge joins.".into());
        }
        Ok(())
    }
}

fn repeat_among<T: Copy + Ord>(mut items: Vec<T>) -> Option<T> {
    tiny_sort::stable::sort(&mut items);
    items.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

impl Node {
    fn check(&self, goal: Option<Goal>) -> Result<(), String> {
        let name = quote(&self.name);
        let length = self.name.chars().count();
        if !(1..=MAX_NAME_CHARS).contains(&length) || !self.name.chars().all(is_name_char) {
            return Err(format!(
                "{name} cannot name a node. Use 1 to {MAX_NAME_CHARS} letters, digits and _."
            ));
        }
        if self.place.is_some_and(|place| place.iter().any(|&along| along > PLACE_RANGE)) {
            return Err(format!(
                "The place of {name} must be two numbers from 0 to {PLACE_RANGE}."
            ));
        }
        match (self.given, goal) {
            (Some(_), Some(Goal::MaxCut)) => {
                Err("A cut has no given colours. Remove the line “given:”.".into())
            }
            (Some(0), _) => Err(format!("{name} is given colour 0, but colours count from 1.")),
            (Some(given), Some(Goal::Colours(colours))) if !(1..=colours).contains(&given) => {
                Err(format!("{name} is given colour {given}, but the colours are 1 to {colours}."))
            }
            _ => Ok(()),
        }
    }
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn check_size(nodes: usize, edges: usize) -> Result<(), String> {
    if nodes > MAX_NODES || edges > MAX_EDGES {
        return Err(format!("a graph may have {MAX_NODES} nodes and {MAX_EDGES} edges at most."));
    }
    Ok(())
}

fn check_weight(weight: f64) -> Result<(), String> {
    if weight != 0.0 && !WEIGHTS.contains(&weight.abs()) {
        return Err("a weight must be 0, or between 1e-15 and 1e15 in size.".into());
    }
    Ok(())
}

impl From<Graph> for String {
    fn from(graph: Graph) -> Self {
        graph.to_text()
    }
}

impl TryFrom<String> for Graph {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        Ok(parse::read_plain(&text)?.graph)
    }
}
