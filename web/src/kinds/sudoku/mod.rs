//! Sudoku.

mod editor;

use qpuzzle_core::Puzzle;
use qpuzzle_core::generate::{MAX_BLANKS_2X2, MAX_BLANKS_4X4, MAX_BLANKS_9X9};
use qpuzzle_core::puzzles::Sudoku;
use yew::prelude::*;

use super::desk::{Desk, Picture};
use super::kind::{Kind, Menu, Recipe};
use crate::worker::requests::Maker;
use editor::SudokuEditor;

pub const MENU: Option<&Menu> = Some(&Menu {
    key: "sudoku",
    draft_label: "Your Sudoku",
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
});

impl Kind for Sudoku {
    fn editor(&self, picture: Picture, desk: Desk) -> Html {
        html! { <SudokuEditor grid={self.clone()} {picture} {desk} /> }
    }

    fn hint(&self) -> &'static str {
        "Type in any cell to change the puzzle."
    }

    fn shares_settings_with(&self, edited: &Puzzle) -> bool {
        matches!(edited, Puzzle::Sudoku(grid) if grid.side() == self.side())
    }

    fn tiny_preset(&self) -> Option<&'static str> {
        Some("2x2")
    }
}
