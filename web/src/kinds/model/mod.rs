//! A QUBO from a file, which only the command line solves.

use std::sync::Arc;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::ModelFile;
use yew::prelude::*;

use super::desk::{Desk, Picture};
use super::kind::{Kind, Menu};

pub const MENU: Option<&Menu> = None;

impl Kind for Arc<ModelFile> {
    fn editor(&self, picture: Picture, _: Desk) -> Html {
        picture.still()
    }

    fn hint(&self) -> &'static str {
        ""
    }

    fn shares_settings_with(&self, _: &Puzzle) -> bool {
        false
    }
}
