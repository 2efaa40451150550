//! Sudoku.

mod editor;

use qpuzzle_core::Puzzle;
use qpuzzle_core::generate::{MAX_BLANKS_2X2, MAX_BLANKS_4X4, MAX_BLANKS_9X9};
use qpuzzle_core::puzzles::Sudoku;
use qpuzzle_core::puzzles::graph::Graph;
use yew::prelude::*;

use super::desk::{Desk, Edit, Picture};
use super::kind::{Kind, Menu, Recipe};
use crate::ui::{button, focus_on};
use crate::worker::requests::Maker;
use editor::SudokuEditor;

pub const MENU: Menu = Menu {
    key: "sudoku",
    draft_label: "Your Sudoku",
    starter: None,
    recipes: &[
        Recipe {
            label: "2x2 Sudoku",
            size_label: "Blanks",
            usual_size: 2,
            max_size: MAX_BLANKS_2X2,
            maker: Maker::Sudoku { side: 2 },
        },
        Recipe {
            label: "4x4 Sudoku",
            size_label: "Blanks",
            usual_size: 6,
            max_size: MAX_BLANKS_4X4,
            maker: Maker::Sudoku { side: 4 },
        },
        Recipe {
            label: "9x9 Sudoku",
            size_label: "Blanks",
            usual_size: 33,
            max_size: MAX_BLANKS_9X9,
            maker: Maker::Sudoku { side: 9 },
        },
    ],
};

impl Kind for Sudoku {
    fn editor(&self, picture: Picture, desk: Desk) -> Html {
        html! { <SudokuEditor grid={self.clone()} {picture} {desk} /> }
    }

    fn hint(&self) -> &'static str {
        "Type in any cell to change the puzzle."
    }

    fn workshop(&self, desk: Desk) -> Html {
        let show = move |_| {
            if let Puzzle::Sudoku(grid) = desk.latest_puzzle()
                && let Ok(graph) = Graph::of_sudoku(&grid)
            {
                desk.on_edit.emit(Edit::giving(Puzzle::Graph(graph.into())));
                // This button is about to go.
                focus_on(".drawer");
            }
        };
        html! { <div class="row small">{ button("Show as a graph", show.into()) }</div> }
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Sudoku(grid) if grid.side() == self.side())
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some("2x2")
    }
}
