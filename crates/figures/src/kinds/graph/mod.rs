//! A graph, with each node's colour or its side of a cut.

mod canvas;
mod layout;
mod names;
mod painting;

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::graph::Graph;
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::wording::numbers::{count, energy};

use super::drawing::{Drawing, Part, Vocabulary};
use crate::node::Node;
pub use canvas::{Canvas, MOST_DETAILED, SQUARES};
use painting::Share;

const COLOUR_KEY: &str = "A heavy rim marks a given colour, and a red edge marks a clash.";
const CUT_KEY: &str = "Each node is on side 0 or 1. The solid blue edges are cut.";

const OF_COLOURS: Vocabulary = Vocabulary {
    state: "The colours of the nodes",
    prefers_pictures: true,
    likely: "In each node, a colour’s slice is as large as it is likely. Grey is no colour.",
    filled: COLOUR_KEY,
    priced: COLOUR_KEY,
};

const OF_A_CUT: Vocabulary = Vocabulary {
    state: "The sides of the nodes",
    prefers_pictures: true,
    likely: "A cut and its mirror image are equally likely, so each node stays half on each side \
             until it is measured.",
    filled: CUT_KEY,
    priced: CUT_KEY,
};

/// With no given colour, only a solver that takes the colours in some order can favour one.
const OF_FREE_COLOURS: Vocabulary = Vocabulary {
    likely: "Slices show likely colours, and grey is none. Colours can be swapped, so most solvers \
             keep them even until you give a node one.",
    ..OF_COLOURS
};

impl Drawing for Graph {
    fn shape(&self) -> [f64; 2] {
        [SQUARES; 2]
    }

    fn task(&self) -> String {
        let nodes = count(self.nodes().len(), "node");
        match self.colours() {
            Some(colours) => format!(
                "The task is to colour {nodes} with {} so that no edge joins two of one colour.",
                count(colours, "colour")
            ),
            None => format!(
                "The task is to split {nodes} into two sides so that the edges between them weigh the most."
            ),
        }
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        match self.colours() {
            Some(_) if self.nodes().iter().any(|node| node.given.is_some()) => &OF_COLOURS,
            Some(_) => &OF_FREE_COLOURS,
            None => &OF_A_CUT,
        }
    }

    fn draw(&self, answer: Option<&Answer>, unit: f64) -> Node {
        let values = values_of(self, answer);
        let shares = |node: usize| {
            let value = values.map(|values| values[node]).or(self.nodes()[node].given);
            certain(value.filter(|&value| value > 0 || self.colours().is_none()))
        };
        Canvas::new(self, unit).paint(values, &shares)
    }

    fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        let shares = |node: usize| {
            let mut shares = certain(self.nodes()[node].given);
            for likely in choices.iter().filter(|it| it.choice.variable.tag == node) {
                if self.colours().is_none() {
                    shares.push(Share { value: 0, probability: 1.0 - likely.probability });
                }
                shares.push(Share { value: likely.choice.value, probability: likely.probability });
            }
            shares
        };
        Canvas::new(self, unit).paint(None, &shares)
    }

    /// A node may have two of the chosen colours. The sides of the other nodes are unknown.
    fn draw_part(&self, part: &Part, unit: f64) -> Node {
        let shares = |node: usize| {
            let chosen = part.choices.iter().filter(|choice| choice.variable.tag == node);
            let values = chosen.map(|choice| choice.value).chain(self.nodes()[node].given);
            values.map(|value| Share { value, probability: 1.0 }).collect()
        };
        let colours = values_of(self, Some(&part.answer)).filter(|_| self.colours().is_some());
        Canvas::new(self, unit).paint(colours, &shares)
    }

    fn outline(&self, nodes: &[usize], unit: f64) -> Node {
        if nodes.is_empty() || self.nodes().len() > MOST_DETAILED {
            return Node::group("", []);
        }
        Canvas::new(self, unit).rings(nodes)
    }

    fn summary(&self, answer: &Answer) -> Option<String> {
        let values = values_of(self, Some(answer))?;
        if self.colours().is_none() {
            return Some(format!("cut {}", energy(self.cut(values))));
        }
        let clashes = match self.clashes(values).count() {
            0 => "no clash".into(),
            clashes => format!("{} in a clash", count(clashes, "edge")),
        };
        Some(match values.iter().filter(|&&colour| colour == 0).count() {
            0 => clashes,
            blank => format!("{clashes}, {} without one colour", count(blank, "node")),
        })
    }
}

fn certain(value: Option<u8>) -> Vec<Share> {
    value.into_iter().map(|value| Share { value, probability: 1.0 }).collect()
}

fn values_of<'a>(graph: &Graph, answer: Option<&'a Answer>) -> Option<&'a [u8]> {
    match answer? {
        Answer::Nodes(values) if values.len() == graph.nodes().len() => Some(values),
        _ => None,
    }
}
