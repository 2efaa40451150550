//! The exact search for colourings. It colours next the node with the fewest colours left, as in
//! "New methods to color the vertices of a graph".

use std::sync::Arc;

use super::Graph;
use crate::search::VALUES_PER_STEP;
use crate::{Literal, Search, Searcher};

#[derive(Clone, Copy, Debug)]
struct Turn {
    node: usize,
    /// The colour that is being tried, or 0 before the first.
    colour: u8,
    /// The solutions that had been found when that colour was laid.
    found_before: u64,
    /// Colours that no node has are all alike, so if one leads nowhere, then none does.
    is_fresh_hopeless: bool,
}

#[derive(Clone, Debug)]
pub(super) struct ColourSearch {
    neighbours: Arc<Vec<Vec<usize>>>,
    open_nodes: Arc<Vec<usize>>,
    colours: u8,
    /// Each node's colour, or 0.
    colour_of: Vec<u8>,
    /// For each node and colour, how many of its neighbours have that colour.
    blockers: Vec<u16>,
    /// For each node, how many colours its neighbours have.
    saturation: Vec<u8>,
    /// For each colour, how many nodes have it.
    uses: Vec<usize>,
    turns: Vec<Turn>,
    /// Whether nothing more is to be found from the present colours.
    is_spent: bool,
    found: u64,
    moves: u64,
    looks: u64,
}

impl ColourSearch {
    pub fn new(graph: &Graph, colours: u8) -> Self {
        let nodes = graph.nodes().len();
        let mut search = Self {
            neighbours: Arc::new(graph.neighbours()),
            open_nodes: Arc::new(graph.open_nodes().collect()),
            colours,
            colour_of: vec![0; nodes],
            blockers: vec![0; nodes * usize::from(colours)],
            saturation: vec![0; nodes],
            uses: vec![0; usize::from(colours) + 1],
            turns: Vec::new(),
            is_spent: graph.given_clash().is_some(),
            found: 0,
            moves: 0,
            looks: 0,
        };
        for (node, given) in graph.nodes().iter().map(|node| node.given).enumerate() {
            given.into_iter().for_each(|colour| search.paint(node, colour));
        }
        search
    }

    fn slot(&self, node: usize, colour: u8) -> usize {
        node * usize::from(self.colours) + usize::from(colour - 1)
    }

    fn paint(&mut self, node: usize, colour: u8) {
        self.colour_of[node] = colour;
        self.uses[usize::from(colour)] += 1;
        for &neighbour in &self.neighbours[node] {
            let slot = self.slot(neighbour, colour);
            self.saturation[neighbour] += u8::from(self.blockers[slot] == 0);
            self.blockers[slot] += 1;
        }
        self.looks += 2 * self.neighbours[node].len() as u64;
    }

    fn wipe(&mut self, node: usize) {
        let colour = std::mem::take(&mut self.colour_of[node]);
        self.uses[usize::from(colour)] -= 1;
        for &neighbour in &self.neighbours[node] {
            let slot = self.slot(neighbour, colour);
            self.blockers[slot] -= 1;
            self.saturation[neighbour] -= u8::from(self.blockers[slot] == 0);
        }
    }

    fn is_fresh(&self, colour: u8) -> bool {
        self.uses[usize::from(colour)] == 0
    }

    fn tightest_node(&mut self) -> Option<usize> {
        self.looks += self.open_nodes.len() as u64;
        let blank = self.open_nodes.iter().copied().filter(|&node| self.colour_of[node] == 0);
        // The last of equals is taken, so the order is reversed to take the first.
        blank.rev().max_by_key(|&node| (self.saturation[node], self.neighbours[node].len()))
    }

    /// Gives the turn's node its next colour, if it has one left.
    fn go_on(&mut self, mut turn: Turn) {
        if turn.colour > 0 {
            self.wipe(turn.node);
            turn.is_fresh_hopeless |= self.is_fresh(turn.colour) && self.found == turn.found_before;
        }
        let is_worth_trying = |&colour: &u8| {
            self.blockers[self.slot(turn.node, colour)] == 0
                && !(turn.is_fresh_hopeless && self.is_fresh(colour))
        };
        let next = (turn.colour + 1..=self.colours).find(is_worth_trying);
        self.is_spent = next.is_none();
        if let Some(colour) = next {
            self.paint(turn.node, colour);
            self.moves += 1;
            self.turns.push(Turn { colour, found_before: self.found, ..turn });
        }
    }
}

impl Searcher for ColourSearch {
    fn next_before(&mut self, limit: u64) -> Search<Vec<Literal>> {
        while self.steps() < limit {
            if self.is_spent {
                let Some(turn) = self.turns.pop() else { return Search::Exhausted };
                self.go_on(turn);
            } else if let Some(node) = self.tightest_node() {
                self.go_on(Turn { node, colour: 0, found_before: 0, is_fresh_hopeless: false });
            } else {
                self.is_spent = true;
                self.found += 1;
                let colours = self.open_nodes.iter().map(|&node| self.colour_of[node]).enumerate();
                return Search::Found(
                    colours.map(|(at, colour)| Literal::new(at, colour)).collect(),
                );
            }
        }
        Search::Paused
    }

    fn moves(&self) -> u64 {
        self.moves
    }

    fn steps(&self) -> u64 {
        self.moves + self.looks / VALUES_PER_STEP as u64
    }

    fn fork(&self) -> Box<dyn Searcher> {
        Box::new(self.clone())
    }
}
