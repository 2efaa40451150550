//! Graphs, which are drawn by pressing on their picture.

mod change;
mod editor;
mod pen;
mod tools;

use std::sync::Arc;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::graph::Graph;
use yew::prelude::*;

use super::desk::{Desk, Picture};
use super::kind::{Kind, Menu, Starter};
use crate::ui::note;
use editor::GraphEditor;

/// A graph has at least one node.
const BLANK: &str = "nodes: A\ncolours: 3\nat: A 50 10";

pub const MENU: Menu = Menu {
    key: "graph",
    draft_label: "Your graph",
    starter: Some(Starter { label: "Draw your own map or graph", text: BLANK }),
    recipes: &[],
};

impl Kind for Arc<Graph> {
    fn editor(&self, picture: Picture, desk: Desk) -> Html {
        html! { <GraphEditor graph={self.clone()} {picture} {desk} /> }
    }

    fn hint(&self) -> &'static str {
        if !change::is_editable(self) {
            return "A graph of this size is changed as text. Of thousands of edges, only some are drawn.";
        }
        "Press an empty spot to add a node. Press two nodes to join or part them. \
         Drag a node to move it."
    }

    fn workshop(&self, _: Desk) -> Html {
        note(self.hint())
    }

    /// What suits a cut seldom suits a colouring.
    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Graph(graph) if graph.colours().is_some() == self.colours().is_some())
    }

    fn is_rearranged_as(&self, other: &Puzzle) -> bool {
        matches!(other, Puzzle::Graph(graph) if graph.is_rearrangement_of(self))
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some(if self.colours().is_some() { "triangle" } else { "max-cut" })
    }
}
