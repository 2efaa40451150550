//! The text, link and answers of a graph.

use serde_json::{Map, Value, json};

use super::{Goal, Graph, Node, Parts, dimacs, edge_list, parse};
use crate::sketch::wrapped;
use crate::{Choice, Contents, Kind, Missing, Problem, Reader, TextError};

impl Kind for Graph {
    /// Each node's colour from 1, or 0 if it has none. In a cut, each node's side, 0 or 1.
    type Answer = Vec<u8>;
    /// Its text.
    type Packed = String;

    const EXAMPLE: &'static str = "edges: A-B, B-C, C-A, C-D\ncolours: 3\ngiven: A = 1";

    const TEXT: Option<Reader<Self>> = Some(Reader {
        name: "graph",
        title: "a graph",
        fit: |source| parse::fit(source.text),
        read: |source| parse::read(source.text).map(Contents::from),
        read_line: None,
    });

    const FILES: &'static [Reader<Self>] = &[
        Reader {
            name: "dimacs",
            title: "a DIMACS graph",
            fit: |source| dimacs::fit(source.text),
            read: |source| dimacs::read(source.text).map(Contents::from),
            read_line: None,
        },
        Reader {
            name: "maxcut",
            title: "a Max-Cut graph",
            fit: |source| edge_list::fit(source.text),
            read: |source| edge_list::read(source.text).map(Contents::from),
            read_line: None,
        },
    ];

    fn with_colours(&self, colours: u32) -> Option<Result<Self, TextError>> {
        // Any number past the limit gets the same message.
        let goal = Goal::Colours(colours.try_into().unwrap_or(u8::MAX));
        Some(Self::new(Parts { goal: Some(goal), ..self.parts.clone() }))
    }

    /// A colouring has nothing to maximise.
    fn maximised(&self) -> Option<Self> {
        let cut = Parts { goal: Some(Goal::MaxCut), ..self.parts.clone() };
        self.colours().is_none().then(|| Self::new(cut).ok())?
    }

    fn lacks(&self) -> Option<Missing> {
        self.parts.goal.is_none().then_some(Missing::Colours)
    }

    fn check(&self) -> Result<(), TextError> {
        self.parts.goal.map(drop).ok_or(TextError::whole(
            "The graph does not say what to find. Add a line “colours: 3” or “cut: max”.",
        ))
    }

    fn pack(&self) -> Result<String, TextError> {
        Ok(self.to_text())
    }

    fn unpack(text: String) -> Result<Self, TextError> {
        let graph = Self::try_from(text)?;
        graph.check().map(|()| graph)
    }

    fn answer(&self, filling: &[Choice]) -> Vec<u8> {
        self.values_of(filling)
    }

    fn accepts(&self, values: &Vec<u8>) -> bool {
        self.is_solved_by(values)
    }

    fn lines(&self, values: &Vec<u8>) -> Vec<String> {
        let line = |(node, &value): (&Node, &u8)| match (self.colours(), value) {
            (None, side) => format!("{} is on side {side}", node.name),
            (Some(_), 0) => format!("{} has no colour", node.name),
            (Some(_), colour) => format!("{} has colour {colour}", node.name),
        };
        self.nodes().iter().zip(values).map(line).collect()
    }

    /// The nodes of each colour or side, and then the edges that clash.
    fn sketch(&self, values: &Vec<u8>) -> String {
        let group = |value: u8| {
            let members = self.nodes().iter().zip(values).filter(|(_, own)| **own == value);
            let names: Vec<String> = members.map(|(node, _)| node.name.clone()).collect();
            let heading = match (self.colours(), value) {
                (None, side) => format!("Side {side}"),
                (Some(_), 0) => "No colour".into(),
                (Some(_), colour) => format!("Colour {colour}"),
            };
            (!names.is_empty()).then(|| format!("{heading}: {}", wrapped(&names)))
        };
        let mut lines: Vec<String> = (0..=self.colours().unwrap_or(1)).filter_map(group).collect();
        let clashes = self.clashes(values).filter(|_| self.colours().is_some());
        let clashes: Vec<String> = clashes.map(|edge| self.names_of(edge).join("-")).collect();
        lines.extend((!clashes.is_empty()).then(|| format!("Clashes: {}", wrapped(&clashes))));
        lines.join("\n")
    }

    fn json(&self, values: &Vec<u8>) -> Value {
        let entry = |(node, &value): (&Node, &u8)| (node.name.clone(), value.into());
        let by_name: Map<String, Value> = self.nodes().iter().zip(values).map(entry).collect();
        if self.colours().is_some() {
            json!({ "colours": by_name })
        } else {
            json!({ "side": by_name })
        }
    }
}
