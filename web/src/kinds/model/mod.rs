//! A QUBO from a file, which only the command line solves.

use std::sync::Arc;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::ModelFile;
use yew::prelude::*;

use super::kind::{Desk, Kind, Menu};

pub const MENU: Option<&Menu> = None;

impl Kind for Arc<ModelFile> {
    fn editor(&self, _: Desk) -> Html {
        Html::default()
    }

    fn shares_settings_with(&self, _: &Puzzle) -> bool {
        false
    }

    fn unsupported(&self) -> Option<&'static str> {
        Some(
            "This is a QUBO file, which has no puzzle to draw. Solve it with “qpuzzle solve FILE”.",
        )
    }
}
